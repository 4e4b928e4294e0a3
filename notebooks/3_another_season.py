# %% [markdown]
# # The models on another season
# This downloads the ATP's 2022 and 2023. For your own data, give `read_matches` your files.

# %%
import pandas as pd

import tennis_markov as tm

matches = tm.read_matches(tm.season_files([2022, 2023]))
season = matches[matches["season"] == 2023]

# %% [markdown]
# ## Who was best?

# %%
methods = ["bradley-terry", "elo", "colley", "matrix", "dynamic"]
pd.DataFrame({method: tm.rank(season, method)["player"].head(8) for method in methods})

# %% [markdown]
# ## Chapter 4's model
# Fit the eight best, and integrate their head-to-head odds.

# %%
fits = tm.fit_players(season).loc[tm.rank(season)["player_id"].head(8)]
wins = tm.win_matrix(fits, tm.Format(best_of=5))
pd.DataFrame(wins, fits["player"], fits["player"].str.split().str[-1]).round(2)

# %% [markdown]
# ## A seeded draw among them

# %%
odds = tm.draw_odds(wins, places=[0, 7, 3, 4, 2, 5, 6, 1])
pd.DataFrame(odds[:, 1:], fits["player"], ["semifinal", "final", "title"]).round(3)

# %% [markdown]
# ## Would the models have called 2023's matches?
# The share of winners that each model favoured, from earlier matches only.

# %%
(tm.backtest(tm.read_seasons([2022, 2023]), 2023).filter(like="p_") > 0.5).mean()
