# %% [markdown]
# # Are points independent?
# The point-by-point study, on the ATP's matches. `docs/methods.md` defines each effect.

# %%
import matplotlib.pyplot as plt
import numpy as np

import tennis_markov as tm
from tennis_markov.download import sources
from tennis_markov.download.pins import point_files
from tennis_markov.points import effects
from tennis_markov.points.consequences import consequences
from tennis_markov.points.course import course, find_match
from tennis_markov.points.drift import measure_effects
from tennis_markov.points.reading import read_points
from tennis_markov.points.sequences import simulate

record = read_points(
    [sources.fetch("points", name, sources.download_folder()) for name in point_files("atp")]
)

# %% [markdown]
# ## A finite match looks cold
# These simulated points are independent. Against each server's own rate in the match, he still
# seems worse after a point won, by `bias_removed`. The estimate that remains is near zero.

# %%
generator = np.random.default_rng(1)
independent = simulate(generator.normal(0.63, 0.06, (10_000, 2)), tm.Format(), generator)
effects.effects_table(effects.fit_models([independent], seed=1)).head(3).round(2)

# %% [markdown]
# ## The real points
# In points per hundred to the server. `under_drift` is what form that drifts between games would
# give by itself. The last two rows are a test that drift cannot bias.

# %%
measured, fits, *_ = measure_effects(record.parts)
measured.round(2)

# %% [markdown]
# ## Do players differ?
# Most of the spread in their raw hot hands is noise, which shrinkage removes.

# %%
effects.player_effects(fits[0], record.matches, 30).head(10).round(2)

# %% [markdown]
# ## Does it matter?
# The exact chain gives the change in a 64% server's hold, and in five sets between equals.

# %%
consequences(measured, 0.64).round(4)

# %% [markdown]
# ## One match, point by point

# %%
final = course(record, find_match(record, "Federer Djokovic Wimbledon"))
final.plot(x="point", y=["probability", "importance"], title=final["player"].iloc[0])
plt.show()
