"""A fingerprint of a tracker's code, found without running it. Comments and layout do not count."""

import ast
import hashlib
import importlib.util
import pickletools
import re
import shlex
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

from otbrun.errors import InputError
from otbrun.trackers.registry import TrackerSpec

_OWN_CODE = ("otbrun.trackers.", "otbrun.maths.")


def code_fingerprint(spec: TrackerSpec) -> str:
    """Hash a tracker's module and those that it imports from its own folder or package, and so on."""
    if spec.kind == "trax":
        parts = list(_command_files(spec))
    elif spec.source == "__main__":  # A class from a script or a notebook.
        parts = list(_class_code(spec))
    else:
        parts = sorted(_python_code(spec))
    if spec.kind == "opencv":
        import cv2

        parts.append(cv2.__version__.encode())
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def _command_files(spec: TrackerSpec) -> Iterator[bytes]:
    for word in shlex.split(spec.source):
        if (spec.directory / word).is_file():
            with (spec.directory / word).open("rb") as file:
                yield hashlib.file_digest(file, "sha256").digest()


def _python_code(spec: TrackerSpec) -> Iterator[bytes]:
    if spec.is_file:
        root, pending = Path(spec.source).parent, [Path(spec.source)]
    else:
        root = _root_of(spec)
        pending = list(_files_of(spec.source, root))
    # Beside an installed package lie all the others, which are not the tracker's code.
    is_local = spec.is_file or root == spec.directory
    own = (
        _OWN_CODE
        if spec.source.startswith(_OWN_CODE)
        else ""
        if is_local
        else f"{spec.source.split('.')[0]}."
    )
    seen = set(pending)
    while pending:
        file = pending.pop()
        tree = _parse(file)
        yield ast.unparse(tree).encode()
        for module in _imports(tree, file.relative_to(root).parts[:-1]):
            new = set(_files_of(module, root)) - seen if f"{module}.".startswith(own) else set()
            seen |= new
            pending += new


def _root_of(spec: TrackerSpec) -> Path:
    """Return the folder from which the module's top-level package is imported."""
    top = spec.source.split(".")[0]
    local = None if spec.kind in ("builtin", "opencv") else PathFinder.find_spec(top, [str(spec.directory)])
    found = local if local and local.origin else importlib.util.find_spec(top) or local
    if found is None:
        raise InputError(f"no module named {top}; expected one that is installed or in this folder")
    return Path(next(iter(found.submodule_search_locations or ()), found.origin or "")).parent


def _files_of(module: str, root: Path) -> Iterator[Path]:
    """Yield the source files that importing a module runs; otbrun's own `__init__` is no tracker's code."""
    parts = module.split(".")
    for depth in range(2 if parts[0] == "otbrun" else 1, len(parts) + 1):
        base = root.joinpath(*parts[:depth])
        yield from (
            file for file in (base / "__init__.py", base.parent / f"{base.name}.py") if file.is_file()
        )


def _parse(file: Path) -> ast.Module:
    try:
        tree = ast.parse(file.read_bytes())
    except SyntaxError as error:
        raise InputError(f"{file}, line {error.lineno}: {error.msg}; expected Python") from error
    for node in _statements(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None  # A docstring.
    return tree


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)


def _imports(tree: ast.Module, package: tuple[str, ...]) -> Iterator[str]:
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = [*(package[: len(package) + 1 - node.level] if node.level else ()), node.module]
            yield from (".".join(filter(None, [*base, alias.name])) for alias in node.names)


def _class_code(spec: TrackerSpec) -> Iterator[bytes]:
    """Use the pickle, which holds the code and what it refers to, less the id that each process gives it."""
    for _, argument, _ in pickletools.genops(spec.pickled):
        if not re.fullmatch("[0-9a-f]{32}", str(argument)):
            yield repr(argument).encode()
