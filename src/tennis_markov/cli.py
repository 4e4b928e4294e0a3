"""The command line's arguments. Each command's work is in commands/, and loads only when run."""

import argparse
import atexit
import gc
import os
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from textwrap import fill
from typing import NoReturn
lazy from importlib.metadata import version

from tennis_markov.download.pins import TOURS
from tennis_markov.errors import ConvergenceError, InputError, describe
from tennis_markov.ranking.names import DESCRIPTIONS
from tennis_markov.scoring.formats import FINAL_SETS, SETS
lazy from tennis_markov.commands.output import present
lazy from tennis_markov.commands.reproduce import reproduce

_EXAMPLES = {
    "reproduce": ["--cores 2", "--cores 1 fig_4_1", "--cores 2 --configfile config/2022-2023.yaml"],
    "check": ["club.csv", "club.csv --corrections corrections.csv --csv"],
    "fit": ["--season 2007 --player Federer Blake", "--matches club.csv --csv"],
    "match": [
        "Alcaraz Sinner --season 2024 --surface clay --best-of 5",
        'Federer Nadal --season 2007 --score "6-4 3-3 30-40"',
        "Sampras@2002 Federer@2008 --model gaussian --best-of 5",
    ],
    "draw": [
        "--event Wimbledon --season 2023",
        "names.txt --as-of 2024-06-30 --plot odds.png",
        "names.txt --played results.csv --season 2024",
        "entrants.txt --seeded 4 --season 2024",
    ],
    "make-draw": [
        "entrants.txt --seeded 4 --seed 1",
        "entrants.txt --seed-by dynamic --season 2024 --surface clay",
    ],
    "fixtures": ["today.csv --season 2024 --surface hard", "card.xlsx --matches club.csv --csv"],
    "history": ["Sinner Alcaraz --season 2024 --plot form.png"],
    "rank": ["--season 2009 --method colley", "--matches league.csv --method elo --csv"],
    "points": ["--tour wta", 'charted.csv --plot final.png --match "Ruiz Kim"'],
    "backtest": ["--season 2023 2024 --from 2023", "--matches wta_*.csv --from 2019 --csv"],
}
_MODELS = ["dynamic", "gaussian", "iid"]
_DRAW_FILE = """\
A draw file has a name on each line, in draw order: 2, 4, 8... lines. Write "bye" for a bye and
"Q" for a qualifier. Qualifiers and unknown names are rated as such entrants have played, unless the
line gives a rank: "Ana Ruiz rank 150". A near miss of a known name is taken for a typo, unless it
ends in "?". A line such as "Group A" starts a round-robin group."""
_CORRECTIONS_FILE = """\
A corrections file has the last word. An empty meaning is no value, and one that is the same as
what was written says "take it as it stands":

  column,written,means
  header,won by,winner
  player,Ana Ruis,Ana Ruiz
  player,Noone,Noone
  score,4-4-2001,4-4"""
_ENTRANTS_FILE = """\
Seeds and byes go to their lines, and the rest are drawn by lot. What is printed is a file for
`draw`, and opens with the seed that gives the same draw again."""
_FIXTURES_FILE = """\
The file has the columns player_a and player_b, and may have surface, indoor and best_of. The
options stand in where it has none. Your other columns are passed through."""


_POINTS_FILE = """\
A file has a match to a row. In its column pbp, S or A is a point to the server and R or D one to
the returner; ";" ends a game, "." a set, and "/" changes server in a tiebreak. The columns server1
and server2 name the players. Or a file has a point to a row, in the columns match_id, server and
point_winner."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith(("unrecognized", "argument --season")) or message.endswith(" B"):
            message += '\nPut names before --season or --matches, and quote full ones: "Ana Ruiz"'
        super().error(message)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(parser.prog, version(parser.prog))
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="tennis-markov",
        description="Tennis odds and rankings from Markov chains.",
        epilog="Each command has examples: tennis-markov match --help",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, details: str = "") -> argparse.ArgumentParser:
        examples = "".join(f"\n  tennis-markov {name} {line}" for line in _EXAMPLES[name])
        return commands.add_parser(
            name,
            help=summary,
            description=f"{fill(summary[0].upper() + summary[1:])}.\n\n{details}",
            epilog=f"examples:{examples}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    command("reproduce", "run the whole workflow in this folder", "Arguments go to Snakemake.")

    check = command("check", "list all that reading does to your match files", _CORRECTIONS_FILE)
    check.add_argument("files", nargs="+", metavar="FILE", help="match files")
    check.add_argument("--csv", action="store_true", help="print every entry as CSV")
    check.add_argument("--top", type=int, default=500, metavar="N", help="entries to show (500)")
    _reading(check)

    fit = command("fit", "fit each player's serve and return")
    fit.add_argument("--player", nargs="+", metavar="NAME", help="only these players")
    _data(fit)
    _output(fit, "serve against return", listed=True)

    match = command("match", "odds and set scores for one match")
    match.add_argument("a", metavar="A", help="a name or surname; NAME@YEAR picks his season")
    match.add_argument("b", metavar="B", help="his opponent")
    match.add_argument("--score", help='a match in play, with A\'s side first: "6-4 3-3 30-40"')
    match.add_argument(
        "--server", type=str.lower, choices="ab", default="a", help="who serves next (a)"
    )
    match.add_argument(
        "--show",
        choices=["sets", "games", "margin", "why"],
        default="sets",
        help="the chances of these, or the causes of the odds (sets)",
    )
    _event(match)
    _model(match)
    _data(match)
    _output(match, "those chances")

    fixtures = command("fixtures", "odds for a card of matches", _FIXTURES_FILE)
    fixtures.add_argument("file", metavar="FILE", help="the pairings")
    _event(fixtures)
    _model(fixtures)
    _data(fixtures)
    _output(fixtures, "the odds", listed=True, top=200)

    draw = command("draw", "each player's odds of reaching each round", _DRAW_FILE)
    draw.add_argument("draw_file", nargs="?", metavar="DRAW_FILE", help="names in draw order")
    draw.add_argument(
        "--advance", type=int, metavar="N", help="how many of a group go on (the event's, or 2)"
    )
    draw.add_argument(
        "--seeded",
        type=int,
        metavar="N",
        help="odds before the draw, of entrants listed best first",
    )
    _event(draw)
    _model(draw)
    _data(draw)
    _output(draw, "the odds", listed=True)

    make = command("make-draw", "draw a knockout by the tour's rules", _ENTRANTS_FILE)
    make.add_argument("entrants", metavar="ENTRANTS", help="a name on each line, best first")
    make.add_argument("--seeded", type=int, metavar="N", help="seeds (a quarter of the places)")
    make.add_argument("--seed", type=int, help="for the lots, to repeat a draw (a new one)")
    make.add_argument(
        "--seed-by",
        nargs="+",
        metavar=("METHOD", "FILE"),
        help="order the entrants by a method of `rank`, on these files or the data below",
    )
    make.add_argument("--min-matches", type=int, metavar="N", help="with fewer, he is placed last")
    make.add_argument("--csv", action="store_true", help="print the draw as CSV")
    _data(make)

    history = command("history", "players' ratings over time")
    history.add_argument("names", nargs="+", metavar="NAME", help="names or surnames")
    history.add_argument("--model", choices=_MODELS, default="dynamic", help="(%(default)s)")
    _data(history)
    _output(history, "the ratings", listed=True)

    methods = "".join(f"\n  {name:22}{text}" for name, text in DESCRIPTIONS.items())
    rank = command("rank", "rank the players", f"methods:{methods}")
    rank.add_argument(
        "--method",
        choices=DESCRIPTIONS,
        default="bradley-terry",
        metavar="NAME",
        help="one of the methods above (%(default)s)",
    )
    rank.add_argument("--prior", type=float, help="how firmly ratings are drawn to the average")
    rank.add_argument("--min-matches", type=int, metavar="N", help="list players with fewer apart")
    _data(rank)
    _output(rank, "the ratings", listed=True)

    backtest = command("backtest", "test five models, forecasting each match from earlier ones")
    backtest.add_argument(
        "--from", dest="first", type=int, required=True, metavar="YEAR", help="first season scored"
    )
    _data(backtest, filters=False)
    _output(backtest, "calibration")

    points = command("points", "measure how far points are from independent", _POINTS_FILE)
    points.add_argument("files", nargs="*", metavar="FILE", help="point-by-point files")
    points.add_argument("--tour", type=str.lower, choices=TOURS, help="add its pinned files")
    points.add_argument(
        "--match", metavar="WORDS", help="the match to plot, by id or names (the first)"
    )
    points.add_argument("--set", choices=SETS, default="standard", help="(%(default)s)")
    _reading(points, dates=False)
    _output(points, "one match's chance of winning, point by point,", listed=True)
    return parser


def _data(parser: argparse.ArgumentParser, filters: bool = True) -> None:
    group = parser.add_argument_group("data")
    several = partial(group.add_argument, nargs="+", action="extend")
    several("--season", type=int, metavar="YEAR", help="seasons to download")
    several("--matches", metavar="FILE", help="your own match files, alone or with --season")
    group.add_argument("--tour", type=str.lower, choices=TOURS, default="atp", help="(%(default)s)")
    _reading(parser)
    if not filters:
        parser.set_defaults(as_of=None, surface=None, dissertation_sample=False)
        return
    group.add_argument(
        "--as-of", metavar="DATE", help="use the 52 weeks before it; dynamic uses more"
    )
    for name, action in (("--surface", "store"), ("--indoor", "store_true")):
        group.add_argument(
            name, action=action, help="use only such matches; dynamic uses all, and rates for it"
        )
    group.add_argument(
        "--dissertation-sample", action="store_true", help="leave out team and round-robin events"
    )


def _reading(parser: argparse.ArgumentParser, dates: bool = True) -> None:
    group = parser.add_argument_group("reading your files")
    group.add_argument("--corrections", metavar="FILE", help="rows of column, written, means")
    group.add_argument("--encoding", metavar="NAME", help="such as windows-1250 (guessed)")
    if dates:
        orders = ["day-first", "month-first", "year-first"]
        group.add_argument("--date-order", choices=orders, help="for 01/02/24")


def _event(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("an event, and its results so far")
    group.add_argument("--event", metavar="NAME", help="forecast it from earlier matches only")
    group.add_argument("--after", metavar="ROUND", help="fix its results through this round")
    group.add_argument("--played", metavar="RESULTS", help="your own file of the results so far")


def _model(parser: argparse.ArgumentParser) -> None:
    own = "the event's or the league's, or "
    group = parser.add_argument_group("model and format")
    group.add_argument("--model", choices=_MODELS, default="dynamic", help="(%(default)s)")
    group.add_argument("--best-of", type=int, choices=[1, 3, 5], help=f"sets ({own}3)")
    group.add_argument("--set", type=str.lower, choices=SETS, help=f"({own}standard)")
    group.add_argument("--final-set", choices=FINAL_SETS, help=f"({own}tiebreak)")
    group.add_argument("--no-ad", action="store_true", help="one deciding point at deuce")


def _output(
    parser: argparse.ArgumentParser, picture: str, listed: bool = False, top: int = 20
) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--csv", action="store_true", help="print every row as CSV")
    group.add_argument(
        "--plot", metavar="FILE", help=f"draw {picture} to a .png, .pdf or .svg file"
    )
    if listed:
        group.add_argument(
            "--top", type=int, default=top, metavar="N", help=f"rows to show ({top})"
        )


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["reproduce"] and not {"-h", "--help"} & set(arguments):
        return reproduce(arguments[1:])
    options = build_parser().parse_args(arguments)
    # Importing and compiling make many lasting objects, which the collector would keep visiting.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    try:
        module = options.command.replace("-", "_")
        present(import_module(f"tennis_markov.commands.{module}").run, options)
        sys.stdout.flush()
    except (InputError, ConvergenceError) as error:
        print(f"tennis-markov: error: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        _discard_output()
    except OSError as error:
        print(f"tennis-markov: error: {describe(error)}", file=sys.stderr)
        _discard_output()
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _discard_output() -> None:
    """Or Python would fail again, with a traceback, when it flushes at exit."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
