"""Savings for a process that only draws and ends. They change the whole process, so the API makes none."""

import gc
import importlib
import sys


def hurry() -> None:
    """Import matplotlib in half its usual time."""
    if "matplotlib" in sys.modules:
        return
    gc.disable()  # Imports leave no garbage to look for.
    from matplotlib import artist

    # A third of the import goes into writing docstrings. Should these names change, it only slows.
    setattr(artist, "kwdoc", lambda artist: "")  # noqa: B010
    setattr(artist.Artist, "_update_set_signature_and_docstring", classmethod(lambda cls: None))  # noqa: B010
    importlib.import_module("matplotlib.figure")
    gc.freeze()
    gc.enable()
