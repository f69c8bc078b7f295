"""Where OTB's zips come from: one archive of all sequences, or one zip for each."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from otbrun.archives import unpack
from otbrun.errors import InputError
from otbrun.files import listing
from otbrun.sequences.download import download
from otbrun.sequences.names import plain

log = logging.getLogger(__name__)

ARCHIVE = "https://ndownloader.figshare.com/files/42879853"
"""All of OTB-100, 2.7 GB: doi.org/10.6084/m9.figshare.24427468.v1."""
ARCHIVE_SHA256 = "aad6be170d417777a5cee0b99bdd367e540b81f9020ac08b5c96d4d5d5094be5"

_OFFICIAL = "http://cvlab.hanyang.ac.kr/tracker_benchmark"
MIRRORS = (
    f"https://web.archive.org/web/20221118171918id_/{_OFFICIAL}/seq",
    f"https://web.archive.org/web/2020id_/{_OFFICIAL}/seq",
    f"https://web.archive.org/web/2016id_/{_OFFICIAL}/seq",
    f"https://web.archive.org/web/20220210102816/{_OFFICIAL}/seq",
    f"{_OFFICIAL}/seq",
    f"{_OFFICIAL}/seq_new",
)
_FEW = 10
"""So few sequences are tried one by one before the whole archive."""


def built_in(is_most_wanted: bool, lacking: int) -> list[str]:
    if not is_most_wanted:
        return list(MIRRORS)
    return [ARCHIVE, *MIRRORS] if lacking > _FEW else [*MIRRORS, ARCHIVE]


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def zips_of(source: str, names: Sequence[str]) -> Iterator[tuple[str, Sequence[str]]]:
    """Yield the address or path of each zip to try, with the sequences that it should hold."""
    if is_url(source) and source != ARCHIVE and not source.lower().endswith(".zip"):
        yield from ((f"{source.rstrip('/')}/{name}.zip", [name]) for name in names)
    elif is_url(source) or Path(source).is_file():
        yield source, names
    else:
        files = {plain(file.name): str(file) for file in listing(Path(source))[0]}
        whole = next((files[key] for key in files if key.startswith("otb") and key.endswith("zip")), None)
        single = [name for name in names if plain(f"{name}.zip") in files or not whole]
        for name in single:
            yield files.get(plain(f"{name}.zip"), str(Path(source, f"{name}.zip"))), [name]
        if whole and len(single) < len(names):
            yield whole, [name for name in names if name not in single]


def unpack_sequences(place: str, names: Sequence[str], scratch: Path, staged: Path) -> None:
    """Unpack those sequences of a zip to `staged/<name>`, after downloading it if need be."""
    # Each address has its own partial file: two copies of a zip need not hold the same bytes.
    partial = scratch / f"{hashlib.sha256(place.encode(errors='replace')).hexdigest()[:16]}.part"
    archive = partial if is_url(place) else Path(place)
    if is_url(place):
        download(place, partial)
    elif not archive.is_file():
        raise InputError(f"no {archive.name}")
    wanted = {plain(name): name for name in names}
    only = wanted.get(plain(PurePosixPath(place.replace("\\", "/")).stem))

    def renamed(parts: Sequence[str]) -> Sequence[str]:
        if parts and parts[0] == "__MACOSX":
            return ()
        for depth, part in enumerate(parts[:-1]):
            if name := wanted.get(plain(part)):
                return name, *parts[depth + 1 :]
        return (only, *parts) if only else ()

    try:
        if not only:
            _check_sum(archive, place)
        unpack(archive, staged, renamed)
    except InputError as error:
        partial.unlink(missing_ok=True)
        raise InputError(str(error).removeprefix(f"{archive}: ")) from error
    partial.unlink(missing_ok=True)


def _check_sum(archive: Path, place: str) -> None:
    with archive.open("rb") as file:
        if (found := hashlib.file_digest(file, "sha256").hexdigest()) == ARCHIVE_SHA256:
            return
    if place == ARCHIVE:
        raise InputError(f"its SHA-256 is {found}; expected {ARCHIVE_SHA256}")
    log.warning("%s has not the SHA-256 of the published archive; each sequence is checked by itself", place)
