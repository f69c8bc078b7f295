"""Find the images or the video that a target's ground truth describes, without decoding them."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from otbrun.errors import InputError, some
from otbrun.files import listing
from otbrun.sequences.target import Target

_IMAGE = re.compile(r"(.*?)(\d+)(\D*)\.(?:jpe?g|png|bmp|tiff?|webp|p[gp]m)", re.IGNORECASE)
_IMAGE_FOLDERS = {"img", "imgs", "images", "frames", "color"}
_VIDEO_SUFFIXES = {".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".wmv"}


@dataclass(frozen=True)
class Images:
    """One file a frame."""

    folder: Path
    names: tuple[str, ...]

    def starting_at(self, row: int) -> "Images":
        return replace(self, names=self.names[row:])

    @property
    def length(self) -> int:
        return len(self.names)

    @property
    def first_file(self) -> Path:
        return self.folder / self.names[0]


@dataclass(frozen=True)
class Video:
    """A video with a frame for each row of ground truth; without ground truth, of any length."""

    first_file: Path
    rows: int | None = None
    official_first: int | None = None
    """For an OTB target, where the rows begin if the video holds the unlabelled frames too."""
    start: int = 0

    def starting_at(self, row: int) -> "Video":
        return replace(self, start=self.start + row)

    @property
    def length(self) -> int | None:
        return None if self.rows is None else self.rows - self.start


Footage = Images | Video


def find_footage(target: Target) -> Footage:
    """Return one frame for each row of the target's ground truth."""
    files, subfolders = listing(target.folder)
    for folder in subfolders:
        if folder.name.lower() in _IMAGE_FOLDERS and (numbered := _numbered(listing(folder)[0])):
            return _images(target, folder, numbered)
    numbered = _numbered(files)
    videos = [file for file in files if file.suffix.lower() in _VIDEO_SUFFIXES]
    if numbered and (not videos or len(numbered) >= len(target.truth)):
        return _images(target, target.folder, numbered)
    if len(videos) != 1:
        found = f"several videos ({some(video.name for video in videos)})" if videos else "no frames"
        raise InputError(
            f"{target.folder}: {found}; expected {len(target.truth)} images in img/ or one video"
        )
    official_first = target.first_frame if target.entry else None
    return Video(videos[0].absolute(), len(target.truth), official_first)


def fingerprint(footage: Footage) -> str:
    """Tell one copy of a sequence from another, such as a re-encoded one, by the head of its first file."""
    with footage.first_file.open("rb") as file:
        return hashlib.sha256(file.read(1 << 22)).hexdigest()


def _numbered(files: list[Path]) -> dict[int, str]:
    """Return the largest series of images that differ only in their number, so that strays drop out."""
    series: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for file in files:
        if match := _IMAGE.fullmatch(file.name):
            series[match[1].lower(), match[3].lower()].setdefault(int(match[2]), file.name)
    return max(series.values(), key=len, default={})


def _images(target: Target, folder: Path, numbered: dict[int, str]) -> Images:
    rows, numbers = len(target.truth), sorted(numbered)
    if target.entry and numbers != list(range(rows)):
        numbers = list(range(target.first_frame, target.first_frame + rows))
        if missing := [number for number in numbers if number not in numbered]:
            raise InputError(
                f"{folder}: {rows - len(missing)} of the {rows} frames that {target.truth_file.name} "
                f"describes; image {missing[0]} is the first that is missing"
            )
    elif len(numbers) != rows:
        raise InputError(f"{folder}: {len(numbers)} images, but {target.truth_file.name} has {rows} rows")
    return Images(folder.absolute(), tuple(numbered[number] for number in numbers))
