"""The workflow's rules, as Snakemake reads them."""

from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from snakemake.api import SnakemakeApi
from snakemake.rules import Rule
from snakemake.settings.types import ConfigSettings, ResourceSettings
from snakemake.workflow import Workflow

ROOT = Path(__file__).parents[1]


def load_rules() -> list[Rule]:
    return list(load_workflow().rules)


def load_workflow() -> Workflow:
    """As if every raw file were at hand, so that each measurement keeps its own inputs."""
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        patch("tennis_markov.jobs.supply.within_reach", return_value=True),
        SnakemakeApi() as api,
    ):
        settings = ConfigSettings(config={"source": "raw"})
        workflow = api.workflow(ResourceSettings(cores=1), settings, snakefile=ROOT / "Snakefile")
        return workflow._workflow
