"""`track` and `follow`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from otbrun.api.common import table_of
from otbrun.errors import InputError, suggestion
from otbrun.runner.options import TrackerLike, TrackOptions

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from pandas import DataFrame

    from otbrun.boxes import Boxes
    from otbrun.trackers.contract import Frame, Tracker


def _taking[**Options](options: Callable[Options, TrackOptions]) -> Callable[Options, DataFrame]:
    """Give `track` the options' own signature, for type checkers and for `help`."""
    signature = inspect.signature(options).replace(return_annotation="DataFrame")

    def track(*arguments: Options.args, **keywords: Options.kwargs) -> DataFrame:
        """Run trackers, given as on the command line or as classes or functions. Return a row for each run.

        A run that fails does not raise: its `status` and `problem` say so, and `evaluate` refuses to skip it.
        `box` is 1-based, like the files.
        """
        from otbrun.runner.command import run_command

        try:
            signature.bind(*arguments, **keywords)
        except TypeError as error:
            unknown = min(keywords.keys() - signature.parameters.keys(), default="")
            raise InputError(f"track: {error}{suggestion(unknown, signature.parameters)}") from None
        return table_of(run_command(options(*arguments, **keywords)))

    vars(track).update(__signature__=signature)
    track.__qualname__ = track.__name__
    return track


track = _taking(TrackOptions)


def follow(
    tracker: TrackerLike | Tracker,
    frames: Iterable[Frame],
    box: ArrayLike,
    *,
    params: Mapping[str, Any] | None = None,
    seed: int = 0,
    origin: int = 1,
) -> Boxes:
    """Follow the target through RGB frames, in this process. Return N x 4 boxes, NaN where it is lost.

    `tracker` is a name as on the command line, a class, a function that returns a tracker, or a tracker.
    Boxes are 0-based. `origin` matters only to another toolkit's tracker, which gets them as the data set's
    files have them. It seeds the global generators, and then restores those of `random` and NumPy. What
    the tracker raises is passed on.
    """
    from otbrun.runner.in_process import follow_arrays

    return follow_arrays(tracker, frames, box, params, seed, origin)
