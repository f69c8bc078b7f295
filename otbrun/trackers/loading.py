"""Import the tracker that a description names. This runs in the worker, never in the user's own process."""

import importlib
import importlib.util
import inspect
import pickle
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from otbrun.errors import InputError, suggestion
from otbrun.trackers.adapters.base import Adapter
from otbrun.trackers.parameters import refuse_unknown
from otbrun.trackers.registry import BUILT_IN, TrackerSpec

Factory = Callable[[int], Adapter]
"""Makes a new tracker from a seed."""


def load(spec: TrackerSpec) -> Factory:
    if spec.kind == "opencv":
        from otbrun.trackers.adapters.opencv import OpenCVAdapter, opencv_parameters

        params = opencv_parameters(spec.attribute, spec.parameters)
        return lambda seed: OpenCVAdapter(spec.attribute, params, seed)
    if spec.kind == "trax":
        if importlib.util.find_spec("trax") is None:
            raise InputError("trax: needs the package vot-trax, which is otbrun's extra `trax`")
        from otbrun.trackers.adapters.trax import TraxAdapter

        return lambda seed: TraxAdapter(spec.source, spec.parameters, seed)
    cls = _import_class(spec)
    if spec.kind == "builtin":
        own = BUILT_IN[spec.name].parameters()(**spec.parameters)
        return lambda seed: Adapter(cls(own, seed))
    build = _constructor(cls, spec)
    if spec.kind == "got10k":
        from otbrun.trackers.adapters.got10k import Got10kAdapter

        return lambda seed: Got10kAdapter(build(seed))
    if any(base.__module__.startswith("got10k.") for base in getattr(cls, "__mro__", ())):
        raise InputError(f"{spec.description} is a got10k tracker; name it as got10k:{spec.description}")
    return lambda seed: Adapter(build(seed))


def _import_class(spec: TrackerSpec) -> Any:
    if spec.kind != "builtin":
        sys.path.insert(0, str(Path(spec.source).parent if spec.is_file else spec.directory))
    try:
        if spec.kind == "pickled":
            return pickle.loads(spec.pickled)
        found = _import_file(Path(spec.source)) if spec.is_file else importlib.import_module(spec.source)
    except Exception as error:
        raise InputError(f"{spec.source} cannot be imported: {_summary(error)}") from error
    for name in spec.attribute.split("."):
        if not hasattr(found, name):
            raise InputError(f"{spec.source} has no class {name}{suggestion(name, dir(found))}")
        found = getattr(found, name)
    return found


def _summary(error: Exception) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename).is_file()]
    theirs = [frame for frame in frames if frame.filename not in (__file__, importlib.__file__)]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{place}"


def _import_file(path: Path) -> Any:
    name = path.stem if path.stem not in sys.modules else f"otbrun_user_{path.stem}"
    found = importlib.util.spec_from_file_location(name, path)
    assert found is not None
    module = sys.modules[name] = importlib.util.module_from_spec(found)
    # Compiled afresh: Python's cache misses an edit that keeps the size and falls in the same second.
    exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    return module


def _constructor(cls: Any, spec: TrackerSpec) -> Callable[[int], Any]:
    """Check a user's class and parameters. A constructor that names `seed` is given the run's."""
    if not callable(cls) or (isinstance(cls, type) and not (hasattr(cls, "init") and hasattr(cls, "update"))):
        raise InputError(f"{spec.description}: expected a class with init(frame, box) and update(frame)")
    signature = inspect.signature(cls)
    takes_seed = "seed" in signature.parameters

    def arguments(seed: int) -> dict[str, Any]:
        return ({"seed": seed} if takes_seed else {}) | spec.parameters

    if not any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values()):
        refuse_unknown(spec.name, spec.parameters, list(signature.parameters))
    try:
        signature.bind(**arguments(0))
    except TypeError as error:
        raise InputError(f"{spec.description}: {error}; give it with --param") from error
    return lambda seed: cls(**arguments(seed))
