# From raw files to measurements. No later rule reads a match.

BOOTSTRAP = keys("bootstrap_samples", "bootstrap_seed")
CORRECTIONS = [config["corrections"]] if config["corrections"] else []


localrules:
    download,


rule download:
    """One pinned file, checked against its checksum."""
    output:
        "data/raw/{file}.csv",
    log:
        "logs/download/{file}.log",
    wildcard_constraints:
        file=downloadable(),
    params:
        function="study.measure.download:download",
        file=lambda wildcards: wildcards.file,
    run:
        run_job(input, output, params, log)


rule clean_matches:
    """The study's seasons, read and cleaned."""
    input:
        files=config["match_files"] or raw_files(COLLECTION, config["seasons"]),
        corrections_files=CORRECTIONS,
    output:
        MATCHES,
    log:
        log_file("clean_matches"),
    params:
        **keys("seasons", "date_order", "encoding"),
        function="study.measure.reading:clean_matches",
        pinned=not config["match_files"],
        contents=digests(config["match_files"] + CORRECTIONS),
        partial_statistics=DISSERTATION_DATA,
    run:
        run_job(input, output, params, log)


rule clean_history:
    """The seasons that chapters 3 and 5 quote, read and cleaned."""
    input:
        files=raw_files("matches", settings.HISTORY),
    output:
        HISTORY,
    log:
        log_file("clean_history"),
    params:
        function="study.measure.reading:clean_matches",
        pinned=True,
        seasons=list(settings.HISTORY),
        games=True,
        partial_statistics=True,
    run:
        run_job(input, output, params, log)


rule sample:
    """The matches that the fits use."""
    input:
        matches=MATCHES,
    output:
        SAMPLE,
    log:
        log_file("sample"),
    params:
        **keys("retirements", "round_robin"),
        function="study.measure.reading:sample",
    run:
        run_job(input, output, params, log)


rule official_lists:
    """The official ranking lists."""
    input:
        files=config["ranking_files"] or raw_files("rankings", SUPPLY.listed_seasons),
    output:
        LISTS,
    log:
        log_file("official_lists"),
    params:
        **keys("date_order", "encoding"),
        function="study.measure.reading:official_lists",
        pinned=not config["ranking_files"],
        contents=digests(config["ranking_files"]),
    run:
        run_job(input, output, params, log)


rule cleaning:
    """What was blanked, dropped and left out."""
    input:
        **measured(table("cleaning"), matches=MATCHES, sample=SAMPLE),
    output:
        new_table("cleaning"),
    log:
        log_file("cleaning"),
    params:
        function="study.measure.reading:cleaning",
    run:
        run_job(input, output, params, log)


rule field_histograms:
    """Histograms of the field's shares, by window and event."""
    input:
        **measured(measurement("field_histograms"), sample=SAMPLE),
    output:
        measurement("field_histograms"),
    log:
        log_file("field_histograms"),
    params:
        **keys("seasons", "events"),
        function="study.measure.fits:field_histograms",
    run:
        run_job(input, output, params, log)


rule player_histograms:
    """Histograms of the four players' shares."""
    input:
        **measured(measurement("player_histograms"), sample=SAMPLE),
    output:
        measurement("player_histograms"),
    log:
        log_file("player_histograms"),
    params:
        **keys("players"),
        function="study.measure.fits:player_histograms",
        year=FIRST_SEASON,
    run:
        run_job(input, output, params, log)


rule draws:
    """Each event's draw, with its entrants' fits."""
    input:
        **measured(measurement("draws"), matches=MATCHES, sample=SAMPLE),
    output:
        measurement("draws"),
    log:
        log_file("draws"),
    params:
        **keys("events", "players"),
        function="study.measure.entrants:draws",
        year=FIRST_SEASON,
    run:
        run_job(input, output, params, log)


rule top_players:
    """The officially best players at each date, with their fits."""
    input:
        **measured(measurement("top_players"), matches=MATCHES, sample=SAMPLE, lists=LISTS),
    output:
        measurement("top_players"),
    log:
        log_file("top_players"),
    params:
        **keys("seasons", "events", "ranked_players", "top", "seeded"),
        function="study.measure.entrants:top_players",
    run:
        run_job(input, output, params, log)


rule bootstrap_fits:
    """Intervals for Table 4.2."""
    input:
        **measured(table("bootstrap_fits"), sample=SAMPLE),
    output:
        new_table("bootstrap_fits"),
    log:
        log_file("bootstrap_fits"),
    params:
        **keys("players"),
        **BOOTSTRAP,
        function="study.measure.bootstrap:fits",
        year=FIRST_SEASON,
    run:
        run_job(input, output, params, log)


rule bootstrap_titles:
    """Intervals for the 2007 title odds."""
    input:
        **measured(table("bootstrap_titles"), matches=MATCHES, sample=SAMPLE),
    output:
        new_table("bootstrap_titles"),
    log:
        log_file("bootstrap_titles"),
    params:
        **keys("events", "players", "best_of", "final_set"),
        **BOOTSTRAP,
        function="study.measure.bootstrap:title_odds",
        year=FIRST_SEASON,
    run:
        run_job(input, output, params, log)


rule bootstrap_ranks:
    """Intervals for the 2009 ranks."""
    input:
        **measured(
            table("bootstrap_ranks"),
            sample=SAMPLE,
            top_players=measurement("top_players"),
        ),
    output:
        new_table("bootstrap_ranks"),
    log:
        log_file("bootstrap_ranks"),
    params:
        **keys("top", "best_of", "final_set"),
        **BOOTSTRAP,
        function="study.measure.bootstrap:ranks",
        year=LAST_SEASON,
    run:
        run_job(input, output, params, log)


rule sensitivity:
    """Sensitivity to the inferred choices."""
    input:
        **measured(
            table("sensitivity"),
            matches=MATCHES,
            top_players=measurement("top_players"),
        ),
    output:
        new_table("sensitivity"),
    log:
        log_file("sensitivity"),
    params:
        **keys("seasons", "events", "players", "retirements", "round_robin"),
        **keys("field_classes", "sample_classes", "top", "best_of", "final_set"),
        function="study.measure.sensitivity:sensitivity",
    run:
        run_job(input, output, params, log)
