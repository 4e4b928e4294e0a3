# Compare the results with the printed numbers, and with the stored reference.


PUBLISHED = [shipped(path) for path in sorted((ROOT / "data/published").glob("*.csv"))]
OTHER_LISTS = f"{RESULTS}/matches/other_lists.parquet"
MADE_FROM[OTHER_LISTS] = "other rankings"


rule other_lists:
    """The official lists before and after the study."""
    input:
        files=extra_files("other rankings"),
    output:
        OTHER_LISTS,
    log:
        log_file("other_lists"),
    params:
        function="study.measure.reading:official_lists",
        pinned=True,
        date_order=None,
    run:
        run_job(input, output, params, log)


rule rank_records:
    """Ranks before 2007 and after 2009."""
    input:
        **measured(table("rank_records"), lists=OTHER_LISTS),
    output:
        new_table("rank_records"),
    log:
        log_file("rank_records"),
    params:
        function="study.measure.history:rank_records",
    run:
        run_job(input, output, params, log)


rule recovered_data:
    """The author's data, recovered."""
    input:
        **measured(
            [table("recovered_data"), measurement("recovered_values")],
            sample=SAMPLE,
            history=HISTORY,
            top_players=measurement("top_players"),
            published_files=PUBLISHED,
        ),
    output:
        new_table("recovered_data"),
        measurement("recovered_values"),
    log:
        log_file("recovered_data"),
    params:
        **keys("seasons", "events", "players", "top"),
        function="review.recovery.searches:recover",
    run:
        run_job(input, output, params, log)


rule joint_tests:
    """Each simulated table as a whole."""
    input:
        table_files=[
            *map(table, ["table_4_3", "table_4_4", "table_4_5", "table_6_3", "top_four_matrix"]),
            LAST_RANKINGS,
        ],
        published_files=PUBLISHED,
        recovered=measurement("recovered_values"),
    output:
        new_table("joint_tests"),
    log:
        log_file("joint_tests"),
    params:
        function="review.joint:joint_tests",
    run:
        run_job(input, output, params, log)


FILES = [path for paths in PRODUCTS.values() for path in paths]
TABLES = [path for path in FILES if path.endswith(".csv")]
RESULT_TABLES = list(dict.fromkeys([*TABLES, *(f"{RESULTS}/{name}" for name in MEASURED)]))
# What `verify` checks and data/reference/ stores.
STORED = [*RESULT_TABLES, *experiments(), *(experiment(f"preferences/{x}") for x in WINDOWS)]
STORED = list(dict.fromkeys(STORED))
REFERENCE = shipped("data/reference")
SCORED = {
    "table_files": [*RESULT_TABLES, *TOURNAMENTS, LAST_RANKINGS],
    "published_files": PUBLISHED,
}


rule scorecard:
    """Every printed result beside its regenerated value."""
    input:
        **SCORED,
    output:
        report(SCORECARD, str(ROOT / "workflow/report/caption.rst"), category="Scorecard"),
    log:
        log_file("scorecard"),
    params:
        function="review.scorecard:scorecard",
        copied=COPIED,
    run:
        run_job(input, output, params, log)


localrules:
    verify,
    refresh_reference,
    refresh_forecast,


rule verify:
    """Fails, naming each value, if a result table differs from data/reference/."""
    input:
        result_files=STORED,
    log:
        log_file("verify"),
    params:
        function="review.verify:verify",
        reference=REFERENCE,
        results=lambda _: RESULTS,
        copied=COPIED,
        settings=settings.result_settings(config),
    run:
        run_job(input, output, params, log)


rule refresh_reference:
    """Replaces data/reference/ with the present results."""
    input:
        result_files=STORED,
    log:
        log_file("refresh_reference"),
    params:
        function="review.verify:refresh",
        reference=REFERENCE,
        results=lambda _: RESULTS,
        copied=COPIED,
        settings=settings.result_settings(config),
    run:
        run_job(input, output, params, log)


rule refresh_forecast:
    """Replaces the tables in data/reference/forecast/, from which docs/forecast.md is written."""
    input:
        result_files=[
            *ATP_TESTS,
            *(f"{FORECAST}/{name}.csv" for name in ("wta_scores", "wta_lengths", "in_play")),
        ],
    log:
        log_file("refresh_forecast"),
    params:
        function="review.verify:store",
        reference=REFERENCE,
        results=lambda _: RESULTS,
    run:
        run_job(input, output, params, log)
