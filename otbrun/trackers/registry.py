"""Turn the name that a user gives into a description of a tracker, without importing its code."""

import dataclasses
import importlib
import importlib.util
import os
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from otbrun.errors import InputError, suggestion
from otbrun.files import safe_name
from otbrun.trackers.parameters import Parameters
from otbrun.trackers.spec import TOOLKITS, TrackerSpec, command_words, refuse_unknown

ENTRY_POINT_GROUP = "otbrun.trackers"


@dataclass(frozen=True)
class BuiltIn:
    summary: str
    package: str
    """The subpackage with `tracker.py` and `params.py`; empty for OpenCV's trackers."""
    tracker_class: str
    params_class: str = ""

    def parameters(self) -> type[Parameters]:
        return getattr(importlib.import_module(f"otbrun.trackers.{self.package}.params"), self.params_class)


BUILT_IN = {
    "tpt": BuiltIn("tensor pooling (Ma et al.)", "tpt", "TensorPoolingTracker", "TensorPoolingParams"),
    "apt": BuiltIn("tpt with average pooling", "tpt", "AveragePoolingTracker", "VectorPoolingParams"),
    "mpt": BuiltIn("tpt with max pooling", "tpt", "MaxPoolingTracker", "VectorPoolingParams"),
    "cpt": BuiltIn("tpt with concatenation", "tpt", "ConcatenationPoolingTracker", "VectorPoolingParams"),
    "cvt": BuiltIn(
        "collaborative voting (Liu et al.)",
        "cvt",
        "CollaborativeVotingTracker",
        "CollaborativeVotingParams",
    ),
    "tpcf": BuiltIn(
        "a correlation filter on the pooled tensor",
        "tpcf",
        "TensorCorrelationTracker",
        "TensorCorrelationParams",
    ),
    "tpnet": BuiltIn(
        "tpcf with a small pretrained network's codes as well",
        "tpnet",
        "TensorNetworkTracker",
        "TensorNetworkParams",
    ),
    "csrt": BuiltIn("OpenCV's CSRT", "", "TrackerCSRT"),
    "kcf": BuiltIn("OpenCV's KCF", "", "TrackerKCF"),
    "mil": BuiltIn("OpenCV's MIL", "", "TrackerMIL"),
}


def installed_trackers() -> dict[str, str]:
    """Return the `module:Class` of each tracker that an installed package announces."""
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=ENTRY_POINT_GROUP)}


def describe(tracker: str | Callable[..., Any]) -> TrackerSpec:
    """Resolve a built-in or installed name, `file.py:Name`, `module:Name`, a prefixed one, or a callable."""
    if not isinstance(tracker, str):
        return _pickled(tracker)
    if built_in := BUILT_IN.get(tracker.lower()):
        module = f"{built_in.package}.tracker" if built_in.package else "adapters.opencv"
        kind = "builtin" if built_in.package else "opencv"
        return TrackerSpec(tracker.lower(), kind, f"otbrun.trackers.{module}", built_in.tracker_class)
    prefix, _, rest = tracker.partition(":")
    if prefix.lower() == "trax":
        return _trax(rest)
    if prefix.lower() in TOOLKITS and ":" in rest:
        return _python_class(rest, prefix.lower())
    if rest or tracker.endswith(".py"):
        return _python_class(tracker, "python")
    installed = installed_trackers()
    if tracker in installed:
        return dataclasses.replace(_python_class(installed[tracker], "python"), name=tracker)
    raise InputError(
        f"unknown tracker {tracker}{suggestion(tracker, [*BUILT_IN, *installed])}; "
        "expected a name from `otbrun trackers`, or file.py:Class"
    )


def with_parameters(spec: TrackerSpec, given: Mapping[str, Any]) -> TrackerSpec:
    """Add a user's parameters. A built-in tracker's are checked here, and completed with its defaults."""
    if spec.kind == "opencv":
        from otbrun.trackers.adapters.opencv import opencv_builder

        opencv_builder(spec.attribute, given)
    if spec.kind != "builtin":
        return dataclasses.replace(spec, parameters=dict(given))
    parameters = BUILT_IN[spec.name].parameters()
    refuse_unknown(spec.name, given, [field.name for field in dataclasses.fields(parameters)])
    return dataclasses.replace(spec, parameters=dataclasses.asdict(parameters(**given)))


def prepare(spec: TrackerSpec) -> None:
    """Let a built-in tracker get what it needs from outside."""
    if spec.kind == "builtin":
        BUILT_IN[spec.name].parameters()(**spec.parameters).prepare()


def _pickled(make: Any) -> TrackerSpec:
    import cloudpickle

    if not callable(make) or not hasattr(make, "__name__"):
        raise InputError(f"{make!r:.60}: expected a tracker's name or class, or a function that returns one")
    try:
        pickled = cloudpickle.dumps(make)
    except Exception as error:
        raise InputError(f"{make.__name__} cannot be sent to a worker ({error}); put it in a file") from error
    return TrackerSpec(safe_name(make.__name__), "pickled", make.__module__, make.__name__, pickled=pickled)


def _python_class(text: str, kind: str) -> TrackerSpec:
    source, _, attribute = text.rpartition(":")
    if not source or not all(part.isidentifier() for part in attribute.split(".")):
        raise InputError(f"{text}: expected file.py:Class or package.module:Class")
    if source.endswith(".py"):
        if not Path(source).expanduser().is_file():
            raise InputError(f"{source}: no such file; expected the Python file of a tracker")
        source = str(Path(source).expanduser().parent.resolve() / Path(source).name)
    elif not all(part.isidentifier() for part in source.split(".")):
        raise InputError(f"{source}: expected a file that ends in .py, or the name of a module")
    return TrackerSpec(attribute, kind, source, attribute)


def _trax(command: str) -> TrackerSpec:
    try:
        words = command_words(command)
    except ValueError as error:
        raise InputError(f"trax:{command}: {error}") from error
    if not words or not shutil.which(words[0]):
        raise InputError(f"trax:{command}: expected a command that can be run")
    if importlib.util.find_spec("trax") is None:
        raise InputError("trax: needs the package vot-trax, which is otbrun's extra `trax`")
    script = next((word for word in words[1:] if os.path.isfile(word)), words[0])  # noqa: PTH113
    return TrackerSpec(Path(script).stem, "trax", command)
