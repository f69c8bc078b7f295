"""Import a user's class or function, as their own scripts would from the root of their repository."""

from __future__ import annotations

import ast
import importlib.util
import pickle
import sys
import sysconfig
import traceback
from importlib.machinery import ModuleSpec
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
        found = _import_file(Path(spec.source)) if spec.is_file else importlib.import_module(spec.source)
    except (Exception, SystemExit) as error:
        raise InputError(f"{spec.source} cannot be imported: {_summary(error)}") from error
    for name in spec.attribute.split("."):
        if not hasattr(found, name):
            raise InputError(f"{spec.source} has no class or function {name}{suggestion(name, dir(found))}")
        found = getattr(found, name)
    return found


def _import_file(path: Path) -> ModuleType:
    # Compiled afresh: Python's cache misses an edit that keeps the size and falls in the same second.
    tree = ast.parse(path.read_bytes(), str(path))
    root = _package_root(path, tree)
    repository = [folder for folder in path.parents if (folder / ".git").exists()][:1]
    _search_first(root, *repository)
    package = ".".join(path.parent.relative_to(root).parts)
    if package:
        sys.path.append(str(path.parent))
        importlib.import_module(package)
        if path.stem == "__init__":
            return sys.modules[package]
    name = f"{package}.{path.stem}" if package else path.stem
    if name in sys.modules:
        if package:  # The package has imported it.
            return sys.modules[name]
        name = f"otbrun_user_{name}"
    found = importlib.util.spec_from_file_location(name, path)
    assert isinstance(found, ModuleSpec)
    module = sys.modules[name] = importlib.util.module_from_spec(found)
    exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
    return module


def _package_root(path: Path, tree: ast.Module) -> Path:
    """Return the folder above the file's package, which its relative imports or `__init__.py` files show."""
    level = max((node.level for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)), default=0)
    *folders, top = list(path.parents)
    return next((folder for folder in folders[level:] if not (folder / "__init__.py").exists()), top)


def _search_first(*folders: Path) -> None:
    first = [str(folder) for folder in folders]
    sys.path[:] = dict.fromkeys(first + sys.path)


def _summary(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_NOT_THEIRS)]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{place}"
