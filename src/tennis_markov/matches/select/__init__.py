"""Choose among matches that are read: samples, windows, events and ranking lists."""
