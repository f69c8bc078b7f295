"""Frames with boxes, a row for each sequence. The frames keep all their pixels, and the boxes are vectors."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from otbrun.errors import InputError
from otbrun.output.figures.canvas import fitted, line_options
from otbrun.output.figures.legend import Legend
from otbrun.output.figures.settings import as_text, save
from otbrun.output.looks import TRUTH, Look
from otbrun.output.scene import Scene, Track
from otbrun.sequences.frames import stream
from otbrun.sequences.images import Frame

MOST_FRAMES = 120
_MOST_COLUMNS = 6
_GAP = 0.025
"""Inches between frames."""
_MOST_PIXELS = 80e6
"""In a PNG, which otherwise holds every frame at its own size."""


def layers(scene: Scene, looks: Mapping[str, Look]) -> list[tuple[Look, Track]]:
    """List what to draw, from the bottom: the truth, the trackers last to first, and the highlighted."""
    tracks = [(look, scene.tracks[name]) for name, look in looks.items()][::-1]
    tracks.sort(key=lambda layer: layer[0].is_highlighted)
    return [(TRUTH, scene.truth), *tracks] if scene.truth else tracks


def save_qualitative(
    scenes: Sequence[Scene],
    frames: Sequence[Sequence[int]],
    looks: Mapping[str, Look],
    path: Path,
    width: float,
) -> None:
    """`frames` are each scene's image numbers; where they are empty, some are spread evenly."""
    spread = max(map(len, frames)) or (_MOST_COLUMNS if len(scenes) == 1 else 4)
    numbers = [_numbers(scene, chosen, spread) for scene, chosen in zip(scenes, frames, strict=True)]
    if sum(map(len, numbers)) > MOST_FRAMES:
        raise InputError(f"expected up to {MOST_FRAMES} frames in one figure; choose with --seq and --frames")
    columns = min(max(map(len, numbers)), _MOST_COLUMNS)
    tile = (width + _GAP) / columns - _GAP
    rows = []
    for scene, chosen in zip(scenes, numbers, strict=True):
        images = list(
            zip(chosen, stream(scene.footage, {n - scene.first_frame for n in chosen}), strict=True)
        )
        rows += [(scene, images[first : first + columns]) for first in range(0, len(images), columns)]
    heights = [tile * images[0][1].shape[0] / images[0][1].shape[1] for _, images in rows]
    figure = _with_legend(scenes[0], looks, width, sum(heights) + _GAP * (len(rows) - 1))
    top = up = figure.get_figheight()
    for (scene, images), height in zip(rows, heights, strict=True):
        for column, (number, image) in enumerate(images):
            place = (column * (tile + _GAP) / width, (top - height) / up, tile / width, height / up)
            caption = f"{scene.name} #{number}" if column == 0 else f"#{number}"
            boxes = [(look, track.box(number - scene.first_frame)) for look, track in layers(scene, looks)]
            _draw_frame(figure, place, image, boxes, caption)
        top -= height + _GAP
    native = max(images[0][1].shape[1] for _, images in rows) / tile
    save(figure, path, dpi=min(max(native, 300), math.sqrt(_MOST_PIXELS / (width * up))))


def legend_band(scene: Scene, looks: Mapping[str, Look], pixels: int) -> Frame:
    """Return the legend alone, so many pixels wide, to go under a video."""
    width = min(pixels / 115, 7)
    figure = _with_legend(scene, looks, width, 0)
    figure.set_dpi((pixels + 0.5) / width)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[:, :pixels, :3]


def _numbers(scene: Scene, chosen: Sequence[int], spread: int) -> list[int]:
    first, last = scene.first_frame, scene.first_frame + scene.frames - 1
    numbers = sorted(set(chosen or np.linspace(first, last, spread + 1)[1:].round().astype(int).tolist()))
    if numbers[0] < first or numbers[-1] > last:
        raise InputError(f"--frames: expected some of {scene.name}'s frames {first} to {last}")
    return numbers


def _with_legend(scene: Scene, looks: Mapping[str, Look], width: float, height: float) -> Figure:
    """Make a figure with so many inches free above its legend."""
    shown = [*looks.values(), *[TRUTH] * bool(scene.truth)]
    legend = Legend(shown, [look.label for look in shown]).as_wide_as(width)
    figure = Figure((width, height + legend.height + _GAP))
    legend.draw(
        figure, (width - legend.width) / 2, legend.height, lambda look, scale: _outline(look, 1.5 * scale)
    )
    return figure


def _outline(look: Look, weight: float = 1) -> dict[str, Any]:
    options = line_options(look, 0.8 * weight)
    casing = withStroke(linewidth=options["linewidth"] + 0.55 * weight, foreground=look.casing, alpha=0.85)
    return {key: options[key] for key in ("color", "linestyle", "linewidth")} | {"path_effects": [casing]}


def _draw_frame(
    figure: Figure, place: tuple[float, float, float, float], image: Frame, boxes: list[Any], caption: str
) -> None:
    axes = figure.add_axes(place)
    axes.set_axis_off()
    height, width = image.shape[:2]
    axes.imshow(image, extent=(0, width, height, 0), aspect="auto", interpolation="none")
    for look, box in boxes:
        if box is not None:
            axes.add_artist(Rectangle(box[:2], *box[2:], fill=False, **_outline(look)))
    size = fitted(caption, 0.85 * rcParams["font.size"], 0.9 * place[2] * figure.get_figwidth())
    axes.annotate(
        as_text(caption), (0, 1), (2, -2), "axes fraction", "offset points", va="top", size=size,
        color="white", bbox={"facecolor": "black", "alpha": 0.6, "pad": 1.2, "linewidth": 0},
    )  # fmt: skip
