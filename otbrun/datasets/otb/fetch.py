"""Get OTB sequences from mirrors or a folder of zips. A sequence appears only when it is whole."""

import hashlib
import logging
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from otbrun.datasets.check import inspect
from otbrun.datasets.custom import truths_in
from otbrun.datasets.data import Data, data_folder
from otbrun.datasets.otb.catalogue import catalogue
from otbrun.datasets.registry import DEFAULT
from otbrun.errors import InputError, some
from otbrun.files import PathLike, exclusive, listing, set_aside
from otbrun.sequences.download import download
from otbrun.sequences.names import plain

log = logging.getLogger(__name__)

_OFFICIAL = "http://cvlab.hanyang.ac.kr/tracker_benchmark"
MIRRORS = (
    f"https://web.archive.org/web/20221118171918id_/{_OFFICIAL}/seq",
    f"https://web.archive.org/web/2020id_/{_OFFICIAL}/seq",
    f"https://web.archive.org/web/2016id_/{_OFFICIAL}/seq",
    f"https://web.archive.org/web/20220210102816/{_OFFICIAL}/seq",
    f"{_OFFICIAL}/seq",
    f"{_OFFICIAL}/seq_new",
)
MAX_UNPACKED_BYTES = 8 * 10**9
MAX_MEMBERS = 100_000


@dataclass(frozen=True)
class Delivery:
    sequence: str
    status: str
    """present, fetched or failed"""
    detail: str = ""


def fetch_sequences(
    data: PathLike | None, set_name: str | None, seq: str | Sequence[str] | None, mirrors: Sequence[str]
) -> list[Delivery]:
    """Get the folders of catalogue targets. Each mirror is a web address or a folder that holds the zips."""
    root = data_folder(data)
    empty = Data(DEFAULT, root, [])
    names = empty.names(empty.subset(set_name), seq)
    if names is None:
        raise InputError("say what to fetch, as in --set otb2013 or --seq Deer,Woman")
    for mirror in mirrors:
        if not _is_url(mirror) and not Path(mirror).is_dir():
            raise InputError(f"{mirror}: expected an http or https address, or a folder of zips")
    scratch = root / ".fetch"
    with exclusive(scratch):
        folders = dict.fromkeys(catalogue()[name].folder for name in names)
        return [_fetch(folder, root, scratch, mirrors or MIRRORS) for folder in folders]


def _is_url(mirror: str) -> bool:
    return mirror.lower().startswith(("http://", "https://"))


def _named(paths: list[Path], name: str) -> Path | None:
    return next((path for path in paths if plain(path.name) == plain(name)), None)


def _problem(folder: Path) -> str:
    return next(
        filter(
            None,
            (inspect(target).problem for target in DEFAULT.targets_in(folder, truths_in(listing(folder)[0]))),
        ),
        "",
    )


def _fetch(name: str, root: Path, scratch: Path, mirrors: Sequence[str]) -> Delivery:
    old = _named(listing(root)[1], name)
    if old and not _problem(old):
        return Delivery(name, "present")
    problems = []
    staged = scratch / "unpacked"
    for mirror in mirrors:
        shutil.rmtree(staged, ignore_errors=True)
        try:
            whole = _stage(name, mirror, scratch, staged)
            if old:
                log.warning("the damaged %s is now in %s", name, set_aside([old], root))
            whole.rename(root / name)
        except InputError as error:
            problems.append(f"{mirror}: {error}")
        else:
            log.info("fetched %s", name)
            return Delivery(name, "fetched", mirror)
        finally:
            shutil.rmtree(staged, ignore_errors=True)
    return Delivery(name, "failed", "; ".join(problems))


def _stage(name: str, mirror: str, scratch: Path, staged: Path) -> Path:
    if not _is_url(mirror):
        archive = _named(listing(Path(mirror))[0], f"{name}.zip")
        if archive is None:
            raise InputError(f"no {name}.zip")
        return _unpack(archive, name, staged)
    # Each mirror has its own partial file: two copies of a zip need not hold the same bytes.
    partial = scratch / f"{name}-{hashlib.sha256(mirror.encode()).hexdigest()[:8]}.part"
    download(f"{mirror.rstrip('/')}/{name}.zip", partial)
    try:
        return _unpack(partial, name, staged)
    finally:
        partial.unlink(missing_ok=True)


def _unpack(archive: Path, name: str, staged: Path) -> Path:
    """Unpack into `staged`, which tests every checksum, and return the sequence's folder once it is sound."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = zipped.infolist()
            if len(members) > MAX_MEMBERS or sum(m.file_size for m in members) > MAX_UNPACKED_BYTES:
                raise InputError("the zip unpacks to far more than any OTB sequence")
            paths = [PureWindowsPath(member.filename) for member in members]
            if outside := [str(path) for path in paths if path.anchor or ".." in path.parts]:
                raise InputError(f"the zip has paths outside its folder: {some(outside, 1)}")
            (staged / name).mkdir(parents=True)
            zipped.extractall(staged / name)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"not a sound zip ({error})") from error
    folder = _named(listing(staged / name)[1], name) or staged / name
    if problem := _problem(folder):
        raise InputError(f"the zip is incomplete: {problem.replace(str(folder), name)}")
    return folder
