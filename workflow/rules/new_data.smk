# The dissertation's conclusions, tested on data that its author never had.

from tennis_markov.download.pins import point_files


rule new_data:
    """Every figure and table of the tests on new data."""
    input:
        products("new_data"),


for tour in TOURS:
    seasons = every_season(tour)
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
        """A tour's departures from independent points, by player and by stage of a match."""
        name:
            f"{tour}_points"
        input:
            **measured(
                measurements(tour, "effects", "player_effects", "stage_tests"),
                files=extra_files("points", point_files(tour)),
            ),
        output:
            measurements(tour, "effects", "player_effects", "stage_tests"),
        log:
            log_file(f"{tour}_points"),
        params:
            function="study.new_data.independence:measure",
            tour=tour,
        run:
            run_job(input, output, params, log)

    rule:
        """A tour's field, fitted and tested in each season."""
        name:
            f"{tour}_fields"
        input:
            **measured(measurements(tour, "fields"), matches=seasons),
        output:
            measurements(tour, "fields"),
        log:
            log_file(f"{tour}_fields"),
        params:
            function="study.new_data.replication:seasons",
            tour=tour,
        run:
            run_job(input, output, params, log)

    rule:
        """How far a tour's players keep their parameters from one season to the next."""
        name:
            f"{tour}_traits"
        input:
            **measured(measurements(tour, "traits"), matches=seasons),
        output:
            measurements(tour, "traits"),
        log:
            log_file(f"{tour}_traits"),
        params:
            function="study.new_data.traits:lasting_traits",
            tour=tour,
        run:
            run_job(input, output, params, log)


rule simulated_tour:
    """A tour of fixed skills and independent points, which is the null of the next tests."""
    output:
        every_season("simulated"),
    log:
        log_file("simulated_tour"),
    params:
        function="study.new_data.fixed_skills:simulated_tour",
    run:
        run_job(input, output, params, log)


# The null is a measurement like the tours', and is copied when theirs are.
MADE_FROM[every_season("simulated")] = "every atp season"

for tour in [*TOURS, "simulated"]:

    rule:
        """A tour's rankings at each date, against what happened next."""
        name:
            f"{tour}_rankings"
        input:
            **measured(measurements(tour, "rankings", "trend_tests"), matches=every_season(tour)),
        output:
            measurements(tour, "rankings", "trend_tests"),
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
            **measured(measurements(tour, "checks"), matches=every_season(tour)),
        output:
            measurements(tour, "checks"),
        log:
            log_file(f"{tour}_checks"),
        params:
            function="study.new_data.model_checks:model_checks",
            tour=tour,
        run:
            run_job(input, output, params, log)

    rule:
        """Five sets, semifinals and a two-year ranking, on a tour's events."""
        name:
            f"{tour}_events"
        input:
            **measured(measurements(tour, "event_tests"), matches=every_season(tour)),
        output:
            measurements(tour, "event_tests"),
        log:
            log_file(f"{tour}_events"),
        params:
            function="study.new_data.events:event_tests",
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
        function="study.new_data.tables:both_tours",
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
    """The estimators on simulated matches."""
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
        function="study.new_data.tables:both_tours",
    run:
        run_job(input, output, params, log)


rule measured_effects:
    """What the measured effects do."""
    input:
        measured=table("point_effects"),
    output:
        new_table("measured_effects"),
    log:
        log_file("measured_effects"),
    params:
        **keys("amplitude"),
        function="study.new_data.independence:measured_effects",
    run:
        run_job(input, output, params, log)


rule fig_measured_effects:
    """Measured effects in the exact chain."""
    input:
        changes=table("measured_effects"),
    output:
        new_figure("fig_measured_effects"),
    log:
        log_file("fig_measured_effects"),
    params:
        function="study.new_data.plots:measured_effects",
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
    """What the rankings predict."""
    input:
        tours=with_the_null("rankings"),
    output:
        new_table("ranking_forecasts"),
    log:
        log_file("ranking_forecasts"),
    params:
        function="study.new_data.tables:beside_the_null",
        named_by=["test", "field", "method"],
    run:
        run_job(input, output, params, log)


rule model_checks:
    """Set scores, and players with few matches."""
    input:
        tours=with_the_null("checks"),
    output:
        new_table("model_checks"),
    log:
        log_file("model_checks"),
    params:
        function="study.new_data.tables:beside_the_null",
        named_by=["test", "group", "model"],
    run:
        run_job(input, output, params, log)


rule fig_prediction:
    """What the rankings and the model predict."""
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


rule slam_seedings:
    """Each Slam's field, drawn again under each seeding."""
    input:
        **measured(measurement("slam_seedings"), matches=every_season("atp")),
    output:
        measurement("slam_seedings"),
    log:
        log_file("slam_seedings"),
    params:
        function="study.new_data.slam_fields:slam_seedings",
    run:
        run_job(input, output, params, log)


rule seeding_fairness:
    """Each seeding against the official one."""
    input:
        slams=measurement("slam_seedings"),
    output:
        new_table("seeding_fairness"),
    log:
        log_file("seeding_fairness"),
    params:
        function="study.new_data.seeding:against_official",
    run:
        run_job(input, output, params, log)


rule fig_seeding_fairness:
    """Each seeding against the official one."""
    input:
        fairness=table("seeding_fairness"),
    output:
        new_figure("fig_seeding_fairness"),
    log:
        log_file("fig_seeding_fairness"),
    params:
        function="study.new_data.plots:seeding_fairness",
    run:
        run_job(input, output, params, log)


rule hewitt_seeding:
    """What Hewitt's seeding at Wimbledon 2005 cost him."""
    input:
        **measured(table("hewitt_seeding"), matches=every_season("atp")),
    output:
        new_table("hewitt_seeding"),
    log:
        log_file("hewitt_seeding"),
    params:
        function="study.new_data.slam_fields:hewitt",
    run:
        run_job(input, output, params, log)


rule lasting_traits:
    """Which of a player's parameters last."""
    input:
        tours=both_tours("traits"),
    output:
        new_table("lasting_traits"),
    log:
        log_file("lasting_traits"),
    params:
        function="study.new_data.tables:both_tours",
    run:
        run_job(input, output, params, log)


rule other_tests:
    """The dissertation's remaining claims and proposals."""
    input:
        stages=both_tours("stage_tests"),
        tours=with_the_null("event_tests") + with_the_null("trend_tests"),
    output:
        new_table("other_tests"),
    log:
        log_file("other_tests"),
    params:
        function="study.new_data.tables:other_tests",
    run:
        run_job(input, output, params, log)


rule fig_other_tests:
    """The remaining claims and proposals."""
    input:
        traits=table("lasting_traits"),
        tests=table("other_tests"),
    output:
        new_figure("fig_other_tests"),
    log:
        log_file("fig_other_tests"),
    params:
        function="study.new_data.plots:other_tests",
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
