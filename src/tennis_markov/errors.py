"""Errors whose message is meant for the user, without a traceback."""


class InputError(ValueError):
    """A value, file or request that cannot be used."""


class ConvergenceError(RuntimeError):
    """A solver stopped before reaching its tolerance."""


def describe(error: OSError) -> str:
    """A failure of the machine, such as a full disk, in its own words."""
    return ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
