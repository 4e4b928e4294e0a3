"""The answers about one match."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Chance, Floats
from tennis_markov.forecast.form import Form, log_odds
from tennis_markov.scoring.chain import Chain
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.lengths import by_margin, by_total, with_tiebreak
from tennis_markov.scoring.scores import Position, openings


@dataclass(frozen=True)
class MatchOdds:
    """A forecast of one match. Every pair has A's side first.

    Attributes:
        players: Their names.
        probability: A's chance of winning.
        set_scores: The chance of each final score in sets.
        straight_sets: The chance that the loser, whoever it is, wins no set.
        total_games: The chance of each number of games, as a Series.
        expected_games: Its mean.
        game_margin: The chance of each value of A's games less B's, as a Series.
        tiebreak: The chance that some set ends in a tiebreak.
        serve_chances: Each player's mean chance of a point on his serve.
        why: A's log odds as a Series of causes that add up to them. Positive ones favour A.
        has_statistics: Whether the matches had serve counts. Without them, `serve_chances` rest
            on the scores alone.
        fits: What each rating rests on: "own", unless something had to stand in.
        last_played: The date of each player's last match.
        period: The evidence in a few words, unless both players come from named seasons.
    """

    players: tuple[str, str]
    fits: tuple[str, str]
    last_played: tuple[pd.Timestamp, pd.Timestamp]
    format: Format
    period: str
    has_statistics: bool
    _form: Form
    # Equally likely. There are two before a toss that matters.
    _positions: tuple[Position, ...]
    _causes: Callable[[], dict[str, float]]

    def __repr__(self) -> str:
        return f"MatchOdds({self.players[0]!r} beats {self.players[1]!r}: {self.probability:.4f})"

    @cached_property
    def set_scores(self) -> dict[tuple[int, int], float]:
        p_a, p_b, weights = self._form
        chain = Chain(p_a, p_b, self.format)
        each = [chain.set_scores(position.state) for position in self._positions]
        means = {sets: sum(finals[sets] for finals in each) / len(each) for sets in each[0]}
        return {sets: float(np.clip((x * weights).sum(), 0, 1)) for sets, x in means.items()}

    @property
    def probability(self) -> float:
        return sum(chance for (a, b), chance in self.set_scores.items() if a > b)

    @cached_property
    def why(self) -> pd.Series:
        causes = pd.Series(self._causes(), dtype=float)
        rest = float(log_odds(np.array(self.probability))) - causes.sum()
        if self._positions != openings(self.format):
            causes["the score so far"] = rest
        else:
            # This is only the rounding of the model's own solution.
            causes.iloc[0] += rest
        return causes.rename("log_odds").rename_axis("cause")

    @property
    def straight_sets(self) -> float:
        return sum(chance for sets, chance in self.set_scores.items() if 0 in sets)

    @cached_property
    def total_games(self) -> pd.Series:
        return pd.Series(self._expected(by_total), name="probability").rename_axis("games")

    @property
    def expected_games(self) -> float:
        return float(self.total_games @ self.total_games.index.to_numpy())

    @cached_property
    def game_margin(self) -> pd.Series:
        chances = self._expected(by_margin)
        margins = pd.Index(np.arange(len(chances)) - len(chances) // 2, name="margin")
        return pd.Series(chances, margins, name="probability")

    @cached_property
    def tiebreak(self) -> float:
        return float(self._expected(with_tiebreak)[0])

    @property
    def serve_chances(self) -> tuple[float, float]:
        p_a, p_b, weights = self._form
        return float((p_a * weights).sum()), float((p_b * weights).sum())

    def _expected(self, function: Callable[..., Sequence[Chance]]) -> Floats:
        each = [self._form.expected(function, self.format, x) for x in self._positions]
        return np.mean(each, axis=0).ravel().clip(0, 1)
