"""Search folders for trackers' results."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from otbrun.archives import unpacked
from otbrun.datasets.registry import CUSTOM, DATASETS
from otbrun.datasets.spellings import Spellings
from otbrun.errors import InputError, MissingResultError, counted, some
from otbrun.files import folder_name
from otbrun.results.folder import Folder
from otbrun.results.naming import named_apart, with_runs_joined
from otbrun.results.run import SUFFIXES, ResultFile, Tracker, TrackerResults
from otbrun.results.saved_curves import is_curves_file, read_saved_curves
from otbrun.store.record import read_record

_PROTOCOL_FOLDER = re.compile(r"(results[-_]?)?(ope|tre|sre)(?(1)([-_]\w+)?)", re.IGNORECASE)
_ANYONES_FOLDER = re.compile(r"(tracking_)?results?", re.IGNORECASE)
_PLACES = {dataset.key: dataset.results_folder for dataset in DATASETS if dataset is not CUSTOM}
_MAX_NAME_DEPTH = 2  # pytracking has <tracker>/<parameters>.
_MAX_DEPTH = 5


@dataclass
class Search:
    """Finds the trackers that have results for one data set and protocol."""

    spellings: Spellings
    protocol: str
    set_size: int | None = None
    """The size of the set that was asked for, which picks among saved curves."""
    notes: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    problems: list[InputError] = field(default_factory=list)
    """Files whose trackers could not even be named."""

    def trackers(self, paths: Sequence[Path], is_one_of_several: bool = False) -> list[Tracker]:
        """If this data set `is_one_of_several`, a path may have nothing for it, or be named for another."""
        found: dict[tuple[Path, str], Tracker] = {}
        for path in paths:
            if not path.exists():
                raise InputError(f"{path}: no such folder; expected a tracker's results")
            owners = (self.spellings.whose_folder(part) for part in path.absolute().parts[:-3:-1])
            if is_one_of_several and next((owner for owner in owners if owner is not None), True) is False:
                continue
            trackers = self._under(path)
            if not trackers and not is_one_of_several:
                raise self.problems[0] if self.problems else self._nothing_in(path)
            places = Counter(tracker.path for tracker in trackers)
            for tracker in trackers:
                found.setdefault((tracker.path.resolve(), tracker.name * (places[tracker.path] > 1)), tracker)
        return named_apart(with_runs_joined(list(found.values())))

    def _nothing_in(self, path: Path) -> InputError:
        others = [p for p in self.spellings.dataset.protocols if Search(self.spellings, p)._under(path)]
        example = next(iter(self.spellings.known), "<target>")
        hint = f"try --protocol {others[0]}" if others else f"expected files such as {example}.txt"
        return MissingResultError(f"{path}: no {self.protocol.upper()} results for these sequences; {hint}")

    def _under(self, path: Path) -> list[Tracker]:
        if path.is_dir() or path.suffix.lower() == ".zip":
            return self._in_folder(path if path.is_dir() else unpacked(path), (), 0)
        if is_curves_file(path.name):
            return self._curves([path])
        match = self.spellings.match(path.stem) if path.suffix.lower() in SUFFIXES else None
        if match is None:
            return []
        # The folder knows its record and its timings.
        beside = (
            t.seeds.get("", {}).get(match.target, [])
            for t in Folder(path.parent, self.spellings, "ope").trackers
        )
        file = next(
            (f for files in beside for f in files if f.name == path.name), ResultFile(path.parent, path.name)
        )
        name = match.suffix or self._name(path.parent, ())
        return [TrackerResults(name, path, {"": {match.target: [file._replace(twins=())]}})]

    def _in_folder(self, path: Path, names: tuple[str, ...], depth: int) -> list[Tracker]:
        ours, recorded = self.spellings.dataset, _recorded_dataset(path)
        if ours.results_folder and _recorded_dataset(path / ours.results_folder) == ours.key:
            return self._in_folder(path / ours.results_folder, names, depth + 1)
        # Runs on one's own sequences may be on any data set's truth, and the other way round.
        if ours is not CUSTOM and _PLACES.get(recorded or "", ours.results_folder) != ours.results_folder:
            return []
        folder = Folder(path, self.spellings, self.protocol)
        self.ignored += folder.ignored
        name = self._name(path, names)
        for tracker in folder.trackers:
            # One tracker bears its folder's name, unless that is a name that any tracker's could have.
            is_generic = self._is_container(folder_name(path)) or _ANYONES_FOLDER.fullmatch(name)
            if not tracker.name or (len(folder.trackers) == 1 and not is_generic):
                tracker.name = name
        below: list[Tracker] = []
        for subfolder in folder.subfolders if depth < _MAX_DEPTH and recorded is None else ():
            is_container = self._is_container(subfolder.name)
            if is_container is not None and _recorded_dataset(subfolder) is not None:
                is_container = None  # One of our trackers, whatever its name.
            deeper = names if is_container else (*names, subfolder.name)
            if subfolder not in folder.used and is_container is not False and len(deeper) <= _MAX_NAME_DEPTH:
                below += self._in_folder(subfolder, deeper, depth + 1)
        saved = self._curves([path / name for name in folder.files if is_curves_file(name)])
        return saved + self._without_strays(path, list(folder.trackers), below)

    def _without_strays(self, path: Path, own: list[Tracker], below: list[Tracker]) -> list[Tracker]:
        """Where a folder has both results and trackers, those that cover fewer targets are strays."""
        if not own or not below:
            return own or below
        own_size, below_size = (max(len(tracker.targets) for tracker in side) for side in (own, below))
        if own_size < below_size:
            self.notes.append(
                f"{path} also has loose files for {counted(own_size, 'target')}; they are not scored"
            )
            return below
        if strays := [tracker.name for tracker in below if len(tracker.targets) < own_size]:
            self.notes.append(f"not scored, as they cover fewer targets than {path} itself: {some(strays)}")
        return own + [tracker for tracker in below if len(tracker.targets) >= own_size]

    def _curves(self, files: list[Path]) -> list[Tracker]:
        try:
            trackers, notes = read_saved_curves(files, self.spellings.dataset, self.protocol, self.set_size)
        except InputError as error:
            self.problems.append(error)
            return []
        self.notes += notes
        return list(trackers)

    def _is_container(self, name: str) -> bool | None:
        """True for a folder named after this data set or protocol, False for another's, and else None."""
        if match := _PROTOCOL_FOLDER.fullmatch(name):
            return match[2].lower() == self.protocol
        return self.spellings.whose_folder(name)

    def _name(self, path: Path, names: tuple[str, ...]) -> str:
        own = folder_name(path).removesuffix(".zip")
        if not names and self.spellings.whose_folder(own):  # As in `results/<tracker>/<data set>`.
            own = folder_name(path.absolute().parent) or own
        return ("/".join(names) or own).removesuffix("_tracking_result")


def _recorded_dataset(folder: Path) -> str | None:
    """Return the data set that a record here names, perhaps ""; None if otbrun ran nothing here."""
    for pattern in ("records/*.json", "[st]re/*/records/*.json"):
        for record in folder.glob(pattern):
            with suppress(InputError):
                return read_record(record).dataset
            return ""
    return None
