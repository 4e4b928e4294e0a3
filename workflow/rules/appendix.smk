# The appendix: the field in every window.


rule appendix:
    input:
        products("appendix"),


rule table_a_1:
    input:
        **measured(table("table_a_1"), sample=SAMPLE, code=code("study.measure.fits")),
    output:
        new_table("table_a_1"),
    log:
        log_file("table_a_1"),
    params:
        **keys("seasons", "events"),
        source=SOURCE,
    run:
        run_job("window_fits", input, output, params, log)


for number, window in enumerate([*WINDOWS.values(), pooled_label(config["seasons"])], start=1):

    rule:
        name:
            f"fig_a_{number}"
        input:
            histograms=measurement("field_histograms"),
            densities=experiment("densities/table_a_1"),
            code=code("study.chapter_4.fit_plots"),
        output:
            new_figure(f"fig_a_{number}"),
        log:
            log_file(f"fig_a_{number}"),
        params:
            sample=window,
        run:
            run_job("field", input, output, params, log)
