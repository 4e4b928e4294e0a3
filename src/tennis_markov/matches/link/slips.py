"""Find rare names that are one slip of the fingers from a common one."""

import re
from collections.abc import Collection, Iterator, Mapping

_RAREST, _TIMES_COMMONER = 2, 2
_SHORTEST, _LONGEST = 5, 60


def near_misses(
    names: Mapping[int, str], uses: Mapping[int, int], suspects: Collection[int]
) -> Iterator[tuple[int, int]]:
    """Each rare suspect, with a commoner name that is a letter away."""
    rare: dict[str, list[int]] = {}
    for number in suspects:
        if uses[number] <= _RAREST and _SHORTEST <= len(names[number]) <= _LONGEST:
            for form in _less_a_letter(names[number]):
                rare.setdefault(form, []).append(number)
    if not rare:
        return
    for common, name in names.items():
        if uses[common] >= _TIMES_COMMONER and len(name) <= _LONGEST:
            for number in {x for form in _less_a_letter(name) for x in rare.get(form, ())}:
                same_digits = re.findall(r"\d+", name) == re.findall(r"\d+", names[number])
                if same_digits and uses[common] >= _TIMES_COMMONER * uses[number]:
                    yield number, common


def _less_a_letter(name: str) -> list[str]:
    """Two names share one of these if a letter is added, lost, changed or moved."""
    return [name, *(name[:i] + name[i + 1 :] for i in range(len(name)))]
