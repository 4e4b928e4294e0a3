"""Existing ranking systems."""
