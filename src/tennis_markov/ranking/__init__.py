"""Ranking methods, one module per family."""
