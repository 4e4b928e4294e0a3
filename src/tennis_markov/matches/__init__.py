"""Match files: sources, reading, cleaning and samples."""
