"""What an author chooses once for a whole paper: labels, highlights, order, looks and the form of numbers."""

import logging
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from otbrun.errors import InputError, some, suggestion
from otbrun.metrics.definitions import Metric

log = logging.getLogger(__name__)

THE_REST = "..."
"""In an order, the trackers that it does not name."""
NOTHING = "-"


@dataclass(frozen=True)
class Entry:
    """One tracker in a style file. What is empty was not chosen."""

    label: str = ""
    latex: str = ""
    colour: str = ""
    dashes: str = ""
    marker: str = ""
    position: int | None = None
    """Its place in the file."""


@dataclass(frozen=True)
class Style:
    entries: dict[str, Entry] = field(default_factory=dict)
    """By the tracker's name in lower case."""
    highlights: Sequence[str] = ()
    order: Sequence[str] = ()
    percent: bool = False
    column_width: float = 3.25
    page_width: float = 6.875
    """In inches; these are CVPR's."""
    sheets: Sequence[str] = ()
    """matplotlib's style sheets, by name or path."""
    rc: dict[Any, Any] = field(default_factory=dict)
    file: Path | None = None

    def entry(self, name: str) -> Entry:
        return self.entries.get(name.casefold(), Entry())

    def label(self, name: str) -> str:
        return self.entry(name).label or name

    def is_highlighted(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.highlights)

    def ordered(self, names: Iterable[str]) -> list[str]:
        """Put names in the chosen order. Those that it leaves out keep theirs.

        >>> Style(order=["c", THE_REST, "A"]).ordered("abcd")
        ['c', 'b', 'd', 'a']
        """
        places = {name.casefold(): place for place, name in enumerate(self.order)}
        rest = places.get(THE_REST, len(self.order))
        return sorted(names, key=lambda name: places.get(name.casefold(), rest))

    def scale(self, metric: Metric) -> tuple[int, int]:
        """Return the factor and the decimals with which a metric is written."""
        return (1, 1) if not metric.is_fraction else (100, 1) if self.percent else (1, 3)

    def number(self, metric: Metric, value: float | None, sign: str = "") -> str:
        factor, decimals = self.scale(metric)
        return (
            NOTHING if value is None or not math.isfinite(value) else f"{value * factor:{sign}.{decimals}f}"
        )


def chosen_style(
    trackers: Sequence[str],
    file: Path | None = None,
    labels: Mapping[str, str] | Sequence[str] = (),
    highlights: Sequence[str] = (),
    percent: bool | None = None,
    order: Sequence[str] = (),
    are_some: bool = False,
) -> Style:
    """Lay a command's options over its style file.

    An option must name one of `trackers`, unless those `are_some` that were picked from more. A file serves
    several commands, so it may name others.
    """
    style = Style()
    if file:
        from otbrun.output.style_file import read_style

        style = read_style(file)
    texts = _by_tracker(labels, trackers)
    known = {THE_REST, *map(str.casefold, trackers)}
    for name in (*texts, *highlights, *order):
        if name.casefold() not in known:
            problem = f"no tracker {name}{suggestion(name, trackers)}; there are {some(trackers)}"
            if not are_some:
                raise InputError(problem)
            log.warning("%s", problem)
    _note_misspellings(style, trackers, known.__contains__)
    entries = {
        name.casefold(): replace(style.entry(name), label=text, latex="") for name, text in texts.items()
    }
    style = replace(
        style,
        entries=style.entries | entries,
        highlights=highlights or style.highlights,
        order=order or style.order,
        percent=style.percent if percent is None else percent,
    )
    if twice := [label for label, count in Counter(map(style.label, trackers)).items() if count > 1]:
        which = some(name for name in trackers if style.label(name) == twice[0])
        raise InputError(
            f"several trackers would be shown as {twice[0]} ({which}); expected a label for each"
        )
    return style


def _by_tracker(labels: Mapping[str, str] | Sequence[str], trackers: Sequence[str]) -> dict[str, str]:
    """A name may hold an equals sign too, so the longest name that fits is taken."""
    pairs: list[tuple[Any, Any]] = []
    if isinstance(labels, Mapping):
        pairs += labels.items()
    else:
        for given in map(
            str, labels if isinstance(labels, list | tuple) else [labels] * (labels is not None)
        ):
            fitting = [len(name) for name in trackers if given.casefold().startswith(f"{name.casefold()}=")]
            end = max(fitting, default=len(given.partition("=")[0]))
            pairs.append((given[:end].strip(), given[end + 1 :].strip()))
    for name, text in pairs:
        if not (isinstance(name, str) and isinstance(text, str) and name and text):
            raise InputError(f"--label {name}: expected NAME=TEXT")
    return dict(pairs)


def _note_misspellings(style: Style, trackers: Sequence[str], is_known: Callable[[str], bool]) -> None:
    unstyled = [name for name in trackers if name.casefold() not in style.entries]
    for name in dict.fromkeys([*style.entries, *style.highlights]):
        if not is_known(name.casefold()) and (hint := suggestion(name, unstyled)):
            log.warning("%s: no tracker %s here%s", style.file, name, hint)
