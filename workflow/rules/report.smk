# The report, and the numbered tables as LaTeX. A study gets both, without the comparisons.

from tennis_markov.review.report.captions import filled_in
from tennis_markov.review.report.recipes import recipes

RECIPES = recipes(workflow.rules, PRODUCTS, RESULTS)
with console.plain_errors():
    TEXTS = filled_in(CAPTIONS, RECIPES, config, EVENTS, REPRODUCTION)
CONFIG, SETTINGS = dict(config), f"{RESULTS}/settings.yaml"
# Snakemake shows a caption template nothing but the job and the config.
config["captions"] = TEXTS | {"scorecard": CAPTIONS["scorecard"]}
LATEX = [f"{RESULTS}/latex/{name}.tex" for name in RECIPES if label(name).startswith("Table")]
PAGE_PARTS = ["report.html.j2", "parts.html.j2", "findings.md.j2", "report.css", "report.js"]
OWN_FILES = config["match_files"] + config["ranking_files"] + CORRECTIONS


rule latex:
    """Every numbered table as LaTeX."""
    input:
        LATEX,


rule latex_table:
    """One numbered table as LaTeX."""
    input:
        table_files=table("{name}"),
    output:
        f"{RESULTS}/latex/{{name}}.tex",
    log:
        log_file("latex/{name}"),
    params:
        function="review.report.latex:latex",
        title=lambda wildcards: TEXTS[wildcards.name]["title"],
    run:
        run_job(input, output, params, log)


rule run_settings:
    """The settings that are not the default ones, for the commands that the report shows."""
    input:
        default_files=shipped("config/config.yaml"),
    output:
        SETTINGS,
    log:
        log_file("run_settings"),
    params:
        function="review.provenance:own_settings",
        config=CONFIG,
    run:
        run_job(input, output, params, log)


rule html_report:
    """One page with the findings and every figure and table."""
    input:
        **({"scorecard_files": SCORECARD, **SCORED} if REPRODUCTION else {}),
        attached_files=sorted(
            {*LATEX, *(path for x in RECIPES.values() for path in x["outputs"] + x["data"])}
        ),
        settings_files=SETTINGS,
        text_files=[shipped(f"workflow/report/{x}") for x in PAGE_PARTS],
    output:
        REPORT,
    log:
        log_file("html_report"),
    params:
        function="review.report.page:report",
        recipes=RECIPES,
        texts=TEXTS,
        results=lambda _: RESULTS,
        config=CONFIG,
        changed=list(CHANGED),
        commit=settings.commit(ROOT),
        collections=SUPPLY.files,
        own_files=dict(zip(OWN_FILES, digests(OWN_FILES), strict=True)),
        command="snakemake" if ROOT.samefile(".") else "tennis-markov reproduce",
    run:
        run_job(input, output, params, log)
