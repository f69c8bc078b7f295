"""The trackers whose results lie in one folder, with their seeds and runs."""

import re
from collections.abc import Iterator
from pathlib import Path

from otbrun.datasets.robustness import SRE_LABELS
from otbrun.datasets.spellings import Spellings
from otbrun.files import names_in
from otbrun.results.file_names import Key, results_among
from otbrun.results.run import ResultFile, TrackerResults
from otbrun.store.layout import further_seeds, recorded_runs, run_folders

_REPETITION = re.compile(r"0\d\d")


class Folder:
    """Reads names only. `trackers` has one tracker, unless the files' names tell several apart."""

    def __init__(self, path: Path, spellings: Spellings, protocol: str) -> None:
        self.path, self._spellings, self._protocol = path, spellings, protocol
        self.files, folders = names_in(path)
        self.subfolders = [path / name for name in folders]
        self.used: set[Path] = set()
        """The folders below that hold runs, and so no further trackers."""
        self.ignored: list[str] = []
        """Files that look like results but name no known target."""
        self.trackers = self._trackers()

    def _trackers(self) -> list[TrackerResults]:
        """A tracker's name is empty where its files give none."""
        trackers: dict[str, TrackerResults] = {}
        for seed, (target, name), file in self._results():
            if (tracker := trackers.get(name.casefold())) is None:
                tracker = trackers[name.casefold()] = TrackerResults(name, self.path, {})
            tracker.seeds.setdefault(seed, {}).setdefault(target, []).append(file)
        # Beside a tracker's own files, a few such as `<target>_old.txt` are no tracker.
        fewest = len(trackers[""].targets) if "" in trackers else 0
        self.ignored += [f"*_{t.name}" for t in trackers.values() if len(t.targets) < fewest]
        return [tracker for tracker in trackers.values() if len(tracker.targets) >= fewest]

    def _results(self) -> Iterator[tuple[str, Key, ResultFile]]:
        first: set[Key] = set()
        for seed in [None, *further_seeds(self.path)]:
            for folder in run_folders(self.path, seed, self._protocol):
                if self._protocol != "ope" and not (folder.name.isdigit() or folder.name in SRE_LABELS):
                    continue  # A tracker in a folder that is named after the protocol.
                self.used |= {folder, folder.parent, folder.parent.parent}
                for key, file in self._in(folder).items():
                    first.add(key)
                    yield "" if seed is None else f"seed {seed}", key, file
        if self._protocol != "ope":  # Only the other formats hold several runs in a file.
            for key, file in self._in(self.path).items():
                if key not in first and not file.is_text:
                    yield "", key, file
        elif not first:
            yield from self._in_folders_of_targets()

    def _in_folders_of_targets(self) -> Iterator[tuple[str, Key, ResultFile]]:
        """Read `<target>/<target>_001.txt` and `<target>/result.json`."""
        for folder in self.subfolders:
            match = self._spellings.match(folder.name)
            if match is None or match.suffix or (folder / "records").is_dir():
                continue
            found = self._in(folder, match.target)
            if found and all(target == match.target for target, _ in found):
                self.used.add(folder)
                for (target, name), file in found.items():
                    number = max(int(name), 1) if _REPETITION.fullmatch(name) else 0
                    seed = f"repetition {number}" if number > 1 else ""
                    yield seed, (target, "" if number else name), file._replace(repetition=max(number - 1, 0))

    def _in(self, folder: Path, own_target: str = "") -> dict[Key, ResultFile]:
        files, subfolders = names_in(folder)
        recorded = {run.target for run in recorded_runs(folder)} if "records" in subfolders else set()
        others = tuple(name for name in files if name.removesuffix(".txt") not in recorded)
        named, ignored = results_among(others, self._spellings, own_target)
        self.ignored += ignored
        times, results = folder / "times" if "times" in subfolders else None, {}
        for key, (name, twins, timing, is_timed_here) in named.items():
            place = folder if is_timed_here else times
            results[key] = ResultFile(folder, name, False, place and place / timing, 0, twins)
        # otbrun spells names exactly, so its run on a clip `girl.mp4` is not one on the target Girl.
        for target in sorted(recorded.intersection(self._spellings.known)):
            results[target, ""] = ResultFile(folder, f"{target}.txt", True)
        return results
