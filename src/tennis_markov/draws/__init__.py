"""Knockout draws: brackets, exact odds and simulation."""
