"""Run, score and plot single-object trackers on the OTB benchmark."""

from otbrun.api import check, evaluate, export, fetch, plot, render, report, track
from otbrun.errors import InputError

__version__ = "0.2.0"
__all__ = ["InputError", "check", "evaluate", "export", "fetch", "plot", "render", "report", "track"]
