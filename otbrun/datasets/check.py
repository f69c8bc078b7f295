"""Say what in a data folder is present, missing or damaged, and what to do about it."""

import shlex
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import takewhile
from threading import Event

from tqdm import tqdm

from otbrun.cores import cores_to_use
from otbrun.datasets.data import Data, Names, open_data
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


def check_data(
    data: PathLike | None, dataset: str | None, set_name: str | None, seq: Names, jobs: int | None
) -> tuple[Data, list[Finding]]:
    """Inspect the targets asked for, or else all that `track` would take."""
    found = open_data(data, dataset, may_be_empty=bool(set_name or seq))
    names = found.names(found.subset(set_name), seq) or [target.name for target in found.select(None, None)]
    here = [found.targets[name] for name in names if name in found.targets]
    found.refuse_twins(here)
    findings = {finding.target: finding for finding in inspect_all(here, jobs)}
    return found, [
        findings.get(name) or Finding(name, "missing", remedy=found.dataset.advice(found.root, name))
        for name in names
    ]


def inspect_all(targets: Sequence[Target], jobs: int | None) -> list[Finding]:
    """Read each target's ground truth and decode each of its frames."""
    ended = Event()
    with ThreadPoolExecutor(cores_to_use(jobs)) as pool:
        try:
            findings = pool.map(lambda target: _inspect(target, ended), targets)
            return list(tqdm(findings, total=len(targets), disable=None, leave=False))
        finally:
            ended.set()  # After Ctrl-C, a long sequence is not decoded to its end.
            pool.shutdown(cancel_futures=True)


def _inspect(target: Target, ended: Event) -> Finding:
    try:
        target.dataset.starts(target, "ope")
        target.visible  # noqa: B018 (it reads the labels that some data sets keep beside the boxes)
        frames = takewhile(lambda _: not ended.is_set(), stream(target.footage()))
        return Finding(target.name, "present", sum(1 for _ in frames))
    except (InputError, OSError) as error:
        status, usual = ("damaged", "mend or replace it") if target.folder.exists() else ("missing", "")
        remedy = target.dataset.advice(target.folder.absolute().parent, target.name)
        return Finding(target.name, status, problem=str(error), remedy=remedy or usual)


def describe_findings(data: Data, findings: Sequence[Finding], was_selected: bool) -> Iterator[str]:
    """Yield a line for each target; then, unless the user chose the targets, how complete each set is."""
    width = max(len(finding.target) for finding in findings)
    for finding in findings:
        remedy = finding.remedy and f"remedy: {finding.remedy}"
        details = [counted(finding.frames, "frame")] if finding.frames else [finding.problem, remedy]
        yield f"{finding.target:{width}}  {finding.status}  {'; '.join(filter(None, details))}".rstrip()
    sound = [finding.target for finding in findings if finding.status == "present"]
    yield f"\n{len(sound)} of {counted(len(findings), 'target')} can be tracked"
    if 0 < len(sound) < len(findings):
        yield f"To use only those, pass --seq {shlex.quote(','.join(sound))}"
    dataset = data.dataset
    members = {name for name in sound if dataset.key_of(data.targets[name]) == dataset.key}
    if was_selected or not members or (folder := data.targets[min(members)].folder) == data.root:
        return
    for key, subset in dataset.subsets.items():
        lacking = [name for name in subset.names if name not in members]
        if subset.is_split and len(lacking) == len(subset.names):
            continue
        line = f"{subset.title}: {len(subset.names) - len(lacking)} of {len(subset.names)} present"
        remedy = dataset.advice(folder.absolute().parent, key)
        yield line + (f"; missing {some(lacking, 3)}" + (remedy and f"; remedy: {remedy}") if lacking else "")
