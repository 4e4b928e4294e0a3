"""Forecasting models and their walk-forward test."""
