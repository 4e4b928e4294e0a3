# The dissertation's conclusions, tested on data that its author never had.

from tennis_markov.download.pins import point_files


rule new_data:
    """Every figure and table of the tests on new data."""
    input:
        products("new_data"),


for tour in TOURS:
    seasons = f"{RESULTS}/matches/every_{tour}_season.parquet"
    MADE_FROM[seasons] = f"every {tour} season"

    rule:
        """Every season of a tour that has statistics, read and cleaned."""
        name:
            f"clean_every_{tour}_season"
        input:
            files=extra_files(f"every {tour} season"),
        output:
            seasons,
        log:
            log_file(f"clean_every_{tour}_season"),
        params:
            function="study.measure.reading:clean_matches",
            pinned=True,
            seasons=list(supply.EXTRAS[f"every {tour} season"][1]),
            partial_statistics=True,
        run:
            run_job(input, output, params, log)

    rule:
        """A tour's departures from independent points, and its busiest players'."""
        name:
            f"{tour}_points"
        input:
            **measured(
                [measurement(f"{tour}_effects"), measurement(f"{tour}_player_effects")],
                files=extra_files("points", point_files(tour)),
            ),
        output:
            measurement(f"{tour}_effects"),
            measurement(f"{tour}_player_effects"),
        log:
            log_file(f"{tour}_points"),
        params:
            function="study.new_data.independence:measure",
            tour=tour,
        run:
            run_job(input, output, params, log)

    rule:
        """A tour's field, fitted and tested in each season and on each surface."""
        name:
            f"{tour}_fields"
        input:
            **measured(measurement(f"{tour}_fields"), matches=seasons),
        output:
            measurement(f"{tour}_fields"),
        log:
            log_file(f"{tour}_fields"),
        params:
            function="study.new_data.replication:seasons",
            tour=tour,
        run:
            run_job(input, output, params, log)

    rule:
        """A tour's model rankings at each date, against what happened next."""
        name:
            f"{tour}_rankings"
        input:
            **measured(measurement(f"{tour}_rankings"), matches=seasons),
        output:
            measurement(f"{tour}_rankings"),
        log:
            log_file(f"{tour}_rankings"),
        params:
            function="study.new_data.prediction:rankings",
            tour=tour,
        run:
            run_job(input, output, params, log)

    rule:
        """The model's set scores on a tour, and its forecasts for players with few matches."""
        name:
            f"{tour}_checks"
        input:
            **measured(measurement(f"{tour}_checks"), matches=seasons),
        output:
            measurement(f"{tour}_checks"),
        log:
            log_file(f"{tour}_checks"),
        params:
            function="study.new_data.prediction:model_checks",
            tour=tour,
        run:
            run_job(input, output, params, log)


rule point_effects:
    """How far real points are from independent."""
    input:
        tours=both_tours("effects"),
    output:
        new_table("point_effects"),
    log:
        log_file("point_effects"),
    params:
        function="study.new_data.independence:both_tours",
    run:
        run_job(input, output, params, log)


rule fig_point_effects:
    """Departures from independence."""
    input:
        effects=table("point_effects"),
    output:
        new_figure("fig_point_effects"),
    log:
        log_file("fig_point_effects"),
    params:
        function="study.new_data.plots:point_effects",
    run:
        run_job(input, output, params, log)


rule estimator_trials:
    """The estimator on simulated matches."""
    output:
        new_table("estimator_trials"),
    log:
        log_file("estimator_trials"),
    params:
        function="study.new_data.independence:trials",
    run:
        run_job(input, output, params, log)


rule player_effects:
    """The busiest players' effects."""
    input:
        tours=both_tours("player_effects"),
    output:
        new_table("player_effects"),
    log:
        log_file("player_effects"),
    params:
        function="study.new_data.independence:both_tours",
    run:
        run_job(input, output, params, log)


rule measured_effects:
    """What the measured effects do."""
    input:
        measured=table("point_effects"),
    output:
        new_table("measured_effects"),
        experiment("measured_curves"),
    log:
        log_file("measured_effects"),
    params:
        **keys("amplitude"),
        function="study.new_data.independence:effect_curves",
    run:
        run_job(input, output, params, log)


rule fig_measured_effects:
    """Measured effects in the exact chain."""
    input:
        curves=experiment("measured_curves"),
    output:
        new_figure("fig_measured_effects"),
    log:
        log_file("fig_measured_effects"),
    params:
        function="study.new_data.plots:effect_curves",
    run:
        run_job(input, output, params, log)


rule replication:
    """The field in every season."""
    input:
        fields=both_tours("fields"),
    output:
        new_table("replication"),
    log:
        log_file("replication"),
    params:
        function="study.new_data.replication:whole_seasons",
    run:
        run_job(input, output, params, log)


rule replication_surfaces:
    """The field on every surface."""
    input:
        fields=both_tours("fields"),
    output:
        new_table("replication_surfaces"),
    log:
        log_file("replication_surfaces"),
    params:
        function="study.new_data.replication:by_surface",
    run:
        run_job(input, output, params, log)


rule replication_summary:
    """How often the Gaussian is rejected."""
    input:
        fields=both_tours("fields"),
    output:
        new_table("replication_summary"),
    log:
        log_file("replication_summary"),
    params:
        function="study.new_data.replication:summary",
    run:
        run_job(input, output, params, log)


rule fig_replication:
    """Serving, season by season."""
    input:
        seasons=table("replication"),
        surfaces=table("replication_surfaces"),
    output:
        new_figure("fig_replication"),
    log:
        log_file("fig_replication"),
    params:
        function="study.new_data.plots:replication",
    run:
        run_job(input, output, params, log)


rule ranking_forecasts:
    """Do the rankings predict?."""
    input:
        tours=both_tours("rankings"),
    output:
        new_table("ranking_forecasts"),
    log:
        log_file("ranking_forecasts"),
    params:
        function="study.new_data.prediction:with_intervals",
    run:
        run_job(input, output, params, log)


rule model_checks:
    """Set scores, and players with few matches."""
    input:
        tours=both_tours("checks"),
    output:
        new_table("model_checks"),
    log:
        log_file("model_checks"),
    params:
        function="study.new_data.prediction:with_intervals",
    run:
        run_job(input, output, params, log)


rule fig_prediction:
    """Does it predict?."""
    input:
        rankings=table("ranking_forecasts"),
        checks=table("model_checks"),
    output:
        new_figure("fig_prediction"),
    log:
        log_file("fig_prediction"),
    params:
        function="study.new_data.plots:prediction",
    run:
        run_job(input, output, params, log)


rule keener_football:
    """Keener's 2003 football table."""
    input:
        **measured(table("keener_football"), files=extra_files("football")),
    output:
        new_table("keener_football"),
    log:
        log_file("keener_football"),
    params:
        function="study.new_data.football:keener_football",
    run:
        run_job(input, output, params, log)
