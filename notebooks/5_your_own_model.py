# %% [markdown]
# # Test a model of your own
# `backtest` takes any object with `predict` and `update`. It shows the model each batch of matches
# as a card that does not say who won, and only then the results. Here is Elo's.

# %%
from collections import Counter, defaultdict

import pandas as pd

import tennis_markov as tm


class Elo:
    def __init__(self) -> None:
        self.ratings: dict[str, float] = defaultdict(lambda: 1500.0)
        self.played: Counter[str] = Counter()

    def chance(self, a: str, b: str) -> float:
        return 1 / (1 + 10 ** ((self.ratings[b] - self.ratings[a]) / 400))

    def predict(self, card: pd.DataFrame) -> list[float]:
        return list(map(self.chance, card["player_a_id"], card["player_b_id"], strict=True))

    def update(self, results: pd.DataFrame) -> None:
        for winner, loser in zip(results["winner_id"], results["loser_id"], strict=True):
            surprise = 1 - self.chance(winner, loser)
            for player, sign in ((winner, 1), (loser, -1)):
                self.ratings[player] += sign * surprise * 250 / (self.played[player] + 5) ** 0.4
                self.played[player] += 1


# %% [markdown]
# ## Learn from six seasons, and forecast the seventh
# `read_seasons` downloads the tour's matches with their qualifying and Challengers.

# %%
rows = tm.backtest(tm.read_seasons(range(2017, 2024)), 2023, models={"mine": Elo()})
rows[["date", "winner", "loser", "p_mine", "p_dynamic"]].tail()

# %% [markdown]
# ## How did it do?
# A lower log loss is better. `over_elo` compares each model with the built-in Elo on the same
# matches, and a `slope` below 1 means too bold. The intervals are 95%, clustered by event.

# %%
scores = tm.score_forecasts(rows).set_index("model")
scores[["log_loss", "over_elo", "over_elo_low", "over_elo_high", "slope"]].round(4)
