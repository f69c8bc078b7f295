"""Find the images or the video of a sequence, without decoding them."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from otbrun.archives import member_names
from otbrun.errors import InputError, counted, some
from otbrun.files import NOT_THE_USERS, STAMP, folder_name

_IMAGE = re.compile(r"(.*?)(\d{1,30})([^\d/]*)\.(jpe?g|png|bmp|tiff?|webp|p[gp]m)")
_IMAGE_FOLDERS = {"img", "imgs", "images", "frames", "color"}
_VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".wmv")

_Series = dict[int, str]
"""The names of images that differ only in their number, by that number."""


@dataclass(frozen=True)
class Images:
    """One file a frame, in a folder or a zip."""

    folder: Path
    names: tuple[str, ...]
    as_stored: bool = False
    """Whether the boxes ignore EXIF rotation, as those of the benchmarks do."""
    is_zipped: bool = False

    def starting_at(self, row: int) -> Images:
        return replace(self, names=self.names[row:])

    @property
    def length(self) -> int:
        return len(self.names)

    def files(self) -> list[str]:
        """Return the paths of the files that hold the frames."""
        prefix = f"{self.folder}{os.sep}"
        return [str(self.folder)] if self.is_zipped else [prefix + name for name in self.names]


@dataclass(frozen=True)
class Video:
    """A video with a frame for each row of ground truth; without ground truth, of any length."""

    file: Path
    rows: int | None = None
    first: int | None = None
    """The frame of row 1, if the video holds a benchmark's unlabelled frames too."""
    start: int = 0

    def starting_at(self, row: int) -> Video:
        return replace(self, start=self.start + row)

    @property
    def length(self) -> int | None:
        return None if self.rows is None else self.rows - self.start

    def files(self) -> list[str]:
        """Return the paths of the files that hold the frames."""
        return [str(self.file)]


type Footage = Images | Video


def find_footage(
    folder: Path, rows: int | None, *, first: int | None = None, as_stored: bool = False
) -> Footage:
    """Return `rows` frames from a folder or a zip, or all that are there.

    `first` is the number of row 1's image where a data set fixes it; other images may then lie beside.
    """
    folder = folder.absolute()
    wanted = "numbered images" if rows is None else counted(rows, "numbered image")
    if is_zipped := folder.is_file():
        names = member_names(folder)
    elif folder.is_dir():
        names = os.listdir(folder)  # noqa: PTH208
    else:
        raise InputError(f"{folder}: not found; expected {wanted} or one video there")
    found = _series(names)
    others = [] if is_zipped else sorted(set(names).difference(*(series.values() for series in found)))
    inner = {
        name: series
        for name in others
        if name.lower() in _IMAGE_FOLDERS and (folder / name).is_dir()
        if (series := _series(os.listdir(folder / name)))  # noqa: PTH208
    }
    if len(inner) > 1 and "img" not in inner:
        raise InputError(f"{folder}: several folders of images ({some(inner)}); expected the frames in img/")
    if inner:
        name = "img" if "img" in inner else min(inner)
        return Images(folder / name, _frames(folder / name, inner[name], rows, first), as_stored)
    videos = [name for name in others if _is_footage(folder, name)]
    if found and (not videos or (rows and len(found[0]) >= rows)):
        return Images(folder, _frames(folder, found, rows, first), as_stored, is_zipped)
    if len(videos) != 1:
        problem = f"several videos ({some(videos)})" if videos else "no frames"
        raise InputError(f"{folder}: {problem}; expected {wanted} or one video")
    return Video(folder / videos[0], rows, first)


def find_clip(path: Path) -> tuple[str, Footage]:
    """Return the name and the footage of a user's own video or folder of frames."""
    if path.is_dir():
        return folder_name(path), find_footage(path, None)
    if not path.is_file():
        raise InputError(f"{path}: no such file; expected a video or a folder of frames")
    return path.stem, Video(path.absolute())


def _is_footage(folder: Path, name: str) -> bool:
    """Tell a user's video from other files, and from one that `render` stamped at its end."""
    if name.startswith(NOT_THE_USERS) or not name.lower().endswith(_VIDEO_SUFFIXES):
        return False
    with (folder / name).open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 4096, 0))
        return STAMP.encode() not in file.read()


@lru_cache(1 << 16)  # The folders of a data set repeat the same names.
def _parsed(name: str) -> tuple[tuple[str, str, str], int] | None:
    """Return what an image's name shares with its series, and its number."""
    match = _IMAGE.fullmatch(name.lower())
    if not match or any(part.startswith(NOT_THE_USERS) for part in name.split("/")):
        return None
    return (match[1], match[3], match[4]), int(match[2])


def _series(names: Iterable[str]) -> list[_Series]:
    """Group the numbered images, the longest series first."""
    groups: dict[tuple[str, ...], _Series] = defaultdict(dict)
    for name in sorted(names):
        if parsed := _parsed(name):
            form, number = parsed
            if groups[form].setdefault(number, name) is not name:  # 1.jpg beside 001.jpg
                groups[*form, "again"][number] = name
    joined: dict[tuple[str, ...], _Series] = {}
    for key, series in sorted(groups.items(), key=lambda group: -len(group[1])):
        # A series may change its file type on the way, but has no number twice.
        longer = joined.setdefault(key[:2], series)
        if longer is not series and longer.keys().isdisjoint(series):
            longer.update(series)
        elif longer is not series:
            joined[key] = series
    return sorted(joined.values(), key=len, reverse=True)


def _frames(folder: Path, found: list[_Series], rows: int | None, first: int | None) -> tuple[str, ...]:
    """Name the frames. A series under half as long as theirs is taken for stray files."""
    series = found[0]
    if rivals := [other for other in found[1:] if 2 * len(other) > len(series)]:
        examples = some(other[min(other)] for other in [series, *rivals])
        raise InputError(f"{folder}: several series of images ({examples}); expected the frames alone")
    numbers = sorted(series)
    is_renumbered = numbers[0] == 0 and numbers[-1] + 1 == len(numbers) == rows
    if first is not None and not is_renumbered:
        numbers = list(range(first, first + (rows or len(numbers) - sum(n < first for n in numbers) or 1)))
        if missing := [number for number in numbers if number not in series]:
            raise InputError(
                f"{folder}: {len(numbers) - len(missing)} of the {len(numbers)} frames are here; "
                f"image {missing[0]} is the first that is missing"
            )
    elif rows not in (None, len(numbers)):
        raise InputError(f"{folder}: {len(numbers)} images, but the ground truth has {rows} rows")
    return tuple(map(series.__getitem__, numbers))
