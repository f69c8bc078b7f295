"""Make a tracker that draws from a global generator repeatable, whichever runs came before."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from otbrun.runner.worker.loop import cuda

IMPORT_SEED = 0
"""The seed while a tracker is imported. A worker does that once, for all seeds."""


class _Generator(NamedTuple):
    seed: Callable[[Any, int], object]
    draw: Callable[[Any], object]


_GENERATORS = {
    "random": _Generator(lambda random, seed: random.seed(seed), lambda random: random.random()),
    "numpy": _Generator(lambda numpy, seed: numpy.random.seed(seed), lambda numpy: numpy.random.rand()),
    # OpenCV takes 0 for "no seed".
    "cv2": _Generator(
        lambda cv2, seed: cv2.setRNGSeed(seed + 1), lambda cv2: cv2.randu(np.empty(1), 0, 1).item()
    ),
    "torch": _Generator(
        lambda torch, seed: torch.manual_seed(seed),
        lambda torch: [
            torch.rand(1, device=device).item() for device in ("cpu", "cuda" if cuda() else "cpu")
        ],
    ),
}
OWN_GENERATORS = (random.Random, np.random.RandomState, np.random.Generator)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed the generators of the libraries that are loaded, and of those that the block imports."""
    execute = SourceFileLoader.exec_module

    def execute_and_seed(self: SourceFileLoader, module: ModuleType) -> None:
        execute(self, module)
        if module.__name__ in _GENERATORS:
            _GENERATORS[module.__name__].seed(module, seed)

    _seed(seed)
    SourceFileLoader.exec_module = execute_and_seed  # type: ignore[method-assign,assignment]
    try:
        yield
    finally:
        SourceFileLoader.exec_module = execute  # type: ignore[method-assign]


def has_drawn(seed: int) -> bool:
    """Tell whether anything has drawn from the generators since they were given this seed."""
    draws = _draws()
    _seed(seed)
    return draws != _draws()


def _seed(seed: int) -> None:
    for name, generator in _GENERATORS.items():
        if name in sys.modules:
            generator.seed(sys.modules[name], seed)


def _draws() -> list[object]:
    return [each.draw(sys.modules[name]) for name, each in _GENERATORS.items() if name in sys.modules]
