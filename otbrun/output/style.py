"""What an author chooses once for a whole paper: labels, highlights, order, looks and the form of numbers."""

import logging
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from otbrun.errors import InputError, some, suggestion
from otbrun.metrics.definitions import Metric
from otbrun.output.names import printable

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
        return self.entries.get(name, Entry())

    def label(self, name: str) -> str:
        return self.entry(name).label or name

    def is_highlighted(self, name: str) -> bool:
        return name in self.highlights

    def ordered(self, names: Iterable[str]) -> list[str]:
        """Put names in the chosen order. Those that it leaves out keep theirs.

        >>> Style(order=["c", THE_REST, "a"]).ordered("abcd")
        ['c', 'b', 'd', 'a']
        """
        places = {name: place for place, name in enumerate(self.order)}
        rest = places.get(THE_REST, len(self.order))
        return sorted(names, key=lambda name: places.get(name, rest))

    @property
    def notes(self) -> list[str]:
        """What a table says of the form of its numbers."""
        return ["Scores are in per cent."] if self.percent else []

    def scale(self, metric: Metric) -> tuple[int, int]:
        """Return the factor and the decimals with which a metric is written."""
        return (1, 1) if not metric.is_fraction else (100, 1) if self.percent else (1, 3)

    def number(self, metric: Metric, value: float | None, sign: str = "") -> str:
        factor, decimals = self.scale(metric)
        if value is None or not math.isfinite(value):
            return NOTHING
        return f"{value * factor:{sign}.{decimals}f}"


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
    for name in (*texts, *highlights, *order):
        if _meant(name, trackers) not in (*trackers, THE_REST):
            problem = f"no tracker {name}{suggestion(name, trackers)}; there are {some(trackers)}"
            if not are_some:
                raise InputError(problem)
            log.warning("%s", problem)
    entries = _by_meant(style.entries, trackers)
    for name in {*entries, *(_meant(name, trackers) for name in style.highlights)}.difference(trackers):
        if hint := suggestion(name, set(trackers).difference(entries)):
            log.warning("%s: no tracker %s here%s", file, name, hint)
    for name, text in _by_meant(texts, trackers).items():
        entries[name] = replace(entries.get(name, Entry()), label=text, latex="")
    style = replace(
        style,
        entries=entries,
        highlights=[_meant(name, trackers) for name in highlights or style.highlights],
        order=[_meant(name, trackers) for name in order or style.order],
        percent=style.percent if percent is None else percent,
    )
    if twice := [label for label, count in Counter(map(style.label, trackers)).items() if count > 1]:
        which = some(name for name in trackers if style.label(name) == twice[0])
        raise InputError(
            f"several trackers would be shown as {twice[0]} ({which}); expected a label for each"
        )
    return style


def _meant(name: str, trackers: Sequence[str]) -> str:
    """Letter case matters only where it has to, as between `kcf` and `KCF`."""
    alike = (tracker for tracker in trackers if _folded(tracker) == _folded(name))
    return name if name in trackers else next(alike, name)


def _by_meant[Value](given: Mapping[str, Value], trackers: Sequence[str]) -> dict[str, Value]:
    """An exact name wins over one in another case."""
    return {_meant(name, trackers): given[name] for name in sorted(given, key=trackers.__contains__)}


def _folded(name: str) -> str:
    return printable(name).casefold()


def _by_tracker(labels: Mapping[str, str] | Sequence[str], trackers: Sequence[str]) -> dict[str, str]:
    """A name may hold an equals sign too, so the longest name that fits is taken."""
    texts = dict(labels) if isinstance(labels, Mapping) else {}
    for given in () if isinstance(labels, Mapping) else labels:
        signs = [at for at, letter in enumerate(given) if letter == "="] or [len(given)]
        end = max((at for at in signs if _meant(given[:at], trackers) in trackers), default=signs[0])
        texts[given[:end].strip()] = given[end + 1 :].strip()
    for name, text in texts.items():
        if not (isinstance(name, str) and isinstance(text, str) and name and text):
            raise InputError(f"--label {name}: expected NAME=TEXT")
    return texts
