"""Savings for a process that only draws and ends. They change the whole process, so the API makes none."""

import gc
import inspect
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

_SELDOM_USED = ("fontTools.agl", "matplotlib.category", "matplotlib.dates")
"""Slow imports of matplotlib's, for TeX's glyph names and for axes of words or dates."""


def hurry() -> None:
    """Import matplotlib in half its usual time."""
    if "matplotlib" in sys.modules:
        return
    gc.disable()  # Imports leave no garbage to look for.
    # A third of the import goes into writing docstrings. Should these names change, it only slows.
    cleandoc = inspect.cleandoc
    setattr(inspect, "cleandoc", str)  # noqa: B010
    artist = import_module("matplotlib.artist")
    setattr(artist, "kwdoc", lambda artist: "")  # noqa: B010
    setattr(artist.Artist, "_update_set_signature_and_docstring", classmethod(lambda cls: None))  # noqa: B010
    for name in _SELDOM_USED:
        _defer(name)
    import_module("matplotlib.figure")
    inspect.cleandoc = cleandoc
    gc.freeze()
    gc.enable()


def _defer(name: str) -> None:
    """Import a module only when something in it is used. `LazyLoader` would at the next `import` of it."""

    class Deferred(ModuleType):
        def __getattr__(self, attribute: str) -> Any:
            if attribute.startswith("__"):
                raise AttributeError(attribute)
            if sys.modules[name] is self:
                del sys.modules[name]
            return getattr(import_module(name), attribute)

    package, _, last = name.rpartition(".")
    setattr(import_module(package), last, sys.modules.setdefault(name, Deferred(name)))
