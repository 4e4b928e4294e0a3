cores: all
# Jobs are one call that hands a function to a warm worker, so a thread is all that each needs.
force-use-threads: true
scheduler: greedy
rerun-incomplete: true
# Compare raw files by content, so that copying them in again reruns nothing.
max-checksum-file-size: 100MB
