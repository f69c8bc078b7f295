"""Tell whether files have changed: at a glance by their stamp, and for certain by their digest."""

from __future__ import annotations

import ast
import hashlib
import os
import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

_STATUS = struct.Struct("<qqqQ").pack
_BLOCK = 1 << 20


def stamp(paths: Iterable[str]) -> str:
    """Sum up what the file system knows of some files; empty if one is missing.

    No program can set the time of a file's last change, so equal stamps mean equal contents. A copy has
    another stamp.
    """
    try:
        statuses = [
            _STATUS(s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino % 2**64) for s in map(os.stat, paths)
        ]
    except (OSError, ValueError):
        return ""
    return hashlib.sha256(b"".join(statuses)).hexdigest()[:20]


def digest(paths: Iterable[str]) -> str:
    """Return the SHA-256 of some files' bytes, one after another."""
    hashed = hashlib.sha256()
    for path in paths:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            while block := file.read(_BLOCK):
                hashed.update(block)
    return hashed.hexdigest()


@lru_cache(maxsize=1 << 16)
def digest_at(path: str, stamped: str) -> str:
    """Return the digest of a file as it was when it was stamped; empty if it is no longer so.

    Of Python, only the code counts, and no comment, docstring or layout.
    """
    try:
        found = (path.endswith(".py") and _code_digest(Path(path).read_bytes())) or digest([path])
    except OSError:
        return ""
    return found if stamp([path]) == stamped else ""


def _code_digest(source: bytes) -> str:
    try:
        return hashlib.sha256(" ".join(_words(ast.parse(source))).encode()).hexdigest()
    except (SyntaxError, ValueError, RecursionError):
        return ""


def _words(node: object) -> Iterator[str]:
    """Spell out a syntax tree. Empty fields are left out, since each Python adds some."""
    if isinstance(node, ast.Constant):
        yield ascii(node.value)
    elif isinstance(node, ast.JoinedStr):  # Python 3.12 puts empty text among its parts.
        yield from ("(f", *_words([part for part in node.values if getattr(part, "value", None) != ""]), ")")
    elif isinstance(node, ast.AST):
        yield f"({type(node).__name__}"
        for name, value in ast.iter_fields(node):
            if words := list(_words(value)):
                yield from (name, *words)
        yield ")"
    elif isinstance(node, list):
        for item in node:
            if not (isinstance(item, ast.Expr) and isinstance(item.value, ast.Constant)):
                yield from _words(item) if item is not None else ["None"]
    elif node is not None:
        yield ascii(node)
