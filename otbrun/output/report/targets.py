"""What the report shows of one target: each run's timeline, and the frames on which it was lost."""

import base64
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from otbrun.boxes import Floats
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.output.scene import Scene, Track, target_scene
from otbrun.output.subject import Subject
from otbrun.scoring.evaluation import Trace

_TIMELINE_POINTS = 300
_LEVELS, _LOWEST, _UNKNOWN = 50, ord("?"), ord(" ")
"""A timeline is a letter for each point; target.js reads it back."""
_MOST_PICTURES = 8
_PIXELS = 120e6
"""Shared among the pictures of all targets, within these widths."""
_NARROWEST, _WIDEST, _QUALITY = 400, 960, 65


def target_details(subject: Subject, target: Target, with_frames: bool) -> dict[str, Any]:
    """`lanes` and each picture's `boxes` have an entry for each of the subject's trackers."""
    traces = [subject.evaluation.traces(tracker, target) for tracker in subject.trackers]
    lanes = [
        [
            _lane(trace, losses.spans)
            for trace, losses in zip(seeds, t.losses.get(target.name, []), strict=True)
        ]
        for t, seeds in zip(subject.trackers, traces, strict=True)
    ]
    details = {"first": target.first_frame, "frames": len(target.rows), "lanes": lanes}
    pictures, problems = list[dict[str, Any]](), list[str]()
    if with_frames and any(traces):
        try:
            scene = target_scene(subject.evaluation.collection, target)
            pictures = list(_pictures(scene, traces, lanes, len(subject.evaluation.targets), problems))
        except InputError as error:
            problems.append(str(error))
    return details | {"pictures": pictures, "problems": problems}


def frames_within(spans: Sequence[tuple[int, int]], most: int) -> list[int]:
    """Choose few frames such that each span holds one, as near to its start as `most` frames allow.

    >>> frames_within([(10, 90), (12, 90), (50, 60)], 3), frames_within([(10, 90), (12, 90), (50, 60)], 2)
    ([10, 12, 50], [12, 50])
    """
    chosen: list[int] = []
    for slack in (0, *(2**power for power in range(1, 20))):
        chosen, limit = [], -np.inf
        for first, last in sorted(spans):
            if first > limit:
                chosen, limit = [*chosen, first], np.inf
            chosen[-1], limit = first, min(limit, last, first + slack)
        if len(chosen) <= most:
            break
    return chosen[:most]


def _lane(trace: Trace, spans: list[tuple[int, int]]) -> dict[str, Any]:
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


def _pictures(
    scene: Scene,
    traces: list[list[Trace]],
    lanes: list[list[dict[str, Any]]],
    targets: int,
    problems: list[str],
) -> Iterator[dict[str, Any]]:
    """Picture each tracker's first loss, in the first seed that has one; without any, the worst frame."""
    import cv2

    from otbrun.sequences.frames import stream

    seeds = [next((seed for seed, lane in enumerate(own) if lane["lost"]), 0) for own in lanes]
    shown = [own[seed] if own else None for own, seed in zip(traces, seeds, strict=True)]
    spans = [
        own[seed]["lost"][0] for own, seed in zip(lanes, seeds, strict=True) if own and own[seed]["lost"]
    ]
    rows = [number - scene.first_frame for number in frames_within(spans, _MOST_PICTURES)]
    if not rows:
        worst = min((t for t in shown if t), key=lambda trace: np.nan_to_num(trace.overlap, nan=1).min())
        rows = [worst.row + int(np.nan_to_num(worst.overlap, nan=1).argmin())]
    tracks = [scene.truth, *(trace and Track(trace.boxes, trace.row) for trace in shown)]
    while rows:
        try:
            for frame in stream(scene.footage, set(rows)):
                row, (height, width) = rows.pop(0), frame.shape[:2]
                allowed = np.clip(
                    (_PIXELS / targets / _MOST_PICTURES * width / height) ** 0.5, _NARROWEST, _WIDEST
                )
                if width > allowed:
                    size = int(allowed), max(int(height * allowed / width), 1)
                    frame = cv2.resize(frame, size, interpolation=cv2.INTER_AREA).astype(np.uint8)
                jpeg = cv2.imencode(".jpg", frame[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1]
                truth, *boxes = (
                    None if not t or (b := t.box(row)) is None else b.round(1).tolist() for t in tracks
                )
                yield {
                    "frame": scene.first_frame + row,
                    "size": (width, height),
                    "jpeg": base64.b64encode(jpeg.tobytes()).decode(),
                    "truth": truth,
                    "boxes": boxes,
                    "seeds": seeds,
                }
        except InputError as error:  # Only this frame goes without its picture.
            problems.append(str(error))
            rows = rows[1:]
