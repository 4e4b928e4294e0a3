# The walk-forward test of the models. It needs every season, so `all` leaves it out.

from tennis_markov.matches.sources import FIRST_SEASON_WITH_STATISTICS

FORECAST = f"{RESULTS}/forecast"
ALL_MATCHES = f"{RESULTS}/matches/all.parquet"
ALL_SEASONS = list(range(FIRST_SEASON_WITH_STATISTICS, max(*config["forecast_seasons"], 2007) + 1))


rule forecast:
    input:
        expand(f"{FORECAST}/{{name}}.csv", name=["scores", "seasons", "slams"]),
        f"{OUT}figures/calibration.png",


rule forecast_tuning:
    """Refits the settings and weighs each idea, on seasons up to 2006."""
    input:
        f"{FORECAST}/fitted.json",
        f"{FORECAST}/ideas.csv",


rule clean_all_seasons:
    input:
        files=season_files(ALL_SEASONS),
        code=code("study.measure.reading"),
    output:
        ALL_MATCHES,
    log:
        log_file("clean_all_seasons"),
    params:
        pinned=True,
        seasons=ALL_SEASONS,
    run:
        run_job("clean_matches", input, output, params, log)


rule backtest:
    input:
        matches=ALL_MATCHES,
        code=code("study.forecasts"),
    output:
        f"{FORECAST}/scores.csv",
        f"{FORECAST}/seasons.csv",
        f"{FORECAST}/calibration.csv",
    log:
        log_file("backtest"),
    params:
        **keys("forecast_seasons"),
    run:
        run_job("score_models", input, output, params, log)


rule calibration:
    input:
        calibration=f"{FORECAST}/calibration.csv",
        code=code("forecast.plots"),
    output:
        f"{OUT}figures/calibration.png",
        f"{OUT}figures/calibration.pdf",
    log:
        log_file("calibration"),
    run:
        run_job("calibration", input, output, params, log)


rule slam_forecasts:
    input:
        matches=ALL_MATCHES,
        hindsight=table("table_4_4"),
        code=code("study.forecasts"),
    output:
        f"{FORECAST}/slams.csv",
    log:
        log_file("slam_forecasts"),
    params:
        **keys("best_of", "final_set"),
        year=FIRST_SEASON,
    run:
        run_job("slam_forecasts", input, output, params, log)


rule fit_settings:
    input:
        matches=ALL_MATCHES,
        code=code("forecast.tuning"),
    output:
        f"{FORECAST}/fitted.json",
    log:
        log_file("fit_settings"),
    run:
        run_job("fit_settings", input, output, params, log)


rule weigh_ideas:
    input:
        matches=ALL_MATCHES,
        code=code("forecast.tuning"),
    output:
        f"{FORECAST}/ideas.csv",
    log:
        log_file("weigh_ideas"),
    run:
        run_job("weigh_ideas", input, output, params, log)
