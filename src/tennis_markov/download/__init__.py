"""Get the public files: pinned ones, and live ones for a season in progress."""
