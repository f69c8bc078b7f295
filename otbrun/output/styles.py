"""One look for each tracker, the same in every figure. Dashes and markers tell them apart in gray."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

_COLOURS = (
    "#D55E00", "#0072B2", "#009E73", "#882255", "#E69F00", "#332288",
    "#56B4E9", "#CC79A7", "#777777", "#999933", "#000000",
)  # fmt: skip
_DASHES = ((), (5, 2), (1, 1.5), (6, 1.5, 1, 1.5))
_MARKERS = "osD^vP*X<"
# The trackers that ship with otbrun keep their look from one command to the next.
_RESERVED = ("tpt", "cvt", "cpt", "apt", "mpt", "csrt", "kcf", "mil", "tpcf")


@dataclass(frozen=True)
class Style:
    colour: str
    dashes: tuple[float, ...]
    marker: str
    slot: int


def styles_for(names: Iterable[str]) -> dict[str, Style]:
    """Give each name a style. The cycles' lengths share no factor, so 396 trackers all differ."""
    slots = {name: _RESERVED.index(name) if name in _RESERVED else None for name in sorted(names)}
    free = (slot for slot in count() if slot not in set(slots.values()))
    taken = {name: next(free) if slot is None else slot for name, slot in slots.items()}
    return {
        name: Style(
            _COLOURS[slot % len(_COLOURS)], _DASHES[slot % len(_DASHES)], _MARKERS[slot % len(_MARKERS)], slot
        )
        for name, slot in taken.items()
    }
