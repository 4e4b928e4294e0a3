"""The command line's options as the library's arguments."""

from argparse import Namespace

from tennis_markov.forecast import evidence
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.forecast.forecasting import Forecaster, forecaster
from tennis_markov.matches.archive import Archive
from tennis_markov.matches.dates import read_day
from tennis_markov.scoring.formats import Format


def archive(options: Namespace, lower_tiers: bool) -> Archive:
    return Archive(
        options.matches,
        options.season or (),
        options.tour,
        options.date_order,
        options.dissertation_sample,
        lower_tiers,
    )


def chosen_matches(options: Namespace, warm_up: int = 0) -> Evidence:
    day = None if options.as_of is None else read_day(options.as_of, options.date_order)
    return evidence.choose(archive(options, warm_up > 0), warm_up, day)


def model(options: Namespace) -> Forecaster:
    return forecaster(
        options.matches,
        options.model,
        options.as_of,
        seasons=options.season or (),
        tour=options.tour,
        date_order=options.date_order,
        dissertation_sample=options.dissertation_sample,
    )


def format(options: Namespace) -> Format:
    # A pro set is a whole match.
    best_of = options.best_of or (1 if options.set == "pro" else 3)
    return Format(
        best_of, options.final_set or "tiebreak", options.no_ad, options.set or "standard"
    )


def setting(period: str, options: Namespace) -> str:
    """The period and the court, for a title."""
    court = [(options.surface or "").lower(), "indoors" * options.indoor]
    return ", ".join(filter(None, [period, *court]))
