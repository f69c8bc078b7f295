"""What a data set says of itself. The defaults are the rules of OTB, from which most others derive."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from otbrun.boxes import Flags, Floats
from otbrun.datasets.tables import table
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.metrics.curves import Curve
from otbrun.metrics.definitions import Metric, usual_metrics
from otbrun.metrics.frames import FrameScores, Pairing, overlap_and_error
from otbrun.sequences.protocols import Start


@dataclass(frozen=True)
class Subset:
    title: str
    names: Sequence[str]
    is_split: bool = False
    """A split is a folder of the download: naming it does not demand that it is whole."""


class Fitted(NamedTuple):
    """A run of an unexpected length, as it is scored from row `row` of the truth."""

    row: int
    rows: Floats
    note: str = ""


class Attempt(NamedTuple):
    """One seed's boxes on a target, as a file has them, with the seconds of each frame if they are known."""

    rows: Floats
    seconds: Floats | None


class Dataset:
    """A subclass gives `key`, `title` and `find`, and whatever else differs from these defaults."""

    key: str
    """Its name for `--dataset` and in JSON."""
    title: str
    origin = 1
    """The top left pixel in its files, and so in its results."""
    attribute_names: Mapping[str, str] = {}
    protocols: Sequence[str] = ("ope",)

    metrics: Sequence[Metric] = usual_metrics()
    """All that are computed, in the order of a table's columns. The first ranks the trackers."""
    usual: Sequence[str] = ("auc", "precision")
    """The columns of a paper. They get intervals, their curves are plotted, and the gate watches them."""
    pools_frames = False
    """Whether frames weigh equally, and not targets."""
    drops_empty_curves = True
    scores_missing_results = False
    """Whether a target without a result counts as all zeros. Else it is refused."""
    averages_rates = False
    """Whether speed is the mean of 1 / time, and not frames over seconds."""

    result_prefix = ""
    """What pytracking puts before a target's name."""
    folder_names = ""
    """A pattern for the folders, above or below a tracker's, in which toolkits keep its results."""
    aliases: Mapping[str, str] = {}
    """Other names of targets, in lower case."""

    # The layout

    def find(self, root: Path) -> Iterator[Target]:
        """Yield the targets that lie under `root` in this layout, without reading their truth."""
        raise NotImplementedError

    def recognises(self, targets: Sequence[Target]) -> bool:
        """Tell whether what `find` found is this data set, and not just laid out like it."""
        return any(target.name in self.names for target in targets)

    @cached_property
    def subsets(self) -> Mapping[str, Subset]:
        """The lists of targets that `--set` can name. By default, the one in its table, if it has one."""
        return {"all": Subset(self.title, list(table(self.key)))} if table(self.key) else {}

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name for subset in self.subsets.values() for name in subset.names)

    def subset_named(self, name: str) -> Subset | None:
        return self.subsets.get(name.strip().lower())

    def usual_targets(self, targets: Sequence[Target]) -> Sequence[Target]:
        """Choose among the targets that are there, for a user who names none."""
        return [target for target in targets if target.name in self.names] or targets

    def siblings(self, word: str, targets: Sequence[Target]) -> list[str]:
        """Name the targets of a sequence that has several."""
        return []

    def advice(self, root: Path, name: str) -> str:
        """Say how to get a target or a subset that is missing or damaged."""
        return ""

    # What a score covers

    def subset_holding(self, targets: Sequence[Target], asked: Subset | None) -> Subset | None:
        names = {target.name for target in targets}
        return next((s for s in (asked, *self.subsets.values()) if s and names.issubset(s.names)), None)

    def key_of(self, target: Target) -> str:
        """Name the data set whose rules score a target."""
        return self.key

    def title_outside_subsets(self, targets: Sequence[Target], root_name: str) -> str:
        strangers = sum(target.name not in self.names for target in targets) if self.names else 0
        return self.title + f" ({strangers} not on its test list)" * bool(strangers)

    def attributes_of(self, targets: Sequence[Target]) -> tuple[list[Sequence[str]], int | None]:
        """Return each target's attributes, and the year of that list where there are several."""
        return [target.attributes for target in targets], None

    def remarks(self, targets: Sequence[Target]) -> list[str]:
        """Say what a user should know of the truth that is being scored."""
        return []

    # The rules

    def starts(self, target: Target, protocol: str) -> list[Start]:
        """List a target's runs under one of `protocols`, in the official order."""
        if not target.has_box[0]:
            raise InputError(f"{target.truth_file}, line 1: no box to start from")
        return [Start("", 0, target.truth[0])]

    def fit(self, target: Target, row: int, rows: Floats) -> Fitted | None:
        """Place a run from `row` that has not one box for each frame; None refuses it.

        Boxes may be missing at the end where the truth has none either, as they change no score.
        """
        end = row + len(rows)
        if end < len(target.rows) and not target.has_box[end:].any():
            return Fitted(row, padded(rows, len(target.rows) - row))
        return None

    def is_repaired(self, rows: Floats, truth: Floats) -> Flags:
        """Mark the results that give way to the one before them. It is asked only of runs with a flaw."""
        bad = (rows[:, 2] <= 0) | (rows[:, 3] <= 0) | np.isnan(rows).all(axis=1)
        return bad & ~np.isnan(truth).any(axis=1)

    def measure(self, target: Target, pairing: Pairing) -> FrameScores:
        return with_unusable_truth(overlap_and_error(pairing.boxes, pairing.truth), pairing)

    def metric(self, key: str) -> Metric:
        for metric in self.metrics:
            if metric.key == key:
                return metric
        raise InputError(
            f"{self.title} has no metric {key}: expected {', '.join(m.key for m in self.metrics)}"
        )

    @cached_property
    def curves(self) -> Mapping[str, Curve]:
        return {m.source.key: m.source for m in self.metrics if isinstance(m.source, Curve)}

    # Other people's files

    @property
    def results_folder(self) -> str:
        """Where `track` puts this data set's results in a tracker's folder."""
        return self.key

    got10k_reads_submission = False
    """Whether the got10k toolkit keeps this data set's results as `submission` lays them out."""

    def name_for(self, toolkit: str, target: Target) -> str:
        """Spell a target as `got10k` or `mat` wants it."""
        return target.name

    def saved_curve_order(self, targets: int) -> Sequence[str] | None:
        """Name the rows of the official toolkit's saved curves, where their order is known."""
        return None

    def published(self, protocol: str) -> dict[str, dict[str, dict[str, float]]]:
        """Return published scores by tracker, metric and target."""
        return {}

    def submission(self, target: Target, attempts: Sequence[Attempt]) -> Iterator[tuple[str, str]]:
        """Yield the name and the text of each file that the server wants for a target."""
        raise InputError(f"{self.title} has no server to submit to; `otbrun eval` scores it here")


def with_unusable_truth(measures: dict[str, Floats], pairing: Pairing) -> FrameScores:
    """Apply OTB's odd rule: truth with a number that is not above 0 misses success and hits precision."""
    usable = pairing.truth.min(axis=0) > 0
    return FrameScores(measures, usable).overrule(~usable, overlap=np.nan, errors=-1)


def padded(rows: Floats, length: int) -> Floats:
    """Cut rows to a length, or fill them up with NaN."""
    return np.vstack([rows[:length], np.full((max(length - len(rows), 0), 4), np.nan)])


def never_repaired(rows: Floats, truth: Floats) -> Flags:
    return np.zeros(len(rows), bool)
