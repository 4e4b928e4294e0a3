"""Errors whose message is meant for the user, without a traceback."""


class InputError(ValueError):
    """A value, file or request that cannot be used."""


class ConvergenceError(RuntimeError):
    """A solver stopped before reaching its tolerance."""
