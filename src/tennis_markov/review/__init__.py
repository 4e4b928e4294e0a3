"""The scorecard, the report and verification."""
