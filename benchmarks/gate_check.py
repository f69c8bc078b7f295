"""Show both sides of the regression gate: unseen seeds pass, and trackers with a flipped sign fail.

Needs OTB_ROOT. The baseline has seeds 0 to 7.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from measure import otbrun, run

BASELINE = Path(__file__).parents[1] / "results" / "baseline.json"
TRACKERS = ("tpt", "apt", "mpt", "cpt", "cvt", "tpcf")
UNSEEN_SEEDS = range(100, 104)

BROKEN = """
from otbrun.trackers.tpt import appearance, tracker

scores = appearance.Appearance.scores
appearance.Appearance.scores = lambda self, tensors: scores(self, tensors) * (-1 if self.positive else 1)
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


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for seed in UNSEEN_SEEDS:
            out = Path(scratch, str(seed))
            run(otbrun("track", *TRACKERS, "--set", "ci", "--seed", seed, "--out", out))
            print(f"seed {seed}:", *(gate(out) or ["passes"]), sep="\n  ", flush=True)
        broken = Path(scratch, "broken.py")
        broken.write_text(BROKEN)
        run(
            otbrun(
                "track",
                *(f"{broken}:{name}" for name in TRACKERS[:4]),
                "--set",
                "ci",
                "--out",
                out,
                "--force",
            )
        )
        print("the sign of the score flipped:", *(gate(out) or ["passes"]), sep="\n  ")


if __name__ == "__main__":
    main()
