"""Run the workflow that ships with the package, in the current folder."""

from pathlib import Path

import snakemake.cli

_PACKAGE = Path(__file__).parents[1]


def pipeline_folder() -> Path:
    """Inside a wheel, or else the top of the checkout."""
    packaged = _PACKAGE / "pipeline"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1]


def reproduce(arguments: list[str]) -> int:
    root = pipeline_folder()

    def located(argument: str) -> str:
        """The shipped configs and profiles go by the names that they have in a checkout."""
        shipped = argument.startswith(("config/", "profiles/")) and (root / argument).exists()
        return str(root / argument) if shipped and not Path(argument).exists() else argument

    own = [f"--snakefile={root / 'Snakefile'}", f"--workflow-profile={root / 'profiles/default'}"]
    # Snakemake ends this process itself, with its own exit status.
    snakemake.cli.main([*own, *map(located, arguments)])
    return 0
