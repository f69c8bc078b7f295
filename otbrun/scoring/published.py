"""Published trackers' scores on OTB-2013, target by target."""

import csv
import logging
from pathlib import Path

from otbrun.errors import some
from otbrun.scoring.scores import TrackerScores, blank_values
from otbrun.sequences.coverage import Coverage

log = logging.getLogger(__name__)


def published_scores(coverage: Coverage) -> list[TrackerScores]:
    """Return the published trackers on exactly these targets; none if the table lacks any of them."""
    lines = Path(__file__).with_name("published.csv").read_text("utf-8").splitlines()
    table = list(csv.DictReader(line for line in lines if not line.startswith("#")))
    if uncovered := [name for name in coverage.names if name not in table[0]]:
        log.warning("no published scores are added: they cover OTB-2013, which lacks %s", some(uncovered))
        return []
    trackers: dict[str, TrackerScores] = {}
    for row in (row for row in table if row["protocol"] == coverage.protocol):
        blank = TrackerScores(row["tracker"], blank_values(1, len(coverage.names)), published=True)
        trackers.setdefault(blank.name, blank).values[row["metric"]][0] = [
            row[name] for name in coverage.names
        ]
    if absent := sorted({row["tracker"] for row in table} - trackers.keys()):
        log.warning("no published %s scores for %s", coverage.protocol.upper(), some(absent))
    return list(trackers.values())
