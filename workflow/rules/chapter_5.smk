# Chapter 5: existing ranking systems.


rule chapter_5:
    input:
        products("chapter_5"),


rule table_5_1:
    input:
        **measured(table("table_5_1"), history=HISTORY, code=code("study.measure.history")),
    output:
        new_table("table_5_1"),
    log:
        log_file("table_5_1"),
    params:
        source=SOURCE,
    run:
        run_job("rivalries", input, output, params, log)


rule table_5_2:
    input:
        rivalries=table("table_5_1"),
        code=code("study.chapter_5.rivals"),
    output:
        new_table("table_5_2"),
    log:
        log_file("table_5_2"),
    run:
        run_job("standings", input, output, params, log)


rule table_5_3:
    input:
        rivalries=table("table_5_1"),
        code=code("study.chapter_5.rivals"),
    output:
        new_table("table_5_3"),
    log:
        log_file("table_5_3"),
    run:
        run_job("keener_table", input, output, params, log)


rule table_5_4:
    input:
        rivalries=table("table_5_1"),
        code=code("study.chapter_5.rivals"),
    output:
        new_table("table_5_4"),
    log:
        log_file("table_5_4"),
    run:
        run_job("colley_table", input, output, params, log)


rule table_5_5:
    input:
        rivalries=table("table_5_1"),
        code=code("study.chapter_5.rivals"),
    output:
        new_table("table_5_5"),
    log:
        log_file("table_5_5"),
    run:
        run_job("walker_table", input, output, params, log)


rule table_5_6:
    input:
        keener=table("table_5_3"),
        colley=table("table_5_4"),
        walker=table("table_5_5"),
        code=code("study.chapter_5.rivals"),
    output:
        new_table("table_5_6"),
    log:
        log_file("table_5_6"),
    run:
        run_job("comparison", input, output, params, log)


rule table_5_7:
    input:
        code=code("study.chapter_5.examples"),
    output:
        new_table("table_5_7"),
    log:
        log_file("table_5_7"),
    run:
        run_job("point_allocations", input, output, params, log)


rule table_5_8:
    input:
        code=code("study.chapter_5.examples"),
    output:
        new_table("table_5_8"),
    log:
        log_file("table_5_8"),
    run:
        run_job("ballots", input, output, params, log)


rule ranking_matrices:
    input:
        rivalries=table("table_5_1"),
        code=code("study.chapter_5.rivals"),
    output:
        new_table("ranking_matrices"),
    log:
        log_file("ranking_matrices"),
    run:
        run_job("matrices", input, output, params, log)


rule elo_example:
    input:
        code=code("study.chapter_5.examples"),
    output:
        new_table("elo_example"),
    log:
        log_file("elo_example"),
    run:
        run_job("elo_example", input, output, params, log)


rule majority_cycle:
    input:
        ballots=table("table_5_8"),
        code=code("study.chapter_5.examples"),
    output:
        new_table("majority_cycle"),
    log:
        log_file("majority_cycle"),
    run:
        run_job("majority_votes", input, output, params, log)


rule season_rankings:
    input:
        **measured(
            table("season_rankings"),
            matches=MATCHES,
            lists=LISTS,
            code=code("study.measure.season_rankings"),
        ),
    output:
        new_table("season_rankings"),
    log:
        log_file("season_rankings"),
    params:
        source=SOURCE,
        year=LAST_SEASON,
    run:
        run_job("season_rankings", input, output, params, log)


rule fig_season_rankings:
    input:
        ranks=table("season_rankings"),
        code=code("study.chapter_5.plots"),
    output:
        new_figure("fig_season_rankings"),
    log:
        log_file("fig_season_rankings"),
    params:
        year=LAST_SEASON,
    run:
        run_job("season_rankings", input, output, params, log)
