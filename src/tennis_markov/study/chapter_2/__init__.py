"""Random numbers and Monte Carlo integration."""
