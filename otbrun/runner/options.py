"""The options of `track`. The command line, the Python API and the runner all take them from here."""

# ruff: noqa: RUF009

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from otbrun.errors import InputError
from otbrun.files import PathLike

type TrackerLike = str | Callable[..., Any]

MAX_SEED = 2**31 - 2

# What each kind of option takes in Python, how to say so, and how to make it plain.
_KINDS: dict[str, tuple[Any, str, Callable[[Any], Any]]] = {
    "text": (str, "text", str),
    "path": (str | os.PathLike, "a path", os.fspath),
    "flag": (bool, "True or False", bool),
    "integer": (Integral, "an integer", int),
    "number": (Real, "a number", float),
    "tracker": (str | Callable, "a tracker's name or class, or a function that returns one", lambda it: it),
    "settings": (Mapping, "a dict", dict),
}


def _option[T](
    default: T,
    kind: str,
    metavar: str = "",
    help: str = "",
    *,
    many: bool = False,
    between: tuple[float, float] | None = None,
) -> T:
    """Declare an option. One without `help` is shared with other commands, which describe it."""
    facts = {"kind": kind, "metavar": metavar, "help": help, "many": many, "between": between}
    return field(default=default, metadata=facts)


@dataclass(frozen=True)
class TrackOptions:
    trackers: TrackerLike | Sequence[TrackerLike] = _option((), "tracker", many=True)
    data: PathLike | None = _option(None, "path")
    _: KW_ONLY
    dataset: str | None = _option(None, "text")
    set_name: str | None = _option(None, "text")
    seq: str | Sequence[str] | None = _option(None, "text", many=True)
    protocol: str = _option("ope", "text")
    out: PathLike = _option("results", "path", "DIR", "Boxes go to DIR/<tracker>/<Target>.txt.")
    name: str | None = _option(None, "text", "NAME", "The tracker's folder, if not its own name.")
    params: Mapping[str, Any] | None = _option(
        None, "settings", "KEY=VALUE", "Set a parameter; TRACKER.KEY sets one tracker's."
    )
    grid: Mapping[str, Iterable[Any]] | None = _option(
        None, "settings", "KEY=A,B,C", "Run each value as a variant; with several, every combination."
    )
    seed: int = _option(0, "integer", "N", "The first seed.", between=(0, MAX_SEED))
    repeats: int = _option(1, "integer", "N", "How many seeds to run.", between=(1, 1000))
    force: bool = _option(False, "flag", "", "Run again, and move the results in the way to .replaced/.")
    depends: PathLike | Sequence[PathLike] = _option(
        (), "path", "PATH", "A file or folder that the tracker reads from native code.", many=True
    )
    python: PathLike | None = _option(None, "path", "PATH", "Run your trackers in this interpreter.")
    jobs: int | None = _option(
        None, "integer", "N", "How many workers.  [default: one for each core, or each GPU]"
    )
    gpus: int | Sequence[int] = _option((), "integer", "0,1", "Give each worker one of these.", many=True)
    threads: int = _option(1, "integer", "N", "Threads for each worker's tracker.", between=(1, 1024))
    scheduler: str | None = _option(None, "text", "ADDRESS", "Run on this Dask cluster.")
    timeout: float | None = _option(
        None, "number", "SECONDS", "Fail a run that takes longer.", between=(1e-3, 1e6)
    )
    debug: bool = _option(False, "flag", "", "One run at a time, in the foreground; stop at a failure.")
    show: bool = _option(False, "flag", "", "Draw the boxes in a window, one run at a time.")
    video: PathLike | None = _option(
        None, "path", "PATH", "Track a video or a folder of frames, with tpcf unless you name a tracker."
    )
    box: Sequence[float] | None = _option(
        None, "number", "X,Y,W,H", "The clip's first box, 1-based. Without it, drag one.", many=True
    )

    def __post_init__(self) -> None:
        """Check each value, and make a list of each that may be several."""
        for option in fields(self):
            value, facts = getattr(self, option.name), option.metadata
            if value is None and option.default is None:
                continue
            if facts["many"]:
                is_many = isinstance(value, Iterable) and not isinstance(value, str | bytes | type)
                items = value if is_many else [] if value is None else [value]
                value = [checked(option.name, item, facts["kind"]) for item in items]
            else:
                value = checked(option.name, value, facts["kind"], facts["between"])
            object.__setattr__(self, option.name, value)
        if self.seed + self.repeats - 1 > MAX_SEED:
            raise InputError(f"--seed {self.seed}: expected seeds from 0 to {MAX_SEED}")
        if self.scheduler and (self.gpus or self.debug or self.show):
            raise InputError(
                "--gpus, --debug and --show are for this machine, and do not go with --scheduler"
            )


def checked(name: str, value: Any, kind: str, between: tuple[float, float] | None = None) -> Any:
    """Return an option's value as a plain one of its kind, or refuse it."""
    types, expected, plain = _KINDS[kind]
    if not isinstance(value, types) or isinstance(value, bool) != (kind == "flag"):
        raise InputError(f"{name}={value!r:.60}: expected {expected}")
    if between and not between[0] <= value <= between[1]:
        raise InputError(f"--{name} {value}: expected {between[0]:.10g} to {between[1]:.10g}")
    return plain(value)
