"""All that a printed ID depends on, and nothing else."""
