"""Tell when two spellings are one name, whatever their case, accents, order and initials."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from anyascii import anyascii

_LATIN = re.compile("[\u0080-\u036f\u1e00-\u1eff\u2018\u2019]")
# A sign such as + or * is part of a name, and so is a last minus.
_WORD = re.compile(r"""[^-\s.,;:_/\\|&?!()\[\]{}"“”«»–—·…]+(?:-(?=\s*$))?""")
# "R", "J.M." or "Zh.", after a surname or before it.
_INITIALS = r"(?:[^\W\d_]{1,3}\.[ -]?|[^\W\d_]\b[ -]?)+"
_ABBREVIATED = (
    re.compile(rf"(?P<surname>.*?\w\w.*?),? (?P<initials>{_INITIALS})"),
    re.compile(rf"(?P<initials>{_INITIALS})(?<=[ .])(?P<surname>\w['’]?\w.*)"),
)
# What tells a son from his father is part of his name, though it may look like a mark.
GENERATION = re.compile(r"\b(?:[js]n?r|junior|senior|i{2,3}|iv)\b", re.IGNORECASE)
SEED_OR_ENTRY = r"(?:\d{1,2}|Q|LL|WC|PR|SE|ALT|Alt|ITF)"
COUNTRY = r"(?![JS]NR|III|ALT|ITF)[A-Z]{3}"
# As in "[1]", "(3/WC)" or "(ESP)".
MARK = rf"[\[(](?:{SEED_OR_ENTRY}(?:[/ ]{SEED_OR_ENTRY})?|{COUNTRY})[\])]"
_MARKS = re.compile(rf"^(?:{MARK} ?)+(?=\w)|(?<=[\w.)])(?: ?{MARK}){{1,3}}$")
_PARTNERS = re.compile(r" ?[/&] ?| \+ | and ")
_MOST_WORDS = 8
_SAME_BUT_FOR_SLIPS = 0.85


class Abbreviation(NamedTuple):
    # Its words are joined, so that "O Connell" is "O'Connell".
    surname: str
    initials: tuple[str, ...]

    def fit(self, name: str) -> int:
        """2 if `name` is these initials and then the surname, 1 in another order, 0 if neither."""
        if other := abbreviation(name):
            pairs = zip(self.initials, other.initials, strict=False)
            agree = all(a.startswith(b) or b.startswith(a) for a, b in pairs)
            return 2 * (agree and other.surname == self.surname)
        words, best = fold(name).split(), 0
        for start, stop, run in runs(words):
            given = words[:start] or words[stop:]
            if (
                run == self.surname
                and given
                and all(map(str.startswith, given, self.initials, strict=False))
            ):
                best = max(best, 1 + (stop == len(words)))
        return best


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """The words of a name in plain lower case, with "FEDERER, Roger" turned round."""
    surname, _, given = name.partition(",")
    plain = f"{given} {surname}"
    if not plain.isascii():
        # Other scripts stay as they are, because different names can share a romanisation.
        plain = _LATIN.sub(lambda found: anyascii(found[0]), normalize("NFKC", plain))
    return " ".join(_WORD.findall(plain.casefold().replace("'", ""))) or name


@lru_cache(maxsize=1 << 16)
def abbreviation(name: str) -> Abbreviation | None:
    """The parts of a name such as "Federer R." or "J.M. Cerundolo"."""
    if "." in name or name[1:2] == " " or name[-2:-1] == " ":
        for pattern in _ABBREVIATED:
            if found := pattern.fullmatch(name[:100]):
                surname = fold(found["surname"]).replace(" ", "")
                return Abbreviation(surname, tuple(fold(found["initials"]).split()))
    return None


def unmarked(name: str) -> str:
    """The name in "[1] Ana Ruiz (ESP)"."""
    return _MARKS.sub("", name) if ")" in name or "]" in name else name


def is_pair(name: str) -> bool:
    return bool(_PARTNERS.search(name))


def name_key(name: str) -> str:
    """Equal for the spellings that are certainly one name, such as a pair's in either order."""
    return " / ".join(sorted(map(fold, _PARTNERS.split(name))))


def shows_surname(name: str) -> bool:
    """Whether capitals pick it out, as in "KIM Bea"."""
    return not name.isupper() and any(len(x) > 1 and x.isupper() for x in name.split())


def same_words(one: str, other: str) -> bool:
    """The same name in another order, or with its words run together."""
    return not unordered(one).isdisjoint(unordered(other))


def similar(one: str, other: str) -> bool:
    """Whether two names could be one person's. It takes other evidence to say that they are."""
    a, b = fold(one), fold(other)
    if re.findall(r"\d+", a) != re.findall(r"\d+", b):
        return False
    short = any((x := abbreviation(p)) and x.fit(q) for p, q in ((one, other), (other, one)))
    words, others = sorted((a.split(), b.split()), key=len)
    within = all(any(x.startswith(word) or word.startswith(x) for x in others) for word in words)
    return short or within or same_words(one, other) or is_slip(a, b)


def is_slip(typed: str, known: str) -> bool:
    return SequenceMatcher(None, typed, known).ratio() >= _SAME_BUT_FOR_SLIPS


def runs(words: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each stretch of neighbouring words, joined."""
    for stop in range(1, min(len(words), _MOST_WORDS) + 1):
        for start in range(stop):
            yield start, stop, "".join(words[start:stop])


def unordered(name: str) -> set[str]:
    words = fold(name).split()[:_MOST_WORDS]
    return {"".join(words[i:] + words[:i]) for i in range(len(words))} | {" ".join(sorted(words))}
