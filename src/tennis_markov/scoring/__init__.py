"""The rules of tennis, solved exactly and simulated."""
