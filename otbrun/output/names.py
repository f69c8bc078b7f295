"""Make users' names fit to show."""

import re
from collections import defaultdict
from collections.abc import Iterable
from unicodedata import normalize

LONGEST = 28


def printable(text: str) -> str:
    r"""Put text on one line, with its accents joined, and without the bytes of a file name that are no UTF-8.

    >>> printable("caf\udce9\nau lait")
    'caf? au lait'
    """
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", normalize("NFC", text.encode(errors="replace").decode()))


def shortened(names: Iterable[str]) -> dict[str, str]:
    """Cut the middle out of long names, but keep the part in which they differ.

    >>> list(shortened(f"{'a' * 40}-{rate}-{'z' * 40}" for rate in (1, 2)).values())
    ['aaaaaa…aaa-1-zzzzzzzzz…zzzzzz', 'aaaaaa…aaa-2-zzzzzzzzz…zzzzzz']
    """
    alike = defaultdict(list)
    for name in names:
        alike[name if len(name) <= LONGEST else f"{name[:13]}…{name[-14:]}"].append(name)
    found: dict[str, str] = {}
    for short, group in alike.items():
        shared = next((at for at, letters in enumerate(zip(*group, strict=False)) if len({*letters}) > 1), 0)
        start = max(shared - 4, 6)
        cuts = [short] if len(group) == 1 else [f"{n[:6]}…{n[start : start + 15]}…{n[-6:]}" for n in group]
        found |= dict(zip(group, cuts if len(set(cuts)) == len(group) else group, strict=True))
    return found
