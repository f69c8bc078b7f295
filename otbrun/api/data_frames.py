"""Scores as pandas tables."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from otbrun.errors import InputError
from otbrun.output.tables.rows import score_rows
from otbrun.scoring.evaluation import Evaluation

_INDEX = {
    "overall": [],
    "attribute": ["attribute"],
    "target": ["target"],
    "losses": ["target"],
    "curve": ["curve", "threshold"],
    "frame": ["target", "seed", "frame"],
}
"""What each view adds to the tracker in the index."""


def scores_frame(evaluations: Sequence[Evaluation], by: str) -> pd.DataFrame:
    """Of several data sets, the index begins with the data set."""
    if not isinstance(by, str) or by not in _INDEX:
        raise InputError(f"by={by!r}: expected {', '.join(_INDEX)}")
    tables = [_table(evaluation, by).set_index(["tracker", *_INDEX[by]]) for evaluation in evaluations]
    if len(tables) == 1:
        return tables[0]
    return pd.concat(
        tables, keys=[evaluation.coverage.title for evaluation in evaluations], names=["dataset"]
    )


def _table(evaluation: Evaluation, by: str) -> pd.DataFrame:
    if by in ("curve", "frame"):
        parts = [pd.DataFrame(part) for part in (_curves if by == "curve" else _frames)(evaluation)]
        if not parts:
            raise InputError(f"by={by!r}: these results hold no boxes")
        return pd.concat(parts)
    rows = list(score_rows([evaluation], [by]))
    if not rows:
        raise InputError("no attribute has two of these targets")
    table = pd.DataFrame(rows).drop(columns="scope")
    return table.rename(columns={"name": _INDEX[by][0]}) if _INDEX[by] else table.drop(columns="name")


def _curves(evaluation: Evaluation) -> Iterator[dict[str, Any]]:
    for tracker in evaluation.trackers:
        for key, curve in evaluation.dataset.curves.items():
            if (shares := tracker.curve(key)) is not None:
                yield {"tracker": tracker.name, "curve": key, "threshold": curve.thresholds, "share": shares}


def _frames(evaluation: Evaluation) -> Iterator[dict[str, Any]]:
    for tracker in evaluation.trackers:
        for target in evaluation.targets:
            for seed, trace in enumerate(evaluation.traces(tracker, target)):
                frames = target.first_frame + trace.row + np.arange(len(trace.boxes))
                yield {
                    "tracker": tracker.name,
                    "target": target.name,
                    "seed": seed,
                    "frame": frames,
                    **dict(zip("xywh", trace.boxes.T, strict=True)),
                    "overlap": trace.overlap,
                    "error": trace.error,
                    "confidence": np.nan if trace.confidence is None else trace.confidence,
                }
