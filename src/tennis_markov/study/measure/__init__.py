"""The only stage that reads matches."""
