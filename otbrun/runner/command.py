"""One `track` command: check what can be checked, lock the folders, run what is left to do, and sum up."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import Any, cast

from otbrun.cores import cores_to_use
from otbrun.errors import InputError, counted
from otbrun.files import as_path
from otbrun.runner.cluster import connect, run_on_cluster
from otbrun.runner.courses import Course, dataset_courses
from otbrun.runner.job import Job, Outcome
from otbrun.runner.launch import devices
from otbrun.runner.ledger import Ledger, RunReport, one_line
from otbrun.runner.local import Endings, OnAdvance, run_in_turn, run_locally
from otbrun.runner.options import TrackOptions
from otbrun.runner.plan import PlannedRun, plan_runs
from otbrun.runner.progress import Progress
from otbrun.runner.variants import named_variants
from otbrun.store.writing import claimed
from otbrun.trackers.registry import prepare

log = logging.getLogger(__name__)

CLIP_TRACKER = "tpcf"

type Executor = Callable[[Sequence[Job], OnAdvance], Endings]


def run_command(options: TrackOptions) -> list[RunReport]:
    """Bring each variant's folder up to date, and report on all the runs that were asked for."""
    trackers = cast(list[Any], options.trackers)
    if not trackers and options.video is None:
        raise InputError("no tracker: name one, such as tpt; `otbrun trackers` lists them")
    variants = named_variants(
        trackers or [CLIP_TRACKER], options.params or {}, options.grid or {}, options.name
    )
    with ExitStack() as stack:
        execute = _executor(options, stack)
        plans = plan_runs(variants, _courses(options), options)
        progress = stack.enter_context(closing(Progress(has_bar=not options.debug, show=options.show)))
        ledgers = {}
        for folder, runs in plans.items():
            stack.enter_context(claimed(folder))
            ledgers[runs[0].variant] = Ledger(folder, runs, options.force, bool(options.scheduler))
        pending = [run for ledger in ledgers.values() for run in ledger.pending]
        if skipped := sum(map(len, plans.values())) - len(pending):
            log.info("skipped %s, finished before with the same settings", counted(skipped, "run"))
        for name in dict.fromkeys(run.variant for run in pending):
            prepare(variants[name])
        if pending:
            _try_loading(pending, execute)
            _run(pending, ledgers, execute, progress)
    return _summed_up(list(ledgers.values()))


def _courses(options: TrackOptions) -> list[Course]:
    if options.video is None and options.box is None:
        return dataset_courses(options.data, options.dataset, options.set_name, options.seq, options.protocol)
    selects = options.dataset or options.set_name or options.seq or options.protocol.lower() != "ope"
    if options.video is None or selects:
        raise InputError("--box goes with --video, and --video without --dataset, --set, --seq or --protocol")
    from otbrun.runner.clips import clip_course

    return [clip_course(as_path(options.video), options.box, as_path(options.out))]


def _executor(options: TrackOptions, stack: ExitStack) -> Executor:
    gpus, cores = devices(cast(list[int], options.gpus)), cores_to_use(options.jobs)
    if options.scheduler:
        return partial(run_on_cluster, client=stack.enter_context(connect(options.scheduler)))
    if options.debug or options.show:
        return partial(run_in_turn, gpus=gpus, in_step=options.show)
    workers = options.jobs or len(gpus) or max(cores // options.threads, 1)
    return partial(run_locally, workers=workers, gpus=gpus)


def _try_loading(runs: Sequence[PlannedRun], execute: Executor) -> None:
    """Refuse a tracker that cannot be loaded before another one's runs have changed anything."""
    jobs = {run.job.tracker.name: run.job for run in runs}
    trials = [replace(job, source=None) for job in jobs.values() if not job.tracker.is_built_in]
    if len(jobs) > 1 and trials:
        with closing(execute(trials, lambda index, advance: None)) as endings:
            for _, outcome in endings:
                _refuse_bad_usage(outcome)


def _run(runs: list[PlannedRun], ledgers: dict[str, Ledger], execute: Executor, progress: Progress) -> None:
    # Seed by seed, as another seed may take another load; and the longest first, so that all end together.
    runs = sorted(runs, key=lambda run: (0 if run.job.tracker.is_built_in else run.job.seed, -run.length))
    progress.begin(runs)
    noted = set()
    with closing(execute([run.job for run in runs], progress.advance)) as endings:
        for index, outcome in endings:
            _refuse_bad_usage(outcome)
            run = runs[index]
            ledgers[run.variant].enter(run, outcome)
            progress.finish(index)
            if (obstacle := outcome.answer.obstacle) and (name := run.job.tracker.name) not in noted:
                noted.add(name)
                log.warning(
                    "%s is built anew for each run, as it cannot be copied (%s)", name, one_line(obstacle)
                )
            if outcome.answer.failure and run.job.host.debug:
                return


def _refuse_bad_usage(outcome: Outcome) -> None:
    if outcome.answer.blame == "usage":
        raise InputError(one_line(outcome.answer.failure))


def _summed_up(ledgers: Sequence[Ledger]) -> list[RunReport]:
    for ledger in ledgers:
        if done := [report for report in ledger.reports if report.status == "done"]:
            fps = sum(report.frames for report in done) / sum(report.seconds for report in done)
            log.info(
                "%s: %s at %.1f frames a second, in %s",
                done[0].tracker,
                counted(len(done), "run"),
                fps,
                ledger.folder,
            )
    reports = [report for ledger in ledgers for report in ledger.reports]
    for problem in dict.fromkeys(report.problem for report in reports if report.problem):
        log.error("%s", problem)
    return reports
