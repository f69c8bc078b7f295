"""From the description of a tracker to something that builds it, and the adapter that drives it."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from otbrun.errors import InputError
from otbrun.trackers.adapters.base import Adapter, signature_of
from otbrun.trackers.adapters.got10k import Got10kAdapter
from otbrun.trackers.adapters.pysot import PysotAdapter
from otbrun.trackers.adapters.pytracking import PytrackingAdapter
from otbrun.trackers.importing import import_builder
from otbrun.trackers.spec import TrackerSpec, refuse_unknown

_ADAPTERS = {"pytracking": PytrackingAdapter, "pysot": PysotAdapter, "got10k": Got10kAdapter}


@dataclass(frozen=True)
class Builder:
    build: Callable[[int], Any]
    """Makes a new tracker from a seed."""
    adapter: type[Adapter] = Adapter
    takes_seed: bool = True


def load(spec: TrackerSpec) -> Builder:
    """Import a tracker, and refuse it if its parameters do not fit."""
    if spec.kind == "opencv":
        from otbrun.trackers.adapters.opencv import OpenCVAdapter, opencv_builder

        return Builder(opencv_builder(spec.attribute, spec.parameters), OpenCVAdapter)
    if spec.kind == "trax":
        from otbrun.trackers.adapters.trax import TraxAdapter, TraxProgram

        return Builder(lambda seed: TraxProgram(spec.source, {"seed": seed, **spec.parameters}), TraxAdapter)
    make = import_builder(spec)
    if spec.kind == "builtin":
        from otbrun.trackers.registry import BUILT_IN

        own = BUILT_IN[spec.name].parameters()(**spec.parameters)
        return Builder(lambda seed: make(own, seed))
    return builder_of(make, spec)


def builder_of(make: Any, spec: TrackerSpec) -> Builder:
    """Check a user's class or function, and its parameters. One that names `seed` is given the run's."""
    if not callable(make):
        raise InputError(f"{spec.description}: expected a class, or a function that returns a tracker")
    if isinstance(make, type):
        refuse_other_contract(make, spec)
    try:
        signature = signature_of(make)
    except ValueError:  # A compiled class need not say what it takes.
        signature = signature_of(lambda **parameters: None)
    takes_seed = "seed" in signature.parameters

    def arguments(seed: int) -> dict[str, Any]:
        return {**({"seed": seed} if takes_seed else {}), **deepcopy(spec.parameters)}

    if not any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values()):
        refuse_unknown(spec.name, spec.parameters, list(signature.parameters))
    try:
        signature.bind(**arguments(0))
    except TypeError as error:
        advice = "give it with --param, or name a function that builds the tracker"
        raise InputError(f"{spec.description}: {error}; {advice}") from error
    adapter = _ADAPTERS.get(spec.kind, Adapter)

    def build(seed: int) -> Any:
        tracker = make(**arguments(seed))
        refuse_other_contract(tracker, spec)
        adapter.prepare(tracker)
        return tracker

    return Builder(build, adapter, takes_seed)


def refuse_other_contract(tracker: Any, spec: TrackerSpec) -> None:
    """Check a class or an instance. The contracts differ in their types too, so none is guessed."""
    adapter = _ADAPTERS.get(spec.kind, Adapter)
    bases = (tracker if isinstance(tracker, type) else type(tracker)).__mro__
    if adapter is Adapter and any(base.__module__.startswith("got10k.") for base in bases):
        raise InputError(f"{spec.description} is a got10k tracker; name it as got10k:{spec.description}")
    if not adapter.fits(tracker):
        others = [kind for kind, other in _ADAPTERS.items() if other.fits(tracker)]
        hint = f"; if it is for {others[0]}, put {others[0]}: before its name" if others else ""
        raise InputError(f"{spec.description}: expected a class with {' and '.join(adapter.methods)}{hint}")
