"""The fast way to read numbers from text: a clean table, once its separators are commas, is a JSON array.

simdjson rounds exactly, as `float` does, and is three to five times as fast as `numpy.loadtxt`.
"""

import numpy as np
import simdjson

from otbrun.boxes import Floats

MAX_MEGABYTES = 100

_NUMERALS = b"0123456789.+-eENnAa"
_ALL_TO_COMMAS = bytes.maketrans(b"\n\t ;", b",,,,")
_NAN = b"-1.2345678901e308"  # JSON has none. With any numeral before or after, this is no number.


def clean_table(content: bytes) -> Floats | None:
    """Parse lines that hold numbers alone and are all laid out alike; return None for any other text."""
    text = content.replace(b"\r\n", b"\n").rstrip() if b"\r" in content else content.rstrip()
    if (end := text.find(b"\n")) > 0 and text[end - 1] in b",; \t":  # A separator after every number.
        text = text.replace(text[end - 1 : end + 1], b"\n").removesuffix(text[end - 1 : end])
    table = _parsed(text)
    if table is None and b" " in text and b"," not in text:  # Padded columns, as MATLAB saves them.
        return _parsed(b"\n".join(map(b" ".join, map(bytes.split, text.splitlines()))))
    return table


def _parsed(text: bytes) -> Floats | None:
    has_commas = b"," in text
    layout = text.translate(None, _NUMERALS + b" \t" * has_commas) + b"\n"  # JSON allows that padding.
    line = layout[: layout.index(b"\n") + 1]
    lines = len(layout) // len(line)
    if not text or line.strip(b",; \t\n") or layout != line * lines:
        return None
    if has_nan := b"a" in text or b"A" in text:
        text = text.lower().replace(b"nan", _NAN)
    text = text.replace(b"\n", b",") if has_commas else text.translate(_ALL_TO_COMMAS)
    try:
        table = np.frombuffer(simdjson.Parser().parse(b"[%b]" % text).as_buffer(of_type="d"))  # type: ignore[union-attr]
    except (ValueError, RuntimeError):
        return None
    if has_nan:
        table[table == float(_NAN)] = np.nan
    return table.reshape(lines, -1)
