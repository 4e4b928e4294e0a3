"""What the workflow needs to run a function as a job."""
