"""Run, score and plot single-object trackers on the OTB benchmark."""

from otbrun.api.arrays import load, score
from otbrun.api.data import check, fetch
from otbrun.api.scoring import evaluate, export
from otbrun.api.tracking import follow, track
from otbrun.api.views import plot, render, report
from otbrun.errors import InputError

__version__ = "0.4.0"
__all__ = [
    "InputError",
    "check",
    "evaluate",
    "export",
    "fetch",
    "follow",
    "load",
    "plot",
    "render",
    "report",
    "score",
    "track",
]
