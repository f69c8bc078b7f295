"""Import a user's class or function, as their own scripts would from the root of their repository."""

from __future__ import annotations

import ast
import importlib.util
import pickle
import sys
import sysconfig
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from otbrun.errors import InputError, suggestion
from otbrun.trackers.spec import TrackerSpec

_NOT_THEIRS = ("<", str(Path(__file__).parents[1]), sysconfig.get_path("stdlib"))


def import_builder(spec: TrackerSpec) -> Any:
    """Return what a description names. The folders that it imports from stay on `sys.path`."""
    try:
        if spec.kind == "pickled":
            return pickle.loads(spec.pickled)
        if not spec.is_built_in:
            _search_first(Path(spec.directory))
        if spec.is_file:
            found = _import_file(Path(spec.source), Path(spec.directory))
        else:
            found = importlib.import_module(spec.source)
    except (Exception, SystemExit) as error:
        raise InputError(f"{spec.source} cannot be imported: {_summary(error)}") from error
    for name in spec.attribute.split("."):
        if not hasattr(found, name):
            raise InputError(f"{spec.source} has no class or function {name}{suggestion(name, dir(found))}")
        found = getattr(found, name)
    return found


def _import_file(path: Path, directory: Path) -> ModuleType:
    # Compiled afresh: Python's cache misses an edit that keeps the size and falls in the same second.
    tree = ast.parse(path.read_bytes(), str(path))
    project = next((folder for folder in path.parents if (folder / ".git").exists()), directory)
    root = _package_root(path, tree, project)
    _search_first(root, project)
    name = path.stem
    if package := ".".join(path.parent.relative_to(root).parts):
        sys.path.append(str(path.parent))
        if str(path.parent) not in getattr(importlib.import_module(package), "__path__", ()):
            raise ImportError(f"another package named {package} is in the way")
        name = package if name == "__init__" else f"{package}.{name}"
        if name in sys.modules:  # The package has imported it.
            return sys.modules[name]
    elif name in sys.modules:
        name = f"otbrun_user_{name}"
    found = importlib.util.spec_from_file_location(name, path)
    assert found is not None
    module = sys.modules[name] = importlib.util.module_from_spec(found)
    exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
    return module


def _package_root(path: Path, tree: ast.Module, project: Path) -> Path:
    """Return the folder above the file's package, which `__init__.py` files or its relative imports show."""
    folders = list(path.parents)
    depth = next(depth for depth, folder in enumerate(folders) if not (folder / "__init__.py").exists())
    level = max((node.level for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)), default=0)
    if level <= depth:
        return folders[depth]
    return project if project in folders[level:] else folders[level]


def _search_first(*folders: Path) -> None:
    first = [str(folder) for folder in folders]
    sys.path[:] = dict.fromkeys(first + sys.path)


def _summary(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_NOT_THEIRS)]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{place}"
