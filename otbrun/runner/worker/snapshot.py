"""Let every run start from the same state, though the model is loaded once.

The tracker that was built never runs. Each run gets a deep copy, which works on a GPU too, where a fork does
not. State also hides in a module's globals, a class's attributes, default arguments and closures, which
`deepcopy` leaves shared. So those variables of the user's code are set to copies as well.
"""

from __future__ import annotations

import copy
import gc
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from copy import deepcopy
from io import IOBase
from threading import Lock, RLock
from types import BuiltinMethodType, CellType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from otbrun.runner.worker.seeding import OWN_GENERATORS

_UNSET = object()
_SCRIPT = "__main__"
_COPIED = "copied"
"""Under this key, a snapshot's memo has the ids of all that it copies."""


def _rebound(method: Any, memo: dict[Any, Any]) -> Any:
    """Bind a method such as `boxes.append` to the copy of its owner. Others' deep copies leave it alone."""
    if id(method.__self__) not in memo.get(_COPIED, ()):
        return method
    return getattr(deepcopy(method.__self__, memo), method.__name__)


# `copy` has no public way to say so. Its second table is there from Python 3.14.
vars(copy)["_deepcopy_dispatch"][BuiltinMethodType] = _rebound
vars(copy)["_atomic_types"] = vars(copy).get("_atomic_types", set()) - {BuiltinMethodType}


class _Globals:
    """Stands for the module of a function that was pickled in a script or a notebook."""

    def __init__(self, function: FunctionType) -> None:
        self.__dict__ = function.__globals__


class Snapshot:
    """The present state of the modules that `users_modules` lists, and of a tracker.

    What belongs to a library, and a variable that cannot be copied, stay shared. Call `restore` before any of
    the user's code runs again, since a snapshot keeps the originals.
    """

    def __init__(self, users_modules: Callable[[], dict[str, ModuleType]], tracker: Any = None) -> None:
        self._users_modules, self._modules = users_modules, users_modules()
        self._theirs = {*self._modules, _SCRIPT}
        self._root = SimpleNamespace(tracker=tracker)
        self._shared: dict[Any, Any] = {id(value): value for value in _library_values(self._modules)}
        self._variables: list[tuple[Any, dict[str, Any]]] = []
        self._scripts: dict[int, _Globals] = {}
        self.obstacle = ""
        """Why the tracker, or a module's variable that it may rely on, cannot be copied, if so."""
        copied = self._find_variables()
        self.holds_generator = any(isinstance(value, OWN_GENERATORS) for value in copied)

    def restore(self) -> Any:
        """Set the variables to copies of what they held, and return a copy of the tracker."""
        for name in self._users_modules().keys() - self._modules.keys():
            del sys.modules[name]  # It was imported later, and will be again.
        memo = self._shared.copy()
        for holder, variables in self._variables:
            present = _variables_of(holder)
            for name in present.keys() - variables.keys():
                delattr(holder, name)
            for name, value in variables.items():
                if (twin := deepcopy(value, memo)) is not present.get(name, _UNSET):
                    setattr(holder, name, twin)
        return vars(self._root).pop("tracker")

    def _find_variables(self) -> list[Any]:
        """Make a trial copy, following the functions and classes that it meets. Return what was copied."""
        copied: list[Any] = []
        memo = self._shared.copy()
        memo[id(memo)] = copied  # Here deepcopy keeps each original alive.
        holders = [*self._modules.values(), self._root]
        seen = set(map(id, holders))
        for holder in holders:
            self._variables.append((holder, variables := _variables_of(holder)))
            for value in variables.values():
                entries, originals = len(memo), len(copied)
                try:
                    deepcopy(value, memo)
                except Exception as error:
                    while len(memo) > entries:
                        memo.popitem()
                    memo[id(value)] = self._shared[id(value)] = value
                    if holder is self._root or (
                        isinstance(holder, (ModuleType, _Globals)) and not _is_inert(value)
                    ):
                        self.obstacle = f"{type(error).__name__}: {error}"
                met = [value, *gc.get_referents(*copied[originals:])]
                new = {id(each): each for each in self._holders_among(met) if id(each) not in seen}
                seen.update(new)
                holders += new.values()
        self._shared[_COPIED] = {key for key, twin in memo.items() if id(twin) != key}
        return copied

    def _holders_among(self, values: list[Any]) -> Iterator[Any]:
        for value in values:
            if type(value) in (staticmethod, classmethod):
                value = value.__func__
            if isinstance(value, type):
                yield from (base for base in value.__mro__ if base.__module__ in self._theirs)
            elif isinstance(value, FunctionType) and id(value) not in self._shared:
                yield from (value, *(value.__closure__ or ()))
                if value.__module__ == _SCRIPT:
                    yield self._scripts.setdefault(id(value.__globals__), _Globals(value))


def _is_inert(value: Any) -> bool:
    """Tell what holds nothing that a constructor would have to set anew: a file, a lock, compiled code."""
    return (
        isinstance(value, (IOBase, type(Lock()), type(RLock()), Executor))
        or "Function" in type(value).__name__
    )


def _variables_of(holder: Any) -> dict[str, Any]:
    if isinstance(holder, CellType):
        return dict(zip(["cell_contents"], gc.get_referents(holder)))  # It may be empty.
    variables = {name: value for name, value in vars(holder).items() if _is_state(name, value)}
    if isinstance(holder, FunctionType):
        variables.update(__defaults__=holder.__defaults__, __kwdefaults__=holder.__kwdefaults__)
    return variables


def _is_state(name: str, value: Any) -> bool:
    """Leave out Python's own bookkeeping, but not a method such as `__init__`."""
    return not name.startswith("__") or isinstance(value, FunctionType)


def _library_values(users_modules: dict[str, ModuleType]) -> Iterator[Any]:
    """Yield all modules and the libraries' globals, such as the generator behind `random.gauss`."""
    for name, module in sys.modules.copy().items():
        yield module
        if name not in users_modules and isinstance(module, ModuleType):
            yield from list(object.__getattribute__(module, "__dict__").values())
