"""Gaussian player fits and the head-to-head model."""
