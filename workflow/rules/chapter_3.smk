# Chapter 3: the Markov chain model.

CONTESTS = ["game", "set", "match"]


rule chapter_3:
    input:
        products("chapter_3"),


rule sampras_rounds:
    input:
        **measured(table("sampras_rounds"), history=HISTORY, code=code("study.measure.history")),
    output:
        new_table("sampras_rounds"),
    log:
        log_file("sampras_rounds"),
    params:
        source=SOURCE,
    run:
        run_job("sampras_rounds", input, output, params, log)


rule us_open_servers:
    input:
        **measured(
            measurement("us_open_servers"), history=HISTORY, code=code("study.measure.history")
        ),
    output:
        measurement("us_open_servers"),
    log:
        log_file("us_open_servers"),
    params:
        source=SOURCE,
    run:
        run_job("us_open_servers", input, output, params, log)


rule iid_curve:
    input:
        code=code("study.chapter_3.curves"),
    output:
        experiment("iid_curves/{name}"),
    log:
        log_file("iid_curves/{name}"),
    params:
        **keys("seed"),
        **sizes("trials"),
        name="{name}",
    run:
        run_job("curve", input, output, params, log)


rule effect_curve:
    input:
        code=code("study.chapter_3.curves"),
    output:
        experiment("effect_curves/{name}"),
    log:
        log_file("effect_curves/{name}"),
    params:
        **keys("seed", "amplitude"),
        **sizes("trials"),
        name="{name}",
    run:
        run_job("curve", input, output, params, log)


rule convergence:
    input:
        code=code("study.chapter_3.convergence"),
    output:
        experiment("spreads/{contest}"),
        experiment("estimates/{contest}"),
    log:
        log_file("convergence/{contest}"),
    params:
        **keys("seed"),
        **sizes("repeats"),
        contest="{contest}",
    run:
        run_job("convergence", input, output, params, log)


rule against_sampras:
    input:
        code=code("study.chapter_3.us_open"),
    output:
        experiment("against_sampras"),
    log:
        log_file("against_sampras"),
    run:
        run_job("against_sampras", input, output, params, log)


rule importance_curves:
    input:
        code=code("study.chapter_3.importance"),
    output:
        experiment("importance"),
    log:
        log_file("importance_curves"),
    run:
        run_job("importance_curves", input, output, params, log)


rule importance_extremes:
    input:
        curves=experiment("importance"),
        code=code("study.chapter_3.importance"),
    output:
        experiment("importance_extremes"),
    log:
        log_file("importance_extremes"),
    run:
        run_job("extremes", input, output, params, log)


rule fig_3_1:
    input:
        rounds=table("sampras_rounds"),
        code=code("study.chapter_3.us_open_plots"),
    output:
        new_figure("fig_3_1"),
    log:
        log_file("fig_3_1"),
    run:
        run_job("running_share", input, output, params, log)


rule fig_3_2:
    input:
        curves=experiment("against_sampras"),
        servers=measurement("us_open_servers"),
        code=code("study.chapter_3.us_open_plots"),
    output:
        new_figure("fig_3_2"),
    log:
        log_file("fig_3_2"),
    run:
        run_job("against_sampras", input, output, params, log)


for name, contest in zip(["fig_3_3", "fig_3_4", "fig_3_5"], CONTESTS):

    rule:
        name:
            name
        input:
            curve=experiment(f"iid_curves/{contest}"),
            spread=experiment(f"spreads/{contest}"),
            histograms=experiment(f"estimates/{contest}"),
            code=code("study.chapter_3.curve_plots"),
        output:
            new_figure(name),
        log:
            log_file(name),
        run:
            run_job("convergence", input, output, params, log)


rule fig_3_6:
    input:
        curves=[experiment("iid_curves/set_spectrum"), experiment("iid_curves/match_spectrum")],
        code=code("study.chapter_3.curve_plots"),
    output:
        new_figure("fig_3_6"),
    log:
        log_file("fig_3_6"),
    run:
        run_job("spectrum", input, output, params, log)


rule fig_3_7:
    input:
        curve=experiment("effect_curves/white_noise"),
        code=code("study.chapter_3.curve_plots"),
    output:
        new_figure("fig_3_7"),
    log:
        log_file("fig_3_7"),
    run:
        run_job("noise", input, output, params, log)


rule fig_3_8:
    input:
        curves=experiment("importance"),
        code=code("study.chapter_3.importance_plots"),
    output:
        new_figure("fig_3_8"),
    log:
        log_file("fig_3_8"),
    run:
        run_job("game_points", input, output, params, log)


rule fig_3_9:
    input:
        extremes=experiment("importance_extremes"),
        code=code("study.chapter_3.importance_plots"),
    output:
        new_figure("fig_3_9"),
    log:
        log_file("fig_3_9"),
    run:
        run_job("extremes", input, output, params, log)


rule fig_3_10:
    input:
        curves=experiment("importance"),
        code=code("study.chapter_3.importance_plots"),
    output:
        new_figure("fig_3_10"),
    log:
        log_file("fig_3_10"),
    params:
        contest="tiebreak",
    run:
        run_job("against_sampras", input, output, params, log)


rule fig_3_11:
    input:
        curves=experiment("importance"),
        code=code("study.chapter_3.importance_plots"),
    output:
        new_figure("fig_3_11"),
    log:
        log_file("fig_3_11"),
    params:
        contest="set",
    run:
        run_job("against_sampras", input, output, params, log)


rule fig_3_12:
    input:
        curves=[experiment(f"effect_curves/importance_{x}") for x in ("set", "match")],
        code=code("study.chapter_3.curve_plots"),
    output:
        new_figure("fig_3_12"),
    log:
        log_file("fig_3_12"),
    run:
        run_job("spectrum", input, output, params, log)


rule fig_3_13:
    input:
        curve=experiment("effect_curves/random_hot_hand"),
        code=code("study.chapter_3.curve_plots"),
    output:
        new_figure("fig_3_13"),
    log:
        log_file("fig_3_13"),
    run:
        run_job("noise", input, output, params, log)


rule fig_3_14:
    input:
        curves=[experiment(f"effect_curves/{x}") for x in ("hot_hand", "back_to_the_wall")],
        code=code("study.chapter_3.curve_plots"),
    output:
        new_figure("fig_3_14"),
    log:
        log_file("fig_3_14"),
    run:
        run_job("streaks", input, output, params, log)


rule fig_3_15:
    input:
        curve=experiment("effect_curves/random_back_to_the_wall"),
        code=code("study.chapter_3.curve_plots"),
    output:
        new_figure("fig_3_15"),
    log:
        log_file("fig_3_15"),
    run:
        run_job("noise", input, output, params, log)


rule fig_3_16:
    input:
        odds=table("semifinal_odds"),
        code=code("study.chapter_3.us_open_plots"),
    output:
        new_figure("fig_3_16"),
    log:
        log_file("fig_3_16"),
    run:
        run_job("bracket", input, output, params, log)


rule semifinal_odds:
    input:
        servers=measurement("us_open_servers"),
        code=code("study.chapter_3.us_open"),
    output:
        new_table("semifinal_odds"),
    log:
        log_file("semifinal_odds"),
    params:
        **keys("seed"),
        **sizes("trials"),
    run:
        run_job("semifinal_odds", input, output, params, log)


rule convergence_exponents:
    input:
        spreads=[*(experiment(f"spreads/{x}") for x in CONTESTS), experiment("hold_convergence")],
        code=code("study.chapter_3.convergence"),
    output:
        new_table("convergence_exponents"),
    log:
        log_file("convergence_exponents"),
    run:
        run_job("exponents", input, output, params, log)


rule important_points:
    input:
        extremes=experiment("importance_extremes"),
        code=code("study.chapter_3.importance"),
    output:
        new_table("important_points"),
    log:
        log_file("important_points"),
    run:
        run_job("important_points", input, output, params, log)


rule scoring_examples:
    input:
        code=code("study.chapter_3.examples"),
    output:
        new_table("scoring_examples"),
    log:
        log_file("scoring_examples"),
    run:
        run_job("scoring_examples", input, output, params, log)


rule effect_sizes:
    input:
        code=code("study.chapter_3.examples"),
    output:
        new_table("effect_sizes"),
    log:
        log_file("effect_sizes"),
    params:
        **keys("amplitude"),
    run:
        run_job("effect_sizes", input, output, params, log)
