"""The proposed rankings."""
