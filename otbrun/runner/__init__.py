"""Run trackers on sequences. The runner owns the loop and the clock, and each run may fail alone."""
