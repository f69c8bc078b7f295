"""Put the report together."""

import json
import logging
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from otbrun.cores import forked_map
from otbrun.errors import counted
from otbrun.output.figures.settings import settings
from otbrun.output.guard import recorded
from otbrun.output.looks import note_lookalikes
from otbrun.output.names import shortened
from otbrun.output.report.targets import target_details
from otbrun.output.subject import Subject, legend_title
from otbrun.output.tables.breakdowns import LOST_MEANS
from otbrun.output.tables.overall import name_cell, overall_table
from otbrun.output.tables.table import mark_of
from otbrun.scoring.scores import ALL, Group, TrackerScores

log = logging.getLogger(__name__)

_SCRIPTS = ("state.js", "charts.js", "tables.js", "target.js")


def save_report(subject: Subject, path: Path, with_frames: bool, jobs: int) -> None:
    evaluation, folder = subject.evaluation, Path(__file__).parent
    with settings(subject.style):
        note_lookalikes(subject.looks, has_markers=True)
    details = forked_map(
        lambda target: target_details(subject, target, with_frames), evaluation.targets, jobs
    )
    if problems := [problem for each in details for problem in each["problems"][:1]]:
        log.info("frames are missing for %s, as in: %s", counted(len(problems), "target"), problems[0])
    root = evaluation.collection.data.root.absolute()

    def shareable(messages: list[str]) -> list[str]:
        """Leave out where the data lies on this machine."""
        return [message.replace(str(root), root.name) for message in messages]

    details = [each | {"problems": shareable(each["problems"])} for each in details]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    page = environment.get_template("page.html").render(
        subject=subject,
        coverage=evaluation.coverage,
        notes=shareable(evaluation.collection.notes),
        leaderboard=overall_table(
            [evaluation], subject.style, [tracker.name for tracker in subject.trackers]
        ),
        mark_of=mark_of,
        lost_means=LOST_MEANS,
        overview=_script(_overview(subject)),
        details=map(_script, details),
        css=Markup((folder / "page.css").read_text("utf-8")),
        script=Markup("\n".join((folder / name).read_text("utf-8") for name in _SCRIPTS)),
    )
    with recorded(path) as partial:
        partial.write_bytes(page.encode(errors="replace"))


def _script(data: Any) -> Markup:
    """Write JSON that no name can break out of."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return Markup(text.replace("<", "\\u003c"))


def _overview(subject: Subject) -> dict[str, Any]:
    """All but the targets' timelines and frames. The first group is that of all targets."""
    evaluation, coverage = subject.evaluation, subject.evaluation.coverage
    metrics = list(evaluation.dataset.metrics)
    labels = [name_cell(tracker, subject.style) for tracker in subject.trackers]
    short = shortened(labels)
    return {
        "metrics": [
            {"title": legend_title(m), "scale": subject.style.scale(m), "higher": m.higher_is_better}
            for m in metrics
        ],
        "ranking": metrics.index(subject.ranking),
        "speed": metrics.index(subject.speed) if subject.speed else None,
        "curves": [
            {
                "title": c.title,
                "x": c.x_label,
                "y": c.y_label,
                "end": c.thresholds[-1],
                "metric": metrics.index(m),
            }
            for c, m in subject.curves.items()
        ],
        "groups": [{"code": "All", "name": "All targets", "targets": list(range(len(coverage.names)))}]
        + [
            {"code": code, "name": subject.attribute_name(code), "targets": found}
            for code, found in coverage.tagged.items()
            if found
        ],
        "targets": coverage.names,
        "trackers": [
            _tracker(subject, tracker) | {"label": label, "short": short[label]}
            for tracker, label in zip(subject.trackers, labels, strict=True)
        ],
        "isOrdered": bool(subject.style.order),
    }


def _tracker(subject: Subject, tracker: TrackerScores) -> dict[str, Any]:
    look, coverage = subject.looks[tracker.name], subject.evaluation.coverage
    keys = [metric.key for metric in subject.evaluation.dataset.metrics]
    groups = [ALL, *(coverage.attributes.get(code) for code, found in coverage.tagged.items() if found)]

    def curve(key: str, group: Group | None) -> list[float] | None:
        shares = tracker.curve(key, group) if group else None
        return None if shares is None else shares.round(3).tolist()

    return {
        "colour": look.colour,
        "casing": look.casing,
        "dashes": look.dashes,
        "marker": look.marker,
        "slot": look.slot,
        "isHighlighted": look.is_highlighted,
        "source": "boxes" if tracker.losses else "published" if tracker.published else "curves",
        "byTarget": [_known(tracker.per_target(key).tolist()) for key in keys],
        "byGroup": [_known(tracker.score(key, g) if g else math.nan for g in groups) for key in keys],
        "curves": [[curve(each.key, group) for group in groups] for each in subject.curves],
    }


def _known(values: Iterable[float]) -> list[float | None]:
    return [value if math.isfinite(value) else None for value in values]
