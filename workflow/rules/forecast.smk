# The walk-forward test of the models. It needs every season, so `all` leaves it out.

from tennis_markov.download.pins import FIRST_SEASON_WITH_STATISTICS, point_files

FORECAST = f"{RESULTS}/forecast"
ALL_MATCHES, ALL_WTA = (f"{RESULTS}/matches/{name}.parquet" for name in ("all", "all_wta"))
ALL_SEASONS = list(range(FIRST_SEASON_WITH_STATISTICS, max(*config["forecast_seasons"], 2018) + 1))
WTA_SEASONS = [
    season for season in ALL_SEASONS if season <= max(supply.EXTRAS["every wta season"][1])
]
TESTS = ["scores", "seasons", "calibration", "lengths"]
ATP_TESTS = [f"{FORECAST}/{x}.csv" for x in [*TESTS, "slams", "slam_calibration", "strangers"]]


rule forecast:
    """Scores the five models on every season, match by match."""
    input:
        ATP_TESTS,
        f"{OUT}figures/calibration.png",
        if_within_reach("wta", WTA_SEASONS, [f"{FORECAST}/wta_scores.csv"]),
        if_within_reach("points", point_files("atp"), [f"{FORECAST}/in_play.csv"]),


rule forecast_tuning:
    """Refits the settings and weighs each idea, on seasons up to 2018."""
    input:
        f"{FORECAST}/fitted.json",
        f"{FORECAST}/ideas.csv",


for prefix, matches, files, seasons in (
    ("", ALL_MATCHES, every_tier(ALL_SEASONS), ALL_SEASONS),
    ("wta_", ALL_WTA, raw_files("wta", WTA_SEASONS), WTA_SEASONS),
):

    rule:
        """Every season with statistics, read and cleaned."""
        name:
            f"clean_all_{prefix}seasons"
        input:
            files=files,
        output:
            matches,
        log:
            log_file(f"clean_all_{prefix}seasons"),
        params:
            function="study.measure.reading:clean_matches",
            pinned=True,
            seasons=seasons,
        run:
            run_job(input, output, params, log)

    rule:
        """The models' scores and calibration."""
        name:
            f"{prefix}backtest"
        input:
            matches=matches,
        output:
            [f"{FORECAST}/{prefix}{name}.csv" for name in TESTS],
        log:
            log_file(f"{prefix}backtest"),
        params:
            **keys("forecast_seasons"),
            function="study.forecasts:score_models",
        run:
            run_job(input, output, params, log)


rule slam_calibration:
    """How often the Slams' entrants went as far as forecast."""
    input:
        matches=ALL_MATCHES,
    output:
        f"{FORECAST}/slam_calibration.csv",
    log:
        log_file("slam_calibration"),
    params:
        **keys("forecast_seasons"),
        function="study.forecasts:slam_calibration",
    run:
        run_job(input, output, params, log)


rule stranger_forecasts:
    """How often qualifiers and debutants won, against the forecast for an unnamed one."""
    input:
        matches=ALL_MATCHES,
    output:
        f"{FORECAST}/strangers.csv",
    log:
        log_file("stranger_forecasts"),
    params:
        **keys("forecast_seasons"),
        function="study.forecasts:stranger_forecasts",
    run:
        run_job(input, output, params, log)


rule in_play:
    """What reading the day's form from a score gains, on the point-by-point files."""
    input:
        matches=ALL_MATCHES,
        files=raw_files("points", point_files("atp")),
    output:
        f"{FORECAST}/in_play.csv",
    log:
        log_file("in_play"),
    params:
        function="study.in_play:score_updates",
    run:
        run_job(input, output, params, log)


rule calibration:
    """The calibration plot of the five models."""
    input:
        calibration=f"{FORECAST}/calibration.csv",
    output:
        f"{OUT}figures/calibration.png",
        f"{OUT}figures/calibration.pdf",
    log:
        log_file("calibration"),
    params:
        function="forecast.plots:calibration",
    run:
        run_job(input, output, params, log)


rule slam_forecasts:
    """The first season's Slams, forecast from earlier matches."""
    input:
        matches=ALL_MATCHES,
        hindsight=table("table_4_4"),
    output:
        f"{FORECAST}/slams.csv",
    log:
        log_file("slam_forecasts"),
    params:
        **keys("best_of", "final_set"),
        function="study.forecasts:slam_forecasts",
        year=FIRST_SEASON,
    run:
        run_job(input, output, params, log)


rule fit_settings:
    """The dynamic model's settings, by maximum likelihood."""
    input:
        matches=ALL_MATCHES,
        wta=ALL_WTA,
    output:
        f"{FORECAST}/fitted.json",
    log:
        log_file("fit_settings"),
    params:
        function="forecast.tuning:fit_settings",
    run:
        run_job(input, output, params, log)


rule weigh_ideas:
    """What each idea of the dynamic model gains."""
    input:
        matches=ALL_MATCHES,
    output:
        f"{FORECAST}/ideas.csv",
    log:
        log_file("weigh_ideas"),
    params:
        function="forecast.tuning:weigh_ideas",
    run:
        run_job(input, output, params, log)
