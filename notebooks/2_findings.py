# %% [markdown]
# # What the reproduction found
# Run `make` first: this notebook reads `results/`.

# %%
from pathlib import Path

import pandas as pd
from IPython.display import Image

root = Path("..")
scorecard = pd.read_csv(root / "results/scorecard.csv")
scorecard["verdict"].value_counts()

# %% [markdown]
# ## What differs, and why

# %%
pd.set_option("display.max_colwidth", None)
scorecard.query("verdict == 'differs'")[["item", "quantity", "printed", "regenerated", "note"]]

# %% [markdown]
# ## The printed spreads are sampling error
# `batch_sd` is what the dissertation prints. `true_sd` is what its model implies.

# %%
pd.read_csv(root / "results/tables/table_4_3.csv")[["player", "opponent", "batch_sd", "true_sd"]]

# %%
Image(root / "figures/fig_4_6.png", width=700)

# %% [markdown]
# ## How firm is the 2009 order?
# Each interval holds 95% of the ranks found by resampling the season's matches.

# %%
ranks = pd.read_csv(root / "results/tables/bootstrap_ranks.csv")
ranks.query("method == 'matrix'").sort_values("estimate").head(8)
