"""Show both sides of the regression gate: unseen seeds pass, and trackers with a flipped sign fail.

Needs OTB_ROOT. The baseline has seeds 0 to 15.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from measure import otbrun, run

BASELINE = Path(__file__).parents[1] / "results" / "baseline.json"
REPEATS = {"tpt": 1, "cpt": 1, "tpcf": 1, "tpnet": 1, "cvt": 4, "apt": 4, "mpt": 4}  # As in `make regress`.
UNSEEN_SEEDS = (100, 200, 300)

BROKEN = """
from otbrun.trackers.tpt import appearance, tracker
from otbrun.trackers.cvt import tracker as voting

elect = voting.elect
voting.elect = lambda responses: elect(responses.max() - responses)
cvt = voting.CollaborativeVotingTracker

scores = appearance.Appearance.scores
appearance.Appearance.scores = lambda self, tensors, priors, leaders: (
    scores(self, tensors, priors, len(priors)) * (-1 if self.positive else 1)
)
tpt, cpt = tracker.TensorPoolingTracker, tracker.ConcatenationPoolingTracker
apt, mpt = tracker.AveragePoolingTracker, tracker.MaxPoolingTracker
"""


def gate(results: Path) -> list[str]:
    """Return the regressions that the gate reports."""
    command = otbrun("eval", results, "--set", "ci", "--baseline", BASELINE)
    finished = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    regressions = [line for line in finished.stderr.splitlines() if line.startswith("REGRESSION")]
    if finished.returncode != bool(regressions):
        sys.exit(finished.stderr)
    return regressions


def track(out: Path, seed: int, names: dict[str, int], prefix: str = "") -> None:
    for name, repeats in names.items():
        options = ["--set", "ci", "--seed", seed, "--repeats", repeats, "--out", out, "--force"]
        run(otbrun("track", prefix + name, *options))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for seed in UNSEEN_SEEDS:
            out = Path(scratch, str(seed))
            track(out, seed, REPEATS)
            print(f"seeds from {seed}:", *(gate(out) or ["pass"]), sep="\n  ", flush=True)
        Path(scratch, "broken.py").write_text(BROKEN)
        track(
            out,
            0,
            {name: n for name, n in REPEATS.items() if name not in ("tpcf", "tpnet")},
            f"{scratch}/broken.py:",
        )
        print("the sign of the score flipped:", *(gate(out) or ["passes"]), sep="\n  ")


if __name__ == "__main__":
    main()
