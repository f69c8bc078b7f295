"""What a line above the boxes says: a header that we understand is followed, and any other is refused."""

import re
from dataclasses import dataclass

from otbrun.errors import InputError

UNNAMED_COLUMNS = ["0", "1", "2", "3"]
"""As pandas heads an array."""

_ROLES = {
    "x": "x|x?left|x_?min|min_?x|x_?[01]|x_?tl|tl_?x|top_?left_?x",
    "y": "y|y?top|y_?min|min_?y|y_?[01]|y_?tl|tl_?y|top_?left_?y",
    "w": "w|width",
    "h": "h|height",
    "f": r"(frame|image|img)(_?(id|idx|index|no|nr|num|number))?|index|idx",
    # Another form than ours: corners, a centre, or shares of the frame.
    "o": r"[xy](_\w+|max|br|mid|c|[2-4])|(\w+_|max|br|mid|c)[xy]|right|"
    r"\w*(bottom|cent(er|re)|normali|percent)\w*",
}
_OTHER_FORMS = re.compile(
    r"xyxy|yxyx|x1y1x2y2|cxcywh|xcycwh|xywhn|ltrb|tlbr|corners|corner form|cent(er|re) (and|form)"
)
_BRACKETED_LIST = re.compile(r"[(\[](\w+(?:[, ]+\w+){3,})[)\]]")
_NOISE = re.compile(r"""["']|[ _]?[(\[]?(in )?(?<![a-z])(px|pixels?|1-based|1-indexed)\b[)\]]?""")
_PROSE = re.compile(r"=|(^|\s)(as|of|for|per|the|in|by|on|is|are|from|with|and|each)\s")


@dataclass(frozen=True)
class Columns:
    count: int = 4
    box: tuple[int, ...] = (0, 1, 2, 3)
    frame: int | None = None


def read_header(line: str, first_row: str, place: str) -> Columns | None:
    """Return the columns that a line names, commented or not; None for a title or a remark."""
    line = line[:2000].strip(" ")
    text = _NOISE.sub("", line.lower().strip(" #%")).replace("%", " percent")
    listed = match[1] if (match := _BRACKETED_LIST.search(text)) else text.rpartition(": ")[2].rstrip(",;|\t")
    cells = [cell.strip() for cell in re.split(r"[,;|\t]", listed)]
    is_delimited, is_prose = sum(map(bool, cells)) >= 4, bool(_PROSE.search(listed))
    names = cells if is_delimited else listed.split()
    if names in (UNNAMED_COLUMNS, ["", *UNNAMED_COLUMNS]):
        names[-4:] = "xywh"
    roles, words = "".join(map(_role, names)), "".join(map(_role, re.findall(r"\w+\b(?!=)", text)))
    # Another form may be named only in columns of its own.
    if not _OTHER_FORMS.search(text) and words.count("o") <= (0 if is_prose else roles.count("o")):
        if not is_prose and all(roles.count(role) == 1 for role in "xywh"):
            frame = roles.index("f") if "f" in roles else None if names[0] else 0  # pandas leaves it unnamed.
            return Columns(len(names), tuple(map(roles.index, "xywh")), frame)
        if (is_prose or not is_delimited) and "o" not in words and re.search("x.*?y.*?w.*?h", words[:100]):
            return None
    box_words = len(re.findall("[xywho]", words))
    is_list = len(names) >= 4 and not is_prose and _is_list(line, names, is_delimited, first_row, box_words)
    if is_list or box_words >= 3 or _OTHER_FORMS.search(text):
        raise InputError(
            f"{place}: the header {line[:60]!r} is not understood; "
            "expected the columns x, y, w, h (the top left corner and the size, in pixels)"
        )
    return None


def _is_list(line: str, names: list[str], is_delimited: bool, first_row: str, box_words: int) -> bool:
    """Tell names of columns that we do not know from a title with as many words or commas."""
    is_comment = line.startswith(("#", "%"))
    if all(name.isidentifier() for name in names):
        is_sentence = is_comment or re.match(r"[A-Z].*\s[a-z]", line)
        is_terse = box_words > 1 or max(map(len, names)) <= 4
        return is_delimited or is_terse or (not is_sentence and len(names) == len(first_row.split()))
    return is_delimited and not is_comment and any(map(str.isalpha, line)) and not re.search(r"\d{4}", line)


def _role(name: str) -> str:
    """Return the key in `_ROLES` of a column's name, or a dash."""
    name = re.sub(r"^(b?box|bb|rect|gt|pred)_?", "", re.sub(r"\W+", "_", name).strip("_"))
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, name)), "-")
