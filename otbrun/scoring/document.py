"""An evaluation as JSON: what `eval --format json` prints, and `--baseline` reads. See docs/scoring.md."""

import math
from collections.abc import Sequence
from typing import Any

from otbrun.scoring.evaluation import Evaluation
from otbrun.scoring.losses import Losses
from otbrun.scoring.scores import ALL, Group, TrackerScores

type Document = dict[str, Any]


def document_of(evaluations: Sequence[Evaluation]) -> Document:
    """One data set's document, or a list of them under `datasets`."""
    documents = [_document(evaluation) for evaluation in evaluations]
    return documents[0] if len(documents) == 1 else {"datasets": documents}


def _document(evaluation: Evaluation) -> Document:
    coverage = evaluation.coverage
    return {
        "dataset": coverage.dataset_key,
        "coverage": coverage.label,
        "protocol": coverage.protocol,
        "attribute_list": coverage.attribute_year,
        "frames_without_target": sum(int((~target.visible).sum()) for target in evaluation.targets),
        "leader": evaluation.trackers[0].name,
        "trackers": {tracker.name: _entry(evaluation, tracker) for tracker in evaluation.trackers},
        "notes": evaluation.collection.notes,
    }


def _entry(evaluation: Evaluation, tracker: TrackerScores) -> Document:
    keys, usual = list(tracker.values), evaluation.dataset.usual

    def summary(targets: Group) -> Document:
        scores = {key: _known(tracker.score(key, targets)) for key in keys}
        return scores | {f"{key}_sd": _known(tracker.spread(key, targets)) for key in usual}

    entry = summary(ALL)
    for key in usual:
        standing = evaluation.standing(tracker, key)
        entry[f"{key}_interval"] = standing.interval
        entry[f"{key}_difference"] = standing.difference
        entry[f"{key}_difference_interval"] = standing.difference_interval
    columns = {key: tracker.per_target(key) for key in keys}
    columns |= {f"{key}_sd": tracker.per_target_spread(key) for key in usual}
    rows = zip(*(map(_known, column.tolist()) for column in columns.values()), strict=True)
    return entry | {
        "seeds": tracker.seeds,
        "published": tracker.published,
        "parameters": tracker.parameters,
        "notes": tracker.notes + tracker.outdated,
        "attributes": {
            code: summary(tagged) | {"targets": len(tagged)}
            for code, tagged in evaluation.coverage.attributes.items()
        },
        "targets": {
            name: dict(zip(columns, row, strict=True)) | _loss_fields(tracker.losses.get(name))
            for name, row in zip(evaluation.coverage.names, rows, strict=True)
        },
    }


def _loss_fields(seeds: list[Losses] | None) -> Document:
    if not seeds:
        return {}
    first = seeds[0]
    lost = sum(bool(losses.spans) for losses in seeds)
    return {
        "first_lost": first.first,
        "lost_spans": first.spans,
        "recoveries": first.recoveries,
        "seeds_lost": lost,
    }


def _known(value: float) -> float | None:
    return value if math.isfinite(value) else None
