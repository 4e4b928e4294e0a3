# Compare the results with the printed numbers, and with the stored reference.


rule records:
    input:
        **measured(
            table("records"), matches=MATCHES, lists=LISTS, code=code("study.measure.history")
        ),
    output:
        new_table("records"),
    log:
        log_file("records"),
    params:
        **keys("players"),
        source=SOURCE,
    run:
        run_job("records", input, output, params, log)


FILES = [path for paths in PRODUCTS.values() for path in paths]
TABLES = [path for path in FILES if path.endswith(".csv")]
# What `verify` checks and data/reference/ stores.
STORED = list(dict.fromkeys([*TABLES, *(f"{RESULTS}/{name}" for name in MEASURED)]))
COPIED = MEASURED if SOURCE == "reference" else []
REFERENCE = shipped("data/reference")
PUBLISHED = [shipped(path) for path in sorted((ROOT / "data/published").glob("*.csv"))]


rule scorecard:
    input:
        table_files=[*STORED, *TOURNAMENTS, LAST_RANKINGS],
        published_files=PUBLISHED,
        code=code("review.scorecard"),
    output:
        report(SCORECARD, str(ROOT / "workflow/report/caption.rst"), category="Scorecard"),
    log:
        log_file("scorecard"),
    params:
        copied=COPIED,
    run:
        run_job("scorecard", input, output, params, log)


rule html_report:
    input:
        scorecard=SCORECARD,
        product_files=[path for path in FILES if not path.endswith(".pdf")],
        text_files=[
            shipped(f"workflow/report/{name}")
            for name in ("captions.toml", "findings.toml", "report.html.j2")
        ],
        code=code("review.report"),
    output:
        REPORT,
    log:
        log_file("html_report"),
    params:
        config={key: value for key, value in config.items() if key != "captions"},
        measured_from=SOURCE,
        commit=settings.commit(ROOT),
    run:
        run_job("report", input, output, params, log)


localrules:
    verify,
    refresh_reference,


rule verify:
    """Fails, naming each value, if a result table differs from data/reference/."""
    input:
        result_files=STORED,
        code=code("review.verify"),
    log:
        log_file("verify"),
    params:
        reference=REFERENCE,
        copied=COPIED,
        settings=settings.result_settings(config),
    run:
        run_job("verify", input, output, params, log)


rule refresh_reference:
    """Replaces data/reference/ with the present results."""
    input:
        result_files=STORED,
        code=code("review.verify"),
    log:
        log_file("refresh_reference"),
    params:
        reference=REFERENCE,
        copied=COPIED,
        settings=settings.result_settings(config),
    run:
        run_job("refresh", input, output, params, log)
