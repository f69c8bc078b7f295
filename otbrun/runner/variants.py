"""From trackers, parameters and a grid to the variants that run, each under the name of its folder."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from otbrun.errors import InputError
from otbrun.files import safe_name
from otbrun.runner.options import TrackerLike
from otbrun.trackers.registry import describe, with_parameters
from otbrun.trackers.spec import TrackerSpec

MAX_VARIANTS = 500

_PLAIN = re.compile(r"[a-z0-9.+-]{0,23}[a-z0-9]")
_LONGEST_NAME = 150


def named_variants(
    trackers: Sequence[TrackerLike], parameters: Mapping[str, Any], grid: Mapping[str, Any], name: str | None
) -> dict[str, TrackerSpec]:
    """Describe each variant. `tpt.particles` is a parameter of `tpt` alone, and outranks `particles`."""
    specs = [describe(tracker) for tracker in trackers]
    if name is not None and (len(specs) > 1 or not name or safe_name(name) != name):
        raise InputError(f"--name {name}: expected a plain folder name, for one tracker")
    names = [spec.name for spec in specs]
    axes = plain({key: _values(key, values) for key, values in grid.items()})
    parameters = plain(parameters)
    variants: list[tuple[str, TrackerSpec]] = []
    for spec in specs:
        fixed, swept = _own(parameters, spec.name, names), _own(axes, spec.name, names)
        if both := fixed.keys() & swept.keys():
            raise InputError(f"{min(both)} is in --param and in --grid; expected it once")
        if len(variants) + prod(map(len, swept.values())) > MAX_VARIANTS:
            raise InputError(f"--grid: expected at most {MAX_VARIANTS} variants in one command")
        for values in product(*swept.values()):
            chosen = dict(zip(swept, values, strict=True))
            variants.append((variant_name(name or spec.name, chosen), with_parameters(spec, fixed | chosen)))
    folder, count = Counter(folder.casefold() for folder, _ in variants).most_common(1)[0]
    if count > 1:
        raise InputError(f"two trackers would share a folder, {folder}; run them apart, with --name")
    return dict(variants)


def variant_name(tracker: str, chosen: Mapping[str, Any]) -> str:
    """Name a variant, whatever the order of the grid. What no folder can spell is told apart by a hash.

    >>> variant_name("tpt", {"sparsity": 0.1, "particles": 300}), variant_name("net", {"weights": "a/B.pth"})
    ('tpt_particles-300_sparsity-0.1', 'net_weights-B.pth-3bb583')
    """
    name = "_".join([tracker, *(f"{safe_name(key)}-{_word(chosen[key])}" for key in sorted(chosen))])
    return name if len(name) <= _LONGEST_NAME or not chosen else f"{name[:_LONGEST_NAME]}-{_hash(name)}"


def plain(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Replace NumPy's values and paths with Python's own, and refuse what a record cannot hold."""
    for key in parameters:
        if not isinstance(key, str):
            raise InputError(f"parameter {key!r}: expected a name")
    return {key: _plain(key, value) for key, value in parameters.items()}


def _plain(key: str, value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(_plain(key, item) for item in value)
    if isinstance(value, dict) and all(isinstance(inner, str | int | float) for inner in value):
        return {inner: _plain(key, item) for inner, item in value.items()}
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if value is None or isinstance(value, str | int | float):
        return value
    raise InputError(f"parameter {key}={value!r:.60}: parameters must be numbers, text, lists or dicts")


def _values(key: str, given: Any) -> list[Any]:
    values = _plain(key, list(given)) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if not values or len(set(map(repr, values))) < len(values):
        raise InputError(f"--grid {key}: expected a list of different values")
    return values


def _own(settings: Mapping[str, Any], tracker: str, trackers: Sequence[str]) -> dict[str, Any]:
    shared = {key: value for key, value in settings.items() if key.partition(".")[0] not in trackers}
    prefix = f"{tracker}."
    return shared | {
        key.removeprefix(prefix): value for key, value in settings.items() if key.startswith(prefix)
    }


def _word(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value)
    if _PLAIN.fullmatch(text):
        return text
    return "-".join([*re.findall(r"[A-Za-z0-9.]+", re.split(r"[/\\]", text)[-1][:24]), _hash(text)])


def _hash(text: str) -> str:
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:6]
