"""Run, score and plot single-object trackers on the OTB benchmark."""
