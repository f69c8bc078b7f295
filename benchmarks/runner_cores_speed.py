"""`track` with the built-in trackers: a second core, and the first run after installing.

Needs OTB_ROOT.
"""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import Command, data_folder, otbrun, run, show

import otbrun as package
from otbrun.sequences.synthetic import write_sequence


def track(scratch: Path, tracker: str, data: Path, *words: object) -> Command:
    return otbrun("track", tracker, "--data", data, "--out", scratch / "out", "--force", *words)


def cores(scratch: Path, data: Path, clip: Path) -> Iterator[list[str]]:
    for tracker, seq in ("tpcf", "David,Girl,Walking2,Woman"), ("tpt", "Jumping"), ("cvt", "Jumping"):
        run(track(scratch, tracker, clip))  # Compiles it.
        one, two = (
            run(track(scratch, tracker, data, "--seq", seq, "--jobs", jobs)).seconds for jobs in (1, 2)
        )
        yield [f"{tracker} on {seq}", f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}"]


def first_run(scratch: Path, clip: Path) -> Iterator[list[str]]:
    """Run a copy of the package in which nothing can be cached: a file has the name `__pycache__`."""
    site, source = scratch / "site", Path(package.__file__).parent
    shutil.copytree(source, site / "otbrun", ignore=shutil.ignore_patterns("__pycache__"))
    for catalogue in source.parent.glob("sequences.yaml"):
        shutil.copy(catalogue, site)
    for module in list(site.rglob("__init__.py")):
        module.with_name("__pycache__").touch()
    for tracker in ("tpt", "cvt", "tpcf"):
        cache, command = str(scratch / f"cache-{tracker}"), track(scratch, tracker, clip, "--jobs", 1)
        first, second = (run(command, watch=True, cwd=site, XDG_CACHE_HOME=cache) for _ in range(2))
        yield [tracker, f"{first.seconds:.1f} s", f"{second.seconds:.1f} s", f"{first.megabytes:.0f} MB"]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch, clip = Path(name), Path(name, "Clip")
        write_sequence(clip, "Lighting", 8)
        rows = cores(scratch, data_folder("OTB_ROOT"), clip)
        show("Cores", ["Task", "One core", "Two cores", "Ratio"], rows)
        rows = first_run(scratch, clip)
        show("A read-only installation, 8 frames", ["Tracker", "First run", "Second run", "Peak"], rows)


if __name__ == "__main__":
    main()
