"""The errors that users are meant to see."""

from __future__ import annotations  # Workers import this under Python 3.8.

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad usage or input. The message is one line that names the place and what was expected."""


class MissingResultError(InputError):
    """A result that a score needs is absent, or its run failed."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return the end of a message that offers the known word nearest to a misspelt one, if any is near."""
    spellings = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), spellings, n=1)
    return f" (did you mean {spellings[close[0]]}?)" if close else ""


def some(names: Iterable[str], limit: int = 6) -> str:
    """List names briefly.

    >>> some("abcd", limit=2)
    'a, b and 2 more'
    """
    listed = list(names)
    rest = f" and {len(listed) - limit} more" if len(listed) > limit else ""
    return ", ".join(listed[:limit]) + rest


def counted(number: int, noun: str) -> str:
    """Join a number and its noun.

    >>> counted(1, "run"), counted(2, "run")
    ('1 run', '2 runs')
    """
    return f"{number} {noun}{'' if number == 1 else 's'}"
