"""One look for each tracker, the same in every figure. Dashes and markers tell them apart in gray."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

_COLOURS = (
    "#D55E00", "#0072B2", "#009E73", "#882255", "#E69F00", "#332288",
    "#56B4E9", "#CC79A7", "#777777", "#999933", "#000000",
)  # fmt: skip
# Brighter kin of those, in the same order, that show on photographs.
_ON_FRAMES = (
    "#FF4020", "#2090FF", "#20E070", "#FF20A0", "#FFC000", "#9070FF",
    "#60F0FF", "#FFA8D8", "#A8A8A8", "#D0FF30", "#000000",
)  # fmt: skip
_DASHES = ((), (5, 2), (1, 1.5), (6, 1.5, 1, 1.5))
_MARKERS = "osD^vP*X<"
# The trackers that ship with otbrun keep their look from one command to the next.
_RESERVED = ("tpt", "cvt", "cpt", "apt", "mpt", "csrt", "kcf", "mil", "tpcf")


@dataclass(frozen=True)
class Style:
    """The cycles' lengths share no factor, so 396 slots all differ."""

    slot: int

    @property
    def colour(self) -> str:
        return _COLOURS[self.slot % len(_COLOURS)]

    @property
    def colour_on_frames(self) -> str:
        return _ON_FRAMES[self.slot % len(_ON_FRAMES)]

    @property
    def dashes(self) -> tuple[float, ...]:
        return _DASHES[self.slot % len(_DASHES)]

    @property
    def marker(self) -> str:
        return _MARKERS[self.slot % len(_MARKERS)]


def styles_for(names: Iterable[str]) -> dict[str, Style]:
    reserved = {name: _RESERVED.index(name) if name in _RESERVED else None for name in sorted(names)}
    free = (slot for slot in count() if slot not in reserved.values())
    return {name: Style(next(free) if slot is None else slot) for name, slot in reserved.items()}
