"""The Markov chain model."""
