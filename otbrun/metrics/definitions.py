"""A metric is one number for each target. Tables, plots, JSON and the gate follow from its definition."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from otbrun.boxes import Floats
from otbrun.metrics.curves import PRECISION, SUCCESS, Curve

SPEED = "speed"


@dataclass(frozen=True, eq=False)
class Metric:
    key: str
    """Its name in JSON, CSV and options."""
    title: str
    """Its column's heading."""
    meaning: str
    """What it is, to follow "`title` is"."""
    source: Curve | str
    """A curve, the name of a frame's measure whose mean is taken, or `SPEED`."""
    read: Callable[[Floats], Floats] = lambda values: values
    """Takes the metric from the last axis of curves. It is linear, so it may come before or after a mean."""
    is_fraction: bool = True
    higher_is_better: bool = True
    pools_frames: bool = False
    """Whether frames weigh equally in its mean, even in a data set in which targets do."""

    @property
    def source_key(self) -> str:
        return self.source if isinstance(self.source, str) else self.source.key


def mean_of(curve: Curve, key: str, title: str, meaning: str) -> Metric:
    """The plain mean of a curve's points."""
    return Metric(key, title, meaning, curve, lambda curves: curves.mean(axis=-1))


def point_of(curve: Curve, threshold: float, key: str, title: str, meaning: str) -> Metric:
    index = int(np.abs(curve.thresholds - threshold).argmin())
    return Metric(key, title, meaning, curve, lambda curves: curves[..., index])


def area_of(curve: Curve, key: str, title: str, meaning: str) -> Metric:
    """The area under a curve by the trapezoid rule, on an axis from 0 to 1."""
    axis = np.linspace(0, 1, len(curve.thresholds))
    return Metric(key, title, meaning, curve, lambda curves: np.asarray(np.trapezoid(curves, axis)))


def usual_metrics(success: Curve = SUCCESS, precision: Curve = PRECISION) -> tuple[Metric, ...]:
    """The six that every data set has, whether or not its papers print them."""
    return (
        mean_of(success, "auc", "AUC", "the mean of the success curve"),
        point_of(precision, 20, "precision", "Precision", "at 20 px"),
        point_of(success, 0.5, "success", "Success", "at overlap 0.5"),
        Metric("mean_overlap", "Overlap", "the mean overlap", "overlap"),
        Metric(
            "mean_error",
            "Error (px)",
            "the mean centre error",
            "error",
            is_fraction=False,
            higher_is_better=False,
        ),
        Metric("fps", "FPS", "frames a second", SPEED, is_fraction=False),
    )
