"""Whole runs of Snakemake, on two cores."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import ROOT, SNAKEMAKE, call, copy_project
from benchmarks.timing import compare, ratio_heading, require, span, timed

ONE_RULE = 'rule one:\n    output: "done"\n    params: size=1\n    shell: "touch {output}"\n'


def run() -> None:
    with TemporaryDirectory() as temporary:
        ours, fresh = (copy_project(Path(temporary, name)) for name in ("ours", "fresh"))
        with (fresh / "Snakefile").open("a") as snakefile:
            snakefile.write(f'\ninclude: "{ROOT / "benchmarks/fresh_workers.smk"}"\n')
        (trivial := Path(temporary, "trivial")).mkdir()
        (trivial / "Snakefile").write_text(ONE_RULE)
        raw = [*SNAKEMAKE, "--config", "source=raw"]

        def rebuild(folder: Path, **variables: str) -> float:
            for made in ("results", "figures", ".snakemake"):
                shutil.rmtree(folder / made, ignore_errors=True)
            return call(raw, folder, **variables)

        def edit_and_redraw() -> None:
            with (ours / "src/tennis_markov/study/chapter_4/fit_plots.py").open("a") as plots:
                plots.write("\n")
            call([*SNAKEMAKE, "fig_4_1", "--config", "source=raw"], ours)

        (first,) = timed(lambda: rebuild(ours, NUMBA_CACHE_DIR=f"{temporary}/empty"), rounds=1)
        warm, cold = timed(lambda: rebuild(ours), lambda: rebuild(fresh), rounds=2)
        for made in [*ours.glob("figures/*"), *ours.glob("results/tables/*")]:
            twin = fresh / made.relative_to(ours)
            require(made.read_bytes() == twin.read_bytes(), made.name)
        call(SNAKEMAKE, trivial)
        idle, least = timed(lambda: call(raw, ours), lambda: call(SNAKEMAKE, trivial), rounds=7)
        (figure,) = timed(edit_and_redraw)

    ratio_heading()
    compare("Full rebuild from raw, two cores", "a fresh process per job", warm[0], cold[0])
    compare("One figure after an edit", "an idle one-rule Snakefile", figure[0], least[0])
    compare("A run with nothing to do", "an idle one-rule Snakefile", idle[0], least[0])
    print(f"\nThe first rebuild, with nothing compiled or fetched, takes {span(first[0])}.")
    print(f"The largest process of a rebuild peaks at {max(first[1], warm[1]):.0f} MB.")
