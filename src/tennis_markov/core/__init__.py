"""Types, limits and small numerical tools that know nothing of tennis."""
