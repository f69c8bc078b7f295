"""What the report shows of one target: each run's timeline, and the frames on which it was lost."""

from typing import Any

import numpy as np

from otbrun.boxes import Floats
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.output.report.pictures import Span, pictures
from otbrun.output.scene import target_scene
from otbrun.output.subject import Subject
from otbrun.scoring.evaluation import Trace

_TIMELINE_POINTS = 300
_LEVELS, _LOWEST, _UNKNOWN = 50, ord("?"), ord(" ")
"""A timeline is a letter for each point; target.js reads it back."""


def target_details(subject: Subject, target: Target, with_frames: bool) -> dict[str, Any]:
    """`lanes`, `seeds` and each picture's `boxes` have an entry for each of the subject's trackers."""
    lanes, seeds, pictured, first_losses = [], [], list[Trace | None](), list[Span]()
    for tracker in subject.trackers:
        traces, losses = subject.evaluation.traces(tracker, target), tracker.losses.get(target.name, [])
        lanes.append([_lane(trace, lost.spans) for trace, lost in zip(traces, losses, strict=True)])
        seeds.append(seed := next((seed for seed, lost in enumerate(losses) if lost.spans), 0))
        pictured.append(traces[seed] if traces else None)
        first_losses += losses[seed].spans[:1] if losses else []
    found, problems = list[dict[str, Any]](), list[str]()
    if with_frames and any(pictured):
        try:
            scene = target_scene(subject.evaluation.collection, target)
            found, problems = pictures(scene, pictured, first_losses, len(subject.evaluation.targets))
        except InputError as error:
            problems = [str(error)]
    extent = {"first": target.first_frame, "frames": len(target.rows)}
    return extent | {"lanes": lanes, "seeds": seeds, "pictures": found, "problems": problems}


def _lane(trace: Trace, spans: list[Span]) -> dict[str, Any]:
    lane = {"row": trace.row, "frames": len(trace.overlap), "overlap": _letters(trace.overlap), "lost": spans}
    if trace.confidence is not None and (known := trace.confidence[np.isfinite(trace.confidence)]).size:
        low, high = min(known.min(), 0.0), max(known.max(), 1.0)
        lane |= {"confidence": _letters((trace.confidence - low) / (high - low)), "range": (low, high)}
    return lane


def _letters(shares: Floats) -> str:
    """Each point keeps the lowest of its frames."""
    points = min(len(shares), _TIMELINE_POINTS)
    lowest = np.fmin.reduceat(shares, np.arange(points) * len(shares) // points)
    codes = np.where(np.isnan(lowest), _UNKNOWN, _LOWEST + np.round(lowest.clip(0, 1) * _LEVELS))
    return codes.astype(np.uint8).tobytes().decode()
