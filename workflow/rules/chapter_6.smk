# Chapter 6: the proposed rankings.

LAST_WINDOW = list(WINDOWS)[-1]
LAST_RANKINGS = experiment(f"rankings/{LAST_WINDOW}")
# Figures 6.2-6.5 show every player under a spline, and 6.6-6.7 the last two under a polynomial.
TRENDS = [(player, "spline") for player in config["ranked_players"]]
TRENDS += [(player, "polynomial") for player in config["ranked_players"][2:]]


rule chapter_6:
    input:
        products("chapter_6"),


rule window_rankings:
    input:
        top_players=measurement("top_players"),
        code=code("study.chapter_6.rankings"),
    output:
        experiment("rankings/{window}"),
        experiment("preferences/{window}"),
    log:
        log_file("rankings/{window}"),
    params:
        **keys("top", "best_of", "final_set", "seed"),
        **sizes("tournaments", "pair_matches"),
        window=lambda wildcards: WINDOWS[wildcards.window],
    run:
        run_job("window_rankings", input, output, params, log)


rule round_counts:
    input:
        top_players=measurement("top_players"),
        code=code("study.chapter_6.rankings"),
    output:
        new_table("round_counts"),
    log:
        log_file("round_counts"),
    params:
        **keys("top", "best_of", "final_set", "seed"),
        **sizes("tournament_sets"),
        window=WINDOWS[LAST_WINDOW],
    run:
        run_job("round_counts", input, output, params, log)


rule table_6_1:
    input:
        code=code("study.chapter_6.tables"),
    output:
        new_table("table_6_1"),
    log:
        log_file("table_6_1"),
    params:
        **keys("top"),
    run:
        run_job("point_allocations", input, output, params, log)


rule table_6_2:
    input:
        rankings=LAST_RANKINGS,
        code=code("study.chapter_6.tables"),
    output:
        new_table("table_6_2"),
    log:
        log_file("table_6_2"),
    params:
        **sizes("tournaments"),
    run:
        run_job("tournament_ranking", input, output, params, log)


rule table_6_3:
    input:
        counts=table("round_counts"),
        code=code("study.chapter_6.tables"),
    output:
        new_table("table_6_3"),
    log:
        log_file("table_6_3"),
    params:
        **keys("ranked_players"),
    run:
        run_job("round_spreads", input, output, params, log)


rule table_6_4:
    input:
        rankings=LAST_RANKINGS,
        code=code("study.chapter_6.tables"),
    output:
        new_table("table_6_4"),
    log:
        log_file("table_6_4"),
    params:
        **sizes("pair_matches"),
    run:
        run_job("matrix_ranking", input, output, params, log)


rule table_6_5:
    input:
        rankings=LAST_RANKINGS,
        code=code("study.chapter_6.tables"),
    output:
        new_table("table_6_5"),
    log:
        log_file("table_6_5"),
    run:
        run_job("composite", input, output, params, log)


rule rank_history:
    input:
        rankings=[experiment(f"rankings/{window}") for window in WINDOWS],
        code=code("study.chapter_6.tables"),
    output:
        new_table("rank_history"),
    log:
        log_file("rank_history"),
    run:
        run_job("composite", input, output, params, log)


rule four_player_matrix:
    input:
        head_to_head=table("table_4_3"),
        code=code("study.chapter_6.tables"),
    output:
        new_table("four_player_matrix"),
    log:
        log_file("four_player_matrix"),
    run:
        run_job("four_player_matrix", input, output, params, log)


rule top_four_matrix:
    input:
        pairs=experiment(f"preferences/{LAST_WINDOW}"),
        code=code("study.chapter_6.tables"),
    output:
        new_table("top_four_matrix"),
    log:
        log_file("top_four_matrix"),
    run:
        run_job("top_four_matrix", input, output, params, log)


rule seeding_tiers:
    input:
        top_players=measurement("top_players"),
        code=code("study.chapter_6.tiers"),
    output:
        new_table("seeding_tiers"),
    log:
        log_file("seeding_tiers"),
    params:
        **keys("seeded", "tiers", "best_of", "final_set"),
        window=WINDOWS[LAST_WINDOW],
    run:
        run_job("seeding_tiers", input, output, params, log)


rule rank_trends:
    input:
        history=table("rank_history"),
        code=code("study.chapter_6.trends"),
    output:
        experiment("rank_trends"),
    log:
        log_file("rank_trends"),
    params:
        **keys("ranked_players"),
    run:
        run_job("trends", input, output, params, log)


rule fig_6_1:
    input:
        counts=table("round_counts"),
        code=code("study.chapter_6.plots"),
    output:
        new_figure("fig_6_1"),
    log:
        log_file("fig_6_1"),
    params:
        **keys("ranked_players"),
        palette=PALETTE,
    run:
        run_job("round_counts", input, output, params, log)


for number, (player, fit) in enumerate(TRENDS, start=2):

    rule:
        name:
            f"fig_6_{number}"
        input:
            trends=experiment("rank_trends"),
            code=code("study.chapter_6.plots"),
        output:
            new_figure(f"fig_6_{number}"),
        log:
            log_file(f"fig_6_{number}"),
        params:
            player=player,
            fit=fit,
            palette=PALETTE,
        run:
            run_job("rank_history", input, output, params, log)
