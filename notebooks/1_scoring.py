# %% [markdown]
# # A tour of the scoring model
# Two numbers decide everything here: each player's chance of winning a point on serve.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import tennis_markov as tm

slam = tm.Format(best_of=5, final_set="tiebreak-10")

# %% [markdown]
# ## Scoring magnifies a small edge
# The longer the contest, the steeper the curve. Every function takes arrays.

# %%
p = np.linspace(0.5, 0.75, 101)
curves = {
    "Tiebreak": tm.tiebreak_probability(p, 0.62),
    "Set": tm.set_probability(p, 0.62),
    "Five sets": tm.match_probability(p, 0.62, slam),
}
pd.DataFrame(curves, p).plot(xlabel="A's chance on serve, against 0.62", ylabel="A's chance")
plt.show()

# %% [markdown]
# ## A match in play
# Scores have A's side first, and A serves the next point. Importance is how far that point moves
# A's chance of the match.

# %%
scores = ["0-0", "6-4 3-3 40-0", "6-4 3-3 30-40", "6-4 3-6 6-7 6-2 6-6 8-9"]
pd.DataFrame(
    {
        "chance": [tm.match_probability(0.65, 0.62, slam, score=s) for s in scores],
        "importance": [tm.point_importance(0.65, 0.62, slam, score=s) for s in scores],
    },
    scores,
)

# %% [markdown]
# ## When points are not independent
# Two equal players, of whom only A has the effect. Simulation and the exact chain agree.

# %%
rows = {}
for kind in ("white-noise", "importance", "hot-hand", "back-to-the-wall"):
    effect = tm.Effect(kind)
    run = tm.simulate_matches(0.6, 0.6, slam, n=1_000_000, seed=1, effect=effect)
    exact = tm.match_probability(0.6, 0.6, slam, effect=effect)
    rows[kind] = {"simulated": run.probability, "error": run.standard_error, "exact": exact}
pd.DataFrame(rows).T
