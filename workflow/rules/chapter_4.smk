# Chapter 4: players as probability densities.

# Figures 4.9-4.12 show the last two events: Wimbledon and the US Open.
SHOWN_DRAWS = [(event, draw) for event in list(EVENTS)[-2:] for draw in ("actual", "random")]
TOURNAMENTS = [experiment(f"tournaments/{event}") for event in EVENTS]


rule chapter_4:
    input:
        products("chapter_4"),


rule table_4_1:
    input:
        **measured(table("table_4_1"), sample=SAMPLE, code=code("study.measure.fits")),
    output:
        new_table("table_4_1"),
    log:
        log_file("table_4_1"),
    params:
        **keys("events"),
        source=SOURCE,
        year=FIRST_SEASON,
    run:
        run_job("event_fits", input, output, params, log)


rule table_4_2:
    input:
        **measured(table("table_4_2"), sample=SAMPLE, code=code("study.measure.fits")),
    output:
        new_table("table_4_2"),
    log:
        log_file("table_4_2"),
    params:
        **keys("players"),
        source=SOURCE,
        year=FIRST_SEASON,
    run:
        run_job("player_fits", input, output, params, log)


rule chi_square:
    input:
        **measured(table("chi_square"), sample=SAMPLE, code=code("study.measure.fits")),
    output:
        new_table("chi_square"),
    log:
        log_file("chi_square"),
    params:
        **keys("events", "players", "field_classes", "sample_classes"),
        source=SOURCE,
        year=FIRST_SEASON,
    run:
        run_job("chi_square_tests", input, output, params, log)


rule binomial_noise:
    input:
        **measured(table("binomial_noise"), sample=SAMPLE, code=code("study.measure.fits")),
    output:
        new_table("binomial_noise"),
    log:
        log_file("binomial_noise"),
    params:
        source=SOURCE,
        year=FIRST_SEASON,
    run:
        run_job("binomial_noise", input, output, params, log)


rule densities:
    input:
        fits=table("{fits}"),
        code=code("study.chapter_4.densities"),
    output:
        experiment("densities/{fits}"),
    log:
        log_file("densities/{fits}"),
    run:
        run_job("densities", input, output, params, log)


rule hold_curve:
    input:
        code=code("study.chapter_4.games"),
    output:
        experiment("hold_curve"),
    log:
        log_file("hold_curve"),
    run:
        run_job("hold_curve", input, output, params, log)


rule hold_convergence:
    input:
        code=code("study.chapter_4.games"),
    output:
        experiment("hold_convergence"),
    log:
        log_file("hold_convergence"),
    params:
        **keys("seed"),
        **sizes("repeats"),
    run:
        run_job("hold_convergence", input, output, params, log)


rule game_distributions:
    input:
        fields=table("table_a_1"),
        code=code("study.chapter_4.games"),
    output:
        new_table("game_distributions"),
        experiment("game_histograms"),
    log:
        log_file("game_distributions"),
    params:
        **keys("seed", "batch_size"),
        **sizes("game_batches"),
    run:
        run_job("game_distributions", input, output, params, log)


rule consistency:
    input:
        code=code("study.chapter_4.games"),
    output:
        new_table("consistency"),
    log:
        log_file("consistency"),
    params:
        **keys("seed"),
        **sizes("consistency_matches"),
    run:
        run_job("consistency", input, output, params, log)


rule table_4_3:
    input:
        fits=table("table_4_2"),
        code=code("study.chapter_4.head_to_head"),
    output:
        new_table("table_4_3"),
        experiment("match_histograms"),
    log:
        log_file("table_4_3"),
    params:
        **keys("best_of", "final_set", "seed", "batch_size"),
        **sizes("match_batches"),
    run:
        run_job("head_to_head", input, output, params, log)


rule head_to_head_example:
    input:
        fits=table("table_4_2"),
        code=code("study.chapter_4.head_to_head"),
    output:
        new_table("head_to_head_example"),
    log:
        log_file("head_to_head_example"),
    params:
        **keys("best_of", "final_set"),
    run:
        run_job("worked_example", input, output, params, log)


rule tournament:
    input:
        draws=measurement("draws"),
        code=code("study.chapter_4.tournaments"),
    output:
        experiment("tournaments/{event}"),
    log:
        log_file("tournaments/{event}"),
    params:
        **keys("best_of", "final_set", "seed"),
        **sizes("tournaments"),
        event=lambda wildcards: EVENTS[wildcards.event],
    run:
        run_job("tournament", input, output, params, log)


rule table_4_4:
    input:
        tournaments=TOURNAMENTS,
        code=code("study.chapter_4.tournaments"),
    output:
        new_table("table_4_4"),
    log:
        log_file("table_4_4"),
    params:
        **keys("players"),
        draw="actual",
    run:
        run_job("titles", input, output, params, log)


rule table_4_5:
    input:
        tournaments=TOURNAMENTS,
        code=code("study.chapter_4.tournaments"),
    output:
        new_table("table_4_5"),
    log:
        log_file("table_4_5"),
    params:
        **keys("players"),
        draw="random",
    run:
        run_job("titles", input, output, params, log)


rule fig_4_1:
    input:
        histograms=measurement("field_histograms"),
        densities=experiment("densities/table_a_1"),
        code=code("study.chapter_4.fit_plots"),
    output:
        new_figure("fig_4_1"),
    log:
        log_file("fig_4_1"),
    params:
        sample=next(iter(WINDOWS.values())),
    run:
        run_job("field", input, output, params, log)


rule fig_4_2:
    input:
        histograms=measurement("field_histograms"),
        densities=experiment("densities/table_4_1"),
        code=code("study.chapter_4.fit_plots"),
    output:
        new_figure("fig_4_2"),
    log:
        log_file("fig_4_2"),
    run:
        run_job("events", input, output, params, log)


rule fig_4_3:
    input:
        histograms=measurement("player_histograms"),
        densities=experiment("densities/table_4_2"),
        code=code("study.chapter_4.fit_plots"),
    output:
        new_figure("fig_4_3"),
    log:
        log_file("fig_4_3"),
    params:
        palette=PALETTE,
        order=config["players"][1:] + config["players"][:1],
    run:
        run_job("players", input, output, params, log)


rule fig_4_4:
    input:
        curve=experiment("hold_curve"),
        code=code("study.chapter_4.game_plots"),
    output:
        new_figure("fig_4_4"),
    log:
        log_file("fig_4_4"),
    run:
        run_job("hold_curve", input, output, params, log)


rule fig_4_5:
    input:
        spread=experiment("hold_convergence"),
        code=code("study.chapter_4.game_plots"),
    output:
        new_figure("fig_4_5"),
    log:
        log_file("fig_4_5"),
    run:
        run_job("hold_convergence", input, output, params, log)


rule fig_4_6:
    input:
        summary=table("game_distributions"),
        histograms=experiment("game_histograms"),
        code=code("study.chapter_4.game_plots"),
    output:
        new_figure("fig_4_6"),
    log:
        log_file("fig_4_6"),
    params:
        **keys("batch_size"),
    run:
        run_job("game_distributions", input, output, params, log)


rule fig_4_7:
    input:
        curves=table("consistency"),
        code=code("study.chapter_4.game_plots"),
    output:
        new_figure("fig_4_7"),
    log:
        log_file("fig_4_7"),
    run:
        run_job("consistency", input, output, params, log)


rule fig_4_8:
    input:
        summary=table("table_4_3"),
        histograms=experiment("match_histograms"),
        code=code("study.chapter_4.game_plots"),
    output:
        new_figure("fig_4_8"),
    log:
        log_file("fig_4_8"),
    params:
        **keys("batch_size"),
        palette=PALETTE,
    run:
        run_job("head_to_head", input, output, params, log)


for number, (event, draw) in enumerate(SHOWN_DRAWS, start=9):

    rule:
        name:
            f"fig_4_{number}"
        input:
            tournament=experiment(f"tournaments/{event}"),
            code=code("study.chapter_4.tournament_plots"),
        output:
            new_figure(f"fig_4_{number}"),
        log:
            log_file(f"fig_4_{number}"),
        params:
            draw=draw,
            year=FIRST_SEASON,
            palette=PALETTE,
            order=config["players"][1:] + config["players"][:1],
        run:
            run_job("rounds_won", input, output, params, log)
