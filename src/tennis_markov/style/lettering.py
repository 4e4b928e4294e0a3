"""Letter any name: in an installed font that has its script, or else in Latin letters."""

import logging
from functools import cache

import matplotlib as mpl
from anyascii import anyascii
from matplotlib import font_manager
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text

_log = logging.getLogger(__name__)


def make_legible(figure: Figure) -> None:
    """Mend each text that has a character which the usual fonts lack."""
    usual, spelt = mpl.rcParams["font.family"], {}
    for text in figure.findobj(Text):
        words = text.get_text()
        if words.isascii():
            continue
        missing = set(filter(str.isprintable, words)).difference(*map(_characters, usual))
        if not missing:
            continue
        if family := next((x for x in _installed() if missing <= _characters(x)), None):
            text.set_fontfamily([*usual, family])
        else:
            spelt[words] = "".join(anyascii(x) if x in missing else x for x in words)
            text.set_text(spelt[words])
    if spelt:
        _respell_ticks(figure, spelt)
        _log.warning(
            "No installed font can draw %r, so the picture has %r. A font such as Noto Sans CJK "
            "would mend that.",
            *next(iter(spelt.items())),
        )


def _respell_ticks(figure: Figure, spelt: dict[str, str]) -> None:
    """An axis writes its labels afresh each time that it is drawn."""
    for axis in figure.findobj(Axis):
        labels = [label.get_text() for label in axis.get_ticklabels()]
        if not spelt.keys().isdisjoint(labels):
            axis.set_ticklabels([spelt.get(label, label) for label in labels])


def _installed() -> list[str]:
    # Matplotlib's Last Resort font has a box for every character.
    return sorted(x for x in font_manager.get_font_names() if not x.startswith("Last Resort"))


@cache
def _characters(family: str) -> frozenset[str]:
    path = font_manager.findfont(font_manager.FontProperties(family=[family]))
    return frozenset(map(chr, font_manager.get_font(path).get_charmap()))
