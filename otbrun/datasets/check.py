"""Say what in a data folder is present, missing or damaged, and what to do about it."""

import shlex
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tqdm import tqdm

from otbrun.cores import cores_to_use
from otbrun.datasets.data import open_data
from otbrun.datasets.otb.catalogue import SETS, members
from otbrun.datasets.otb.layout import OtbTarget
from otbrun.datasets.target import Target
from otbrun.errors import InputError, counted, some
from otbrun.files import PathLike
from otbrun.sequences.frames import stream


@dataclass(frozen=True)
class Finding:
    target: str
    status: str
    """present, missing or damaged"""
    frames: int = 0
    problem: str = ""
    remedy: str = ""


def inspect(target: Target) -> Finding:
    """Read a target's ground truth and decode each of its frames."""
    try:
        target.dataset.starts(target, "ope")
        return Finding(target.name, "present", sum(1 for _ in stream(target.footage())))
    except (InputError, OSError) as error:
        remedy = (
            target.dataset.advice(target.folder.parent, target.name)
            if isinstance(target, OtbTarget)
            else "mend that file"
        )
        return Finding(target.name, "damaged", problem=str(error), remedy=remedy)


def check_data(
    data: PathLike | None, set_name: str | None, seq: str | Sequence[str] | None, jobs: int | None
) -> list[Finding]:
    """Inspect the targets asked for, or else all that are there."""
    dataset = open_data(data, may_be_empty=bool(set_name or seq))
    names = dataset.names(dataset.subset(set_name), seq) or [t.name for t in dataset.select(None, None)]

    def finding(name: str) -> Finding:
        if name in dataset.targets:
            return inspect(dataset.targets[name])
        return Finding(name, "missing", remedy=dataset.dataset.advice(dataset.root, name))

    with ThreadPoolExecutor(cores_to_use(jobs)) as pool:
        try:
            return list(tqdm(pool.map(finding, names), total=len(names), disable=None, leave=False))
        finally:
            pool.shutdown(cancel_futures=True)


def describe_findings(findings: Sequence[Finding], was_selected: bool) -> Iterator[str]:
    """Yield a line for each target; then, unless the user chose the targets, how complete each set is."""
    width = max(len(finding.target) for finding in findings)
    for finding in findings:
        detail = f"{finding.frames} frames" if finding.status == "present" else f"remedy: {finding.remedy}"
        yield f"{finding.target:{width}}  {finding.status}  " + "; ".join(
            filter(None, [finding.problem, detail])
        )
    sound = [finding.target for finding in findings if finding.status == "present"]
    yield f"\n{len(sound)} of {counted(len(findings), 'target')} can be tracked"
    if 0 < len(sound) < len(findings):
        yield f"To use only those, pass --seq {shlex.quote(','.join(sound))}"
    for key, title in () if was_selected else SETS.items():
        lacking = [name for name in members(key) if name not in sound]
        remedy = f"; missing {some(lacking, 3)}; remedy: otbrun fetch --set {key}" if lacking else ""
        yield f"{title}: {len(members(key)) - len(lacking)} of {len(members(key))} present{remedy}"
