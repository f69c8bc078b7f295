"""The benchmark on disk: targets, their ground truth and frames, and where the protocols start."""
