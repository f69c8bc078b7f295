"""One self-contained HTML page: leaderboard, curves, heat map, and where each tracker lost each target."""

import base64
import io
import logging
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
import numpy as np
from PIL import Image

from otbrun.cores import forked_map
from otbrun.datasets.target import Target
from otbrun.errors import InputError, some
from otbrun.files import write_text
from otbrun.output.figures import RC
from otbrun.output.overlay import annotated
from otbrun.output.plots import drawings
from otbrun.output.scene import target_scene
from otbrun.output.stamp import STAMP
from otbrun.output.styles import styles_for
from otbrun.output.tables import overall_table, spans_text
from otbrun.scoring.document import document_of
from otbrun.scoring.evaluation import Evaluation, Trace
from otbrun.scoring.losses import LOST_BELOW, SHORTEST_LOSS
from otbrun.sequences.frames import Frame, stream

log = logging.getLogger(__name__)

_TIMELINE_POINTS = 400
_THUMBNAIL_WIDTH, _THUMBNAIL_QUALITY = 240, 65


def write_report(evaluation: Evaluation, path: Path, with_frames: bool, jobs: int) -> None:
    chosen = drawings(evaluation, ["overall", "attributes", "heatmap", "speed"])

    def svg(stem: str) -> str:
        buffer = io.BytesIO()
        with matplotlib.rc_context(RC):
            chosen[stem]().savefig(buffer, format="svg", metadata={"Date": None})
        return _data_url("image/svg+xml", buffer.getvalue())

    figures = dict(zip(chosen, forked_map(svg, list(chosen), jobs), strict=True))
    sections = [_section(evaluation, index, with_frames) for index in range(len(evaluation.targets))]
    if frameless := [section["name"] for section in sections if section["frameless"]]:
        log.info("no frames could be read for %s, so they have timelines only", some(frameless))
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_name("report.html").read_text("utf-8"))
    page = template.render(
        leaderboard=overall_table(document_of([evaluation])),
        stamp=STAMP,
        figures=figures,
        attributes=evaluation.coverage.attributes,
        sections=sections,
        lost_below=LOST_BELOW,
        shortest_loss=SHORTEST_LOSS,
    )
    write_text(path, page)


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _jpeg(image: Frame) -> bytes:
    buffer = io.BytesIO()
    Image.fromarray(image).save(buffer, "JPEG", quality=_THUMBNAIL_QUALITY)
    return buffer.getvalue()


def _section(evaluation: Evaluation, index: int, with_frames: bool) -> dict[str, Any]:
    target = evaluation.targets[index]
    styles = styles_for(tracker.name for tracker in evaluation.trackers)
    lanes: list[dict[str, Any]] = []
    for tracker in evaluation.trackers:
        for trace in evaluation.traces(tracker, target)[:1]:
            losses = tracker.losses[target.name][0]
            lanes.append(
                {
                    "name": tracker.name,
                    "colour": styles[tracker.name].colour,
                    "auc": tracker.per_target("auc")[index],
                    "outline": _outline(trace),
                    "spans": [(first - target.first_frame, last + 1 - first) for first, last in losses.spans],
                    "lost": spans_text(losses.spans),
                    "first_lost": losses.first,
                }
            )
    lost_at = {lane["name"]: lane["first_lost"] for lane in lanes if lane["first_lost"]}
    thumbnails = _thumbnails(evaluation, target, lost_at) if with_frames and lost_at else {}
    return {
        "name": target.name,
        "attributes": [code for code, tagged in evaluation.coverage.tagged.items() if index in tagged],
        "first": target.first_frame,
        "frames": len(target.truth),
        "lanes": lanes,
        "thumbnails": thumbnails,
        "frameless": with_frames and lost_at and not thumbnails,
    }


def _outline(trace: Trace) -> str:
    """Return the points of the area under the overlap, in rows and per cent. A bin keeps its worst frame."""
    overlap = np.fmax(trace.overlap, 0)
    firsts = np.unique(np.linspace(0, len(overlap) - 1, _TIMELINE_POINTS).astype(int))
    heights = (100 - 100 * np.minimum.reduceat(overlap, firsts)).round().astype(int).tolist()
    end = trace.row + len(overlap)
    points = " ".join(f"{x},{y}" for x, y in zip((trace.row + firsts).tolist(), heights, strict=True))
    return f"{trace.row},100 {points} {end},{heights[-1]} {end},100"


def _thumbnails(evaluation: Evaluation, target: Target, lost_at: dict[str, int]) -> dict[str, str]:
    """Picture each tracker at the frame where it lost the target; none if the frames are not there."""
    rows = sorted({frame - target.first_frame for frame in lost_at.values()})
    try:
        scene = target_scene(evaluation, target)
        frames = dict(zip(rows, stream(scene.footage, set(rows)), strict=True))
    except InputError:
        return {}
    truth, *tracks = scene.tracks
    pictures = {}
    for track in (track for track in tracks if track.name in lost_at):
        row = lost_at[track.name] - target.first_frame
        image = annotated(frames[row], row, f"#{lost_at[track.name]}", [truth, track], _THUMBNAIL_WIDTH)
        pictures[track.name] = _data_url("image/jpeg", _jpeg(image))
    return pictures
