"""What `render` writes: a video of one sequence, or a figure of chosen frames."""

from collections.abc import Sequence
from pathlib import Path

from otbrun.errors import InputError
from otbrun.output.figures.qualitative import save_qualitative
from otbrun.output.figures.settings import SAVING, settings, with_fonts_for
from otbrun.output.guard import refuse_to_replace
from otbrun.output.looks import looks_for, note_lookalikes
from otbrun.output.scene import Scene
from otbrun.output.style import Style


def save_scenes(
    scenes: Sequence[Scene],
    frames: Sequence[Sequence[int]],
    style: Style,
    out: Path | None,
    is_column: bool,
    force: bool,
) -> Path:
    """The ending of `out` says what to write. Without it, one whole sequence becomes a video."""
    is_film = len(scenes) == 1 and not frames[0]
    name = f"{scenes[0].name}-boxes.{'mp4' if is_film else 'png'}" if len(scenes) == 1 else "qualitative.pdf"
    path = out / name if out and out.is_dir() else out or Path(name)
    form = path.suffix[1:].lower()
    if form not in SAVING and not (form == "mp4" and is_film):
        raise InputError(f"{path}: expected .png, .pdf or .svg, or .mp4 for one target without --frames")
    refuse_to_replace([path], force)
    if path.exists() and any(path.samefile(file) for scene in scenes for file in scene.footage.files()):
        raise InputError(f"{path}: this is the footage itself; choose another --out")
    listed = sorted(scenes[0].tracks, key=lambda name: (not style.is_highlighted(name), name))
    names = style.ordered(listed)
    texts = [*map(style.label, names), *(scene.name for scene in scenes)]
    with settings(with_fonts_for(style, texts), is_small=True):
        looks = looks_for(style, names)
        note_lookalikes(looks, has_markers=False)
        if form == "mp4":
            from otbrun.output.video import save_video

            save_video(scenes[0], looks, path)
        else:
            save_qualitative(
                scenes, frames, looks, path, style.column_width if is_column else style.page_width
            )
    return path
