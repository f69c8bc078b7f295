"""The names of the sets, protocols and attributes, and the many spellings of a target's name."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from otbrun.errors import InputError

SETS = {"otb2013": "OTB-2013", "tb50": "TB-50", "tb100": "TB-100"}
PROTOCOLS = ("ope", "tre", "sre")
ATTRIBUTES = {
    "IV": "illumination variation",
    "SV": "scale variation",
    "OCC": "occlusion",
    "DEF": "deformation",
    "MB": "motion blur",
    "FM": "fast motion",
    "IPR": "in-plane rotation",
    "OPR": "out-of-plane rotation",
    "OV": "out of view",
    "BC": "background clutter",
    "LR": "low resolution",
}

_SET_ALIASES = {"otb50": "otb2013", "otb100": "tb100", "otb2015": "tb100"}
_TARGET_ALIASES = {"human4": "human42", "jogging": "jogging1", "skating2": "skating21"}
_PUNCTUATION = str.maketrans("", "", "-._() ")


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """Drop the case and punctuation in which spellings differ.

    >>> plain("Jogging(2)"), plain("jogging-2")
    ('jogging2', 'jogging2')
    """
    return unicodedata.normalize("NFC", name).casefold().translate(_PUNCTUATION)


def set_named(name: str) -> str:
    """Return the key in `SETS` that a user's spelling means."""
    key = _SET_ALIASES.get(plain(name), plain(name))
    if key not in SETS:
        raise InputError(f"unknown set {name}: expected {', '.join(SETS)} or otb50")
    return key


def protocol_named(name: str) -> str:
    """Return the entry of `PROTOCOLS` that a user's spelling means."""
    if name.lower() not in PROTOCOLS:
        raise InputError(f"unknown protocol {name}: expected {', '.join(PROTOCOLS)}")
    return name.lower()


class Spellings:
    """Finds which of some target names a spelling means. An exact spelling wins."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = dict.fromkeys(names)
        self._loose = {plain(name): name for name in self._exact}

    def resolve(self, spelling: str) -> str | None:
        if spelling in self._exact:
            return spelling
        key = plain(spelling)
        return self._loose.get(key) or self._loose.get(_TARGET_ALIASES.get(key, key))
