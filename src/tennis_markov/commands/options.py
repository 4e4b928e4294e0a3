"""The command line's options as the library's arguments."""

from argparse import Namespace
from typing import Any

from tennis_markov.forecast import evidence
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.forecast.forecasting import Forecaster, forecaster
from tennis_markov.matches.parse.dates import read_day
from tennis_markov.matches.select.archive import Archive
from tennis_markov.scoring.formats import BEST_OF_THREE, Format, amended


def archive(options: Namespace, lower_tiers: bool) -> Archive:
    return Archive(
        options.matches,
        options.season or (),
        options.tour,
        options.date_order,
        options.dissertation_sample,
        lower_tiers,
        options.corrections,
        options.encoding,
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
        corrections=options.corrections,
        encoding=options.encoding,
        dissertation_sample=options.dissertation_sample,
    )


def format(options: Namespace, model: Forecaster) -> Format:
    """The event's or the league's format, but for the options."""
    if options.event is not None:
        own = model.format_of(options.event)
    else:
        own = model.format if options.matches else BEST_OF_THREE
    return amended(own, options.best_of, options.final_set, options.no_ad, options.set)


def situation(options: Namespace) -> dict[str, Any]:
    """The court, and what is known of the event."""
    return {x: getattr(options, x) for x in ("surface", "indoor", "event", "after", "played")}


def setting(period: str, options: Namespace) -> str:
    """The period and the court, for a title."""
    court = [(options.surface or "").lower(), "indoors" * options.indoor]
    return ", ".join(filter(None, [period, *court]))
