"""Times tennis-markov beside its peers. Run it with `make benchmark`."""
