"""The fast way to read numbers from text: a clean table, once its separators are commas, is a JSON array.

simdjson rounds exactly, as `float` does, and is three to five times as fast as `numpy.loadtxt`.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
import simdjson

from otbrun.boxes import Floats

MAX_MEGABYTES = 100

_NUMERALS = b"0123456789.+-eENnAa"
_ALL_TO_COMMAS = bytes.maketrans(b"\n\t ;", b",,,,")
_NAN = b"-1.2345678901e308"  # JSON has none. With any numeral before or after, this is no number.


def clean_tables(contents: Sequence[bytes]) -> list[Floats]:
    """Parse texts whose lines hold numbers alone and are all laid out alike; of any others, return no table.

    Short texts cost far less together than one by one. In each table, each column is contiguous.
    """
    texts = list(map(_trimmed, contents))
    tables = _parsed(texts)
    if not tables and b" " in texts[0] and b"," not in texts[0]:  # Padded columns, as MATLAB saves them.
        return _parsed([b"\n".join(map(b" ".join, map(bytes.split, text.splitlines()))) for text in texts])
    return tables


def _trimmed(content: bytes) -> bytes:
    text = content.replace(b"\r\n", b"\n").rstrip() if b"\r" in content else content.rstrip()
    if (end := text.find(b"\n")) > 0 and text[end - 1] in b",; \t":  # A separator after every number.
        return text.replace(text[end - 1 : end + 1], b"\n").removesuffix(text[end - 1 : end])
    return text


def _parsed(texts: list[bytes]) -> list[Floats]:
    has_commas = b"," in texts[0]
    filling = _NUMERALS + b" \t" * has_commas  # JSON allows that padding.
    layouts = [text.translate(None, filling) + b"\n" for text in texts]
    line = layouts[0][: layouts[0].index(b"\n") + 1]
    edges = [0, *accumulate(len(layout) // len(line) for layout in layouts)]
    if not all(texts) or line.strip(b",; \t\n") or b"".join(layouts) != line * edges[-1]:
        return []
    text = b"[%b]" % b",".join(texts)
    if has_nan := b"a" in text or b"A" in text:
        text = text.lower().replace(b"nan", _NAN)
    text = text.replace(b"\n", b",") if has_commas else text.translate(_ALL_TO_COMMAS)
    try:
        numbers = np.frombuffer(simdjson.Parser().parse(text).as_buffer(of_type="d"))  # type: ignore[union-attr]
    except ValueError, RuntimeError:
        return []
    if has_nan:
        numbers[numbers == float(_NAN)] = np.nan
    table = np.asfortranarray(numbers.reshape(edges[-1], -1))
    return [table[start:stop] for start, stop in pairwise(edges)]
