"""Find trackers' results in folders as they lie, whichever toolkit wrote them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from otbrun.errors import InputError, MissingResultError
from otbrun.files import folder_name, listing
from otbrun.results.authors_json import read_json_runs
from otbrun.results.matlab import CURVES_FILE, read_mat_runs, read_saved_curves
from otbrun.results.run import Loader, Run, TrackerResults
from otbrun.results.text import TEXT_SUFFIXES, read_text_run
from otbrun.sequences.catalogue import catalogue
from otbrun.sequences.names import PROTOCOLS, Spellings
from otbrun.store.layout import further_seeds, recorded_runs, run_folders

# Folders that toolkits put above their trackers' folders, and that are no part of a tracker's name.
_CONTAINER = re.compile(r"(results[-_]?)?(ope|tre|sre)(?(1)([-_]\w+)?)|o?tb-?\d*|cvpr13", re.IGNORECASE)
_MAX_NAME_DEPTH = 2  # pytracking has <tracker>/<parameters>.
_MAX_DEPTH = 4


def find_results(paths: Sequence[Path], known: Iterable[str], protocol: str) -> list[TrackerResults]:
    """Find every tracker under `paths`. `known` names the targets that are there beyond the catalogue."""
    spellings = Spellings([*catalogue(), *known])
    found: dict[tuple[Path, str], TrackerResults] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such folder; expected a tracker's results")
        trackers = _search(path, spellings, protocol)
        if not trackers:
            others = [other for other in PROTOCOLS if other != protocol and _search(path, spellings, other)]
            hint = f"try --protocol {others[0]}" if others else "expected files such as Deer.txt"
            raise MissingResultError(f"{path}: no {protocol.upper()} results for these sequences; {hint}")
        for tracker in trackers:
            same_folder = [t for t in trackers if t.path == tracker.path]
            found.setdefault((tracker.path.resolve(), tracker.name if same_folder[1:] else ""), tracker)
    return _named_apart(list(found.values()))


def _search(path: Path, spellings: Spellings, protocol: str) -> list[TrackerResults]:
    if path.is_dir():
        return _search_folder(path, (), 0, spellings, protocol)
    if CURVES_FILE.fullmatch(path.name):
        return read_saved_curves([path], protocol)
    target, suffix = _identify(path, spellings) or ("", "")
    loaders: dict[str, Loader] = {target: partial(_read, [path])}
    return [TrackerResults(suffix or folder_name(path.parent), path, {None: loaders})] if target else []


def _search_folder(
    folder: Path, names: tuple[str, ...], depth: int, spellings: Spellings, protocol: str
) -> list[TrackerResults]:
    files, subfolders = listing(folder)
    trackers = read_saved_curves(files, protocol)
    trackers += _trackers_in(folder, "/".join(names) or folder_name(folder), spellings, protocol)
    if trackers or depth == _MAX_DEPTH or _is_ours(folder):
        return trackers
    for subfolder in subfolders:
        container = _CONTAINER.fullmatch(subfolder.name)
        if container and (container[2] or protocol).lower() != protocol:
            continue
        path = names if container else (*names, subfolder.name)
        if len(path) <= _MAX_NAME_DEPTH:
            trackers += _search_folder(subfolder, path, depth + 1, spellings, protocol)
    return trackers


def _is_ours(folder: Path) -> bool:
    return (folder / "records").is_dir() or any(folder.glob("[st]re/*/records"))


def _trackers_in(folder: Path, name: str, spellings: Spellings, protocol: str) -> list[TrackerResults]:
    """Read one folder: one tracker, unless the names of its `.mat` files tell several apart."""
    trackers: dict[str, TrackerResults] = {}
    ignored: list[str] = []
    for seed in [None, *further_seeds(folder)]:
        runs: dict[tuple[str, str], list[Path]] = defaultdict(list)
        for run_folder in run_folders(folder, seed, protocol):
            files = {run.boxes for run in recorded_runs(run_folder)}.union(listing(run_folder)[0])
            for key, file in _result_files(sorted(files), spellings, ignored).items():
                runs[key].append(file)
        if seed is None and protocol != "ope":  # Only these formats hold several runs in a file.
            whole = [file for file in listing(folder)[0] if file.suffix.lower() not in TEXT_SUFFIXES]
            runs = {key: [file] for key, file in _result_files(whole, spellings, ignored).items()} | runs
        for (target, suffix), paths in runs.items():
            tracker = trackers.setdefault(
                suffix.casefold(), TrackerResults(suffix or name, folder, {}, ignored)
            )
            tracker.seeds.setdefault(seed, {})[target] = partial(_read, paths)
    if len(trackers) == 1 and not _CONTAINER.fullmatch(name):
        next(iter(trackers.values())).name = name
    return list(trackers.values())


def _result_files(files: list[Path], spellings: Spellings, ignored: list[str]) -> dict[tuple[str, str], Path]:
    found: dict[tuple[str, str], Path] = {}
    for file in files:
        if key := _identify(file, spellings):
            if found.setdefault(key, file) is not file:
                raise InputError(f"{found[key]} and {file.name} are both results for {key[0]}; expected one")
        elif file.suffix.lower() in (*TEXT_SUFFIXES, ".mat", ".json") and not file.stem.endswith("_time"):
            ignored.append(file.name)
    return found


def _identify(file: Path, spellings: Spellings) -> tuple[str, str] | None:
    """Return the target that a file's name gives, and the tracker too in `<target>_<tracker>.mat`."""
    suffix = file.suffix.lower()
    if suffix not in (*TEXT_SUFFIXES, ".mat", ".json"):
        return None
    words = file.stem.split("_")
    for end in range(len(words), 0 if suffix == ".mat" else len(words) - 1, -1):
        if target := spellings.resolve("_".join(words[:end])):
            return target, "_".join(words[end:])
    return None


def _read(files: list[Path]) -> list[Run]:
    reader = {".mat": read_mat_runs, ".json": read_json_runs}.get(files[0].suffix.lower())
    return reader(files[0]) if reader else [read_text_run(file) for file in files]


def _named_apart(trackers: list[TrackerResults]) -> list[TrackerResults]:
    """Put as many parent folders before equal names as it takes to tell them apart."""
    parents = [list(tracker.path.absolute().parts[1 : -1 - tracker.name.count("/")]) for tracker in trackers]
    while True:
        counts = Counter(tracker.name for tracker in trackers)
        clashes = [(t, above) for t, above in zip(trackers, parents, strict=True) if counts[t.name] > 1]
        if not clashes:
            return trackers
        for number, (tracker, above) in enumerate(clashes, 1):
            tracker.name = f"{above.pop() if above else number}/{tracker.name}"
