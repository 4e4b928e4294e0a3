# Chapter 2: random numbers.


rule chapter_2:
    input:
        products("chapter_2"),


rule table_2_1:
    input:
        code=code("study.chapter_2.tables"),
    output:
        new_table("table_2_1"),
    log:
        log_file("table_2_1"),
    run:
        run_job("linear_table", input, output, params, log)


rule table_2_2:
    input:
        code=code("study.chapter_2.tables"),
    output:
        new_table("table_2_2"),
    log:
        log_file("table_2_2"),
    run:
        run_job("inversive_table", input, output, params, log)


rule table_2_3:
    input:
        code=code("study.chapter_2.tables"),
    output:
        new_table("table_2_3"),
    log:
        log_file("table_2_3"),
    run:
        run_job("lagged_table", input, output, params, log)


rule generator_periods:
    input:
        code=code("study.chapter_2.tables"),
    output:
        new_table("generator_periods"),
    log:
        log_file("generator_periods"),
    run:
        run_job("periods", input, output, params, log)


rule buffon_needle:
    input:
        code=code("study.chapter_2.tables"),
    output:
        new_table("buffon_needle"),
    log:
        log_file("buffon_needle"),
    params:
        **keys("seed"),
        **sizes("needle_drops"),
    run:
        run_job("needles", input, output, params, log)
