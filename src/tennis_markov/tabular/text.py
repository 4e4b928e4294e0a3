"""A file's bytes, and its text."""

from pathlib import Path

lazy from ftfy import guess_bytes

from tennis_markov.core import limits
from tennis_markov.errors import InputError

_CODE_PAGES = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > most:
            raise InputError(f"{path} is larger than the limit of {most / 1e6:g} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def decode(name: str, data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text; and the doubt about it, if its encoding had to be guessed."""
    try:
        text, guess = data.decode(encoding or "utf-8"), ""
    except LookupError:
        raise InputError(f"there is no encoding {encoding!r}; one is windows-1250") from None
    except UnicodeDecodeError as error:
        if encoding:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(f"{name}, line {line}: this is not {encoding}") from None
        text, guess = _guessed(name, data)
    text = text.removeprefix("\ufeff")
    if not text or text.isspace():
        raise InputError(f"{name} is empty")
    if "\0" in text:
        raise InputError(f"{name} is not plain text. Save it as CSV (UTF-8) or .xlsx.")
    if guess not in _CODE_PAGES:
        return text, ""
    return text, (
        f"the file is not UTF-8, so it was read as {_CODE_PAGES[guess]}. If this is misspelt, "
        "give --encoding, such as windows-1250"
    )


def _guessed(name: str, data: bytes) -> tuple[str, str]:
    try:
        return guess_bytes(data)
    except UnicodeError:
        raise InputError(f"{name} is damaged. Save it again as CSV (UTF-8).") from None
