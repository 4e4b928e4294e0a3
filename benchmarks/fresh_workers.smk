# The same workflow, but with a new Python process for every job.

from tennis_markov.jobs import pool

pool.idle.put = lambda worker: worker.process.kill()
