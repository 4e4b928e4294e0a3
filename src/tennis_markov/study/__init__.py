"""The dissertation, chapter by chapter: analyses return tables, and plots draw them."""
