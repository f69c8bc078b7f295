"""Trackers: each sees its frames and the first box, nothing else."""
