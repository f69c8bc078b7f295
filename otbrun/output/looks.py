"""A tracker's colour, dashes and marker follow from its name and the style, never from its rivals."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import matplotlib
from matplotlib.colors import is_color_like, to_hex, to_rgb
from matplotlib.markers import MarkerStyle

from otbrun.errors import InputError, some
from otbrun.output.names import printable, shortened
from otbrun.output.style import Style

log = logging.getLogger(__name__)

HIGHLIGHT = "#e41a1c"
# No red, which is the highlight's, and no black, which on a frame would pass for the truth's casing.
# The three lengths share no factor, so all slots differ.
_COLOURS = (
    "#0072b2", "#e69f00", "#009e73", "#8e44c9", "#8c564b", "#17becf", "#e040c0", "#555555", "#6cc024",
    "#1f2a9c", "#f58fb0", "#9a8f12", "#85aef5", "#8b1a5c", "#1e6420", "#dcc800", "#a0a0a0", "#c49a6c",
    "#2f6f7a",
)  # fmt: skip
_DASHES: dict[str, tuple[float, ...]] = {
    "solid": (),
    "dashed": (4, 1.6),
    "dotted": (1, 1.3),
    "dashdot": (5, 1.3, 1, 1.3),
    "long": (9, 2),
}
_SYMBOLS = {"-": "solid", "--": "dashed", ":": "dotted", "-.": "dashdot"}
_MARKERS = "osD^vP*X<"
_SLOTS = 653
"""A prime below the number of looks, with which the usual rivals get different colours."""
_CROWD = 10
_BUILT_IN = ("tpt", "cvt", "cpt", "apt", "mpt", "tpcf", "tpnet", "csrt", "kcf", "mil")


@dataclass(frozen=True)
class Look:
    label: str
    colour: str
    """As #rrggbb."""
    dashes: tuple[float, ...] = ()
    """The lengths of dashes and gaps, in line widths."""
    marker: str = "none"
    is_highlighted: bool = False
    slot: int = 0

    @property
    def casing(self) -> str:
        """The colour of an edge with which a box shows on any frame."""
        red, green, blue = to_rgb(self.colour)
        return "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 0.45 else "#ffffff"


TRUTH = Look("Ground truth", "#ffffff")


def looks_for(style: Style, names: Sequence[str]) -> dict[str, Look]:
    """Colours come from matplotlib's cycle where a user has changed that."""
    cycle, default = matplotlib.rcParams["axes.prop_cycle"], matplotlib.rcParamsDefault["axes.prop_cycle"]
    colours = _COLOURS if cycle == default else cycle.by_key().get("color", _COLOURS)
    short, looks = shortened(names), {}
    for name in names:
        entry, place = style.entry(name), f"{style.file}, {name}"
        slot = _slot(name) if entry.position is None else entry.position
        is_red = name in style.highlights[:1]
        colour = entry.colour or (HIGHLIGHT if is_red else colours[slot % len(_COLOURS) % len(colours)])
        dashes = entry.dashes or ("solid" if is_red else list(_DASHES)[slot % len(_DASHES)])
        marker = entry.marker or _MARKERS[slot % len(_MARKERS)]
        if not is_color_like(colour):
            raise InputError(f'{place}: unknown colour {colour}; expected one such as navy or "#0072B2"')
        if marker not in MarkerStyle.markers:
            raise InputError(f"{place}: unknown marker {marker}; expected none, or one of {_MARKERS}")
        label = printable(entry.label or short[name])
        looks[name] = Look(
            label, to_hex(colour), _dashes(dashes, place), marker, style.is_highlighted(name), slot
        )
    return looks


def note_lookalikes(looks: Mapping[str, Look], has_markers: bool) -> None:
    """Tell the user of trackers that are hard to tell apart. In a crowd, a marker has to do."""
    groups = defaultdict(list)
    for name, look in looks.items():
        groups[look.colour, look.dashes, has_markers and len(looks) > _CROWD and look.marker].append(name)
    if pairs := [" and ".join(names) for names in groups.values() if len(names) > 1]:
        log.warning("these look alike: %s; list them in a --style file to tell them apart", some(pairs))


def _slot(name: str) -> int:
    """Read a name as a number, so that `run8` and `run9` are neighbours and thus look different."""
    if name in _BUILT_IN:
        return _BUILT_IN.index(name)
    return reduce(lambda slot, letter: (10 * slot + ord(letter)) % _SLOTS, name, 0)


def _dashes(text: str, place: str) -> tuple[float, ...]:
    if (named := _DASHES.get(_SYMBOLS.get(text, text))) is not None:
        return named
    try:
        lengths = tuple(map(float, text.replace(",", " ").split()))
    except ValueError:
        lengths = ()
    if not lengths or len(lengths) % 2 or not all(0.1 <= length <= 100 for length in lengths):
        raise InputError(f"{place}: dashes {text}; expected {', '.join(_DASHES)}, or lengths such as [4, 2]")
    return lengths
