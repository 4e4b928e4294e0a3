# From raw files to measurements. No later rule reads a match.

MATCHES, SAMPLE, LISTS, HISTORY = (
    f"{RESULTS}/matches/{name}.parquet" for name in ("study", "sample", "lists", "history")
)
BOOTSTRAP = keys("bootstrap_samples", "bootstrap_seed")
# Files that are here are plain inputs, which no --forceall can delete.
PRESENT = "|".join(f"{f.parent.name}/{f.stem}" for f in Path("data/raw").glob("*/[0-9]*.csv"))


def season_files(seasons):
    def files(_):
        if SOURCE == "reference":
            raise WorkflowError("this target needs the raw match files, which this run lacks")
        return [str(settings.raw_file("matches", season)) for season in seasons]

    return files


localrules:
    download,


rule download:
    output:
        "data/raw/{file}.csv",
    log:
        "logs/download/{file}.log",
    wildcard_constraints:
        file=f"(?!(?:{PRESENT})[.])(?:matches|rankings)/[0-9]+",
    params:
        file="{file}",
    run:
        run_job("download", input, output, params, log, module="study.measure.download")


rule clean_matches:
    input:
        files=config["match_files"] or season_files(config["seasons"]),
        code=code("study.measure.reading"),
    output:
        MATCHES,
    log:
        log_file("clean_matches"),
    params:
        **keys("seasons", "date_order"),
        pinned=not config["match_files"],
    run:
        run_job("clean_matches", input, output, params, log)


rule clean_history:
    input:
        files=season_files(settings.HISTORY),
        code=code("study.measure.reading"),
    output:
        HISTORY,
    log:
        log_file("clean_history"),
    params:
        pinned=True,
        seasons=list(settings.HISTORY),
        games=True,
    run:
        run_job("clean_matches", input, output, params, log)


rule sample:
    input:
        matches=MATCHES,
        code=code("study.measure.reading"),
    output:
        SAMPLE,
    log:
        log_file("sample"),
    params:
        **keys("retirements", "round_robin"),
    run:
        run_job("sample", input, output, params, log)


rule official_lists:
    input:
        files=RANKING_FILES,
        code=code("study.measure.reading"),
    output:
        LISTS,
    log:
        log_file("official_lists"),
    params:
        **keys("date_order"),
        pinned=not config["ranking_files"],
    run:
        run_job("official_lists", input, output, params, log)


rule cleaning:
    input:
        **measured(
            table("cleaning"), matches=MATCHES, sample=SAMPLE, code=code("study.measure.reading")
        ),
    output:
        new_table("cleaning"),
    log:
        log_file("cleaning"),
    params:
        source=SOURCE,
    run:
        run_job("cleaning", input, output, params, log)


rule field_histograms:
    input:
        **measured(measurement("field_histograms"), sample=SAMPLE, code=code("study.measure.fits")),
    output:
        measurement("field_histograms"),
    log:
        log_file("field_histograms"),
    params:
        **keys("seasons", "events"),
        source=SOURCE,
    run:
        run_job("field_histograms", input, output, params, log)


rule player_histograms:
    input:
        **measured(measurement("player_histograms"), sample=SAMPLE, code=code("study.measure.fits")),
    output:
        measurement("player_histograms"),
    log:
        log_file("player_histograms"),
    params:
        **keys("players"),
        source=SOURCE,
        year=FIRST_SEASON,
    run:
        run_job("player_histograms", input, output, params, log)


rule draws:
    input:
        **measured(
            measurement("draws"),
            matches=MATCHES,
            sample=SAMPLE,
            code=code("study.measure.entrants"),
        ),
    output:
        measurement("draws"),
    log:
        log_file("draws"),
    params:
        **keys("events", "players"),
        source=SOURCE,
        year=FIRST_SEASON,
    run:
        run_job("draws", input, output, params, log)


rule top_players:
    input:
        **measured(
            measurement("top_players"),
            matches=MATCHES,
            sample=SAMPLE,
            lists=LISTS,
            code=code("study.measure.entrants"),
        ),
    output:
        measurement("top_players"),
    log:
        log_file("top_players"),
    params:
        **keys("seasons", "events", "ranked_players", "top", "seeded"),
        source=SOURCE,
    run:
        run_job("top_players", input, output, params, log)


rule bootstrap_fits:
    input:
        **measured(table("bootstrap_fits"), sample=SAMPLE, code=code("study.measure.bootstrap")),
    output:
        new_table("bootstrap_fits"),
    log:
        log_file("bootstrap_fits"),
    params:
        **keys("players"),
        **BOOTSTRAP,
        source=SOURCE,
        year=FIRST_SEASON,
    run:
        run_job("fits", input, output, params, log)


rule bootstrap_titles:
    input:
        **measured(
            table("bootstrap_titles"),
            matches=MATCHES,
            sample=SAMPLE,
            code=code("study.measure.bootstrap"),
        ),
    output:
        new_table("bootstrap_titles"),
    log:
        log_file("bootstrap_titles"),
    params:
        **keys("events", "players", "best_of", "final_set"),
        **BOOTSTRAP,
        source=SOURCE,
        year=FIRST_SEASON,
    run:
        run_job("title_odds", input, output, params, log)


rule bootstrap_ranks:
    input:
        **measured(
            table("bootstrap_ranks"),
            sample=SAMPLE,
            top_players=measurement("top_players"),
            code=code("study.measure.bootstrap"),
        ),
    output:
        new_table("bootstrap_ranks"),
    log:
        log_file("bootstrap_ranks"),
    params:
        **keys("top", "best_of", "final_set"),
        **BOOTSTRAP,
        source=SOURCE,
        year=LAST_SEASON,
    run:
        run_job("ranks", input, output, params, log)


rule sensitivity:
    input:
        **measured(
            table("sensitivity"),
            matches=MATCHES,
            top_players=measurement("top_players"),
            code=code("study.measure.sensitivity"),
        ),
    output:
        new_table("sensitivity"),
    log:
        log_file("sensitivity"),
    params:
        **keys("seasons", "events", "players", "retirements", "round_robin"),
        **keys("field_classes", "sample_classes", "top", "best_of", "final_set"),
        source=SOURCE,
    run:
        run_job("sensitivity", input, output, params, log)
