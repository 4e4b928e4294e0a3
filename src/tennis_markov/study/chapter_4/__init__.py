"""The Gaussian player model, and the appendix."""
