"""The names of the protocols, and the form in which spellings of a name agree."""

import unicodedata
from functools import lru_cache

PROTOCOLS = ("ope", "tre", "sre")

_PUNCTUATION = str.maketrans("", "", "-._() ")


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """Drop the case and punctuation in which spellings differ.

    >>> plain("Kite(2)"), plain("kite-2")
    ('kite2', 'kite2')
    """
    return unicodedata.normalize("NFC", name).casefold().translate(_PUNCTUATION)
