"""Savings for a process that only draws and ends. They change the whole process, so the API makes none."""

import gc


def hurry() -> None:
    """Call this before matplotlib's figures are imported."""
    gc.set_threshold(100_000)  # Looking for garbage at the usual rate takes a tenth of the time.
    from matplotlib import artist

    # A third of matplotlib's import goes into writing docstrings. Should these names change, it only slows.
    setattr(artist, "kwdoc", lambda artist: "")  # noqa: B010
    setattr(artist.Artist, "_update_set_signature_and_docstring", classmethod(lambda cls: None))  # noqa: B010
