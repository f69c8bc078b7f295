"""Get OTB sequences. One appears only when it is whole, and only a damaged copy gives way to it."""

import logging
import os
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from otbrun.datasets.check import inspect_all
from otbrun.datasets.data import Data, Names, data_folder
from otbrun.datasets.otb import sources
from otbrun.datasets.otb.catalogue import catalogue
from otbrun.datasets.otb.copies import is_copy, occupant, targets_at
from otbrun.datasets.registry import DEFAULT
from otbrun.errors import InputError
from otbrun.files import PathLike, Paths, as_path, exclusive, set_aside

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Delivery:
    sequence: str
    status: str
    """present, fetched or failed"""
    detail: str = ""


def fetch_sequences(
    data: PathLike | None, set_name: str | None, seq: Names, mirrors: Paths
) -> list[Delivery]:
    """Get the folders of the targets that are named. Each mirror is a web address, a folder or a zip."""
    root = data_folder(data)
    empty = Data(DEFAULT, root, [])
    names = empty.names(empty.subset(set_name), seq)
    if names is None:
        raise InputError("say what to fetch, as in --set otb2013 or --seq Deer,Woman")
    given = [_source(mirror) for mirror in ([mirrors] if isinstance(mirrors, str | os.PathLike) else mirrors)]
    folders = list(dict.fromkeys(catalogue()[name].folder for name in names))
    is_most = 2 * len(folders) >= len({entry.folder for entry in catalogue().values()})
    with exclusive(root / ".fetch"):
        done = {name: delivery for name in folders if (delivery := _as_found(root, name))}
        problems: dict[str, list[str]] = {name: [] for name in folders if name not in done}
        for source in given or sources.built_in(is_most, len(problems)):
            lacking = [name for name in problems if name not in done]
            for place, held in sources.zips_of(source, lacking) if lacking else ():
                for name, problem in _deliver(place, held, root):
                    if problem:
                        problems[name].append(f"{source}: {problem}")
                    else:
                        done[name] = Delivery(name, "fetched", source)
    return [done.get(name) or Delivery(name, "failed", "; ".join(problems[name])) for name in folders]


def _source(mirror: PathLike) -> str:
    if isinstance(mirror, str) and sources.is_url(mirror):
        return mirror
    if not as_path(mirror).exists():
        raise InputError(f"{mirror}: expected an http or https address, a folder of zips, or a zip")
    return str(as_path(mirror))


def _as_found(root: Path, name: str) -> Delivery | None:
    """Say what stands in place of fetching: a sound copy, or other data."""
    old = occupant(root, name)
    if old and old.is_dir() and not _problem(old):
        return Delivery(name, "present")
    if old and not is_copy(DEFAULT, old):
        return Delivery(
            name, "failed", f"{old} is not known to be OTB's {name}; move it, or choose another --data"
        )
    return None


def _problem(folder: Path) -> str:
    targets = targets_at(DEFAULT, folder)
    for target, finding in zip(targets, inspect_all(targets, None), strict=True):
        if finding.problem or not target.has_official_range:
            return finding.problem or f"{target.truth_file}: not the ground truth of {target.name}"
    return ""


def _deliver(place: str, names: Sequence[str], root: Path) -> Iterator[tuple[str, str]]:
    """Move the sound sequences of one zip into `root`, and yield each name with its problem, if any."""
    staged = root / ".fetch" / "unpacked"
    shutil.rmtree(staged, ignore_errors=True)
    try:
        sources.unpack_sequences(place, names, staged.parent, staged)
    except InputError as error:
        yield from ((name, str(error)) for name in names)
    else:
        for name in names:
            yield name, _adopt(staged / name, root)
    finally:
        shutil.rmtree(staged, ignore_errors=True)


def _adopt(folder: Path, root: Path) -> str:
    name = folder.name
    if not folder.is_dir():
        return f"the zip has no {name}"
    if problem := _problem(folder):
        return f"the zip is incomplete: {problem.replace(str(folder.absolute()), name)}"
    if old := occupant(root, name):
        log.warning("the damaged %s is now in %s", name, set_aside([old], root))
    folder.rename(root / name)
    log.info("fetched %s", name)
    return ""
