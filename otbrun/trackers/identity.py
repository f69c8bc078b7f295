"""What is known of a tracker's identity before it runs. The rest is what it is seen to open."""

import hashlib
import os
import pickletools
import re
from collections.abc import Iterator
from pathlib import Path

from otbrun.trackers.registry import BUILT_IN
from otbrun.trackers.spec import TrackerSpec, command_words

# What a pickled class has from its process and its place: an id, and the path of its script or cell.
_INCIDENTAL = re.compile(r"[0-9a-f]{32}|(/|[A-Za-z]:\\).*\.py")


def code_of(spec: TrackerSpec) -> str:
    """Return what stands for the tracker's code where that is no file of the user's."""
    if spec.kind == "builtin":
        return revision_of(spec.name)
    if spec.kind == "opencv":
        import cv2

        return f"OpenCV {cv2.__version__}"
    if spec.kind == "pickled":
        arguments = [
            str(argument) for code, argument, _ in pickletools.genops(spec.pickled) if code.name != "FRAME"
        ]
        kept = [argument for argument in arguments if not _INCIDENTAL.fullmatch(argument)]
        return hashlib.sha256(ascii(kept).encode()).hexdigest()
    return ""


def revision_of(name: str) -> str:
    """Return what stands for the code of one of our own trackers; nothing for any other."""
    tracker = BUILT_IN.get(name)
    return f"revision {tracker.parameters().revision}" if tracker and tracker.package else ""


def mentioned_paths(spec: TrackerSpec) -> list[str]:
    """Take each word of the tracker's parameters and command as a path, which need not exist."""
    words = list(_texts(spec.parameters))
    if spec.kind == "trax":
        words += [part for word in command_words(spec.source) for part in (word, word.partition("=")[2])]
    paths = (Path(spec.directory, os.path.expanduser(word)) for word in words if word)  # noqa: PTH111
    return list(dict.fromkeys(map(os.path.normpath, paths)))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
