"""The command line. It only parses and calls, and each command imports what it needs when it runs."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

import click

from otbrun import __version__
from otbrun.allocator import keep_freed_memory
from otbrun.cli import data, demo, scores, tracking, views
from otbrun.cores import ONE_THREAD
from otbrun.errors import InputError

log = logging.getLogger("otbrun")


@click.group(
    commands=[
        demo.demo,
        tracking.track,
        tracking.trackers,
        scores.evaluate,
        scores.export,
        views.plot,
        views.report,
        views.render,
        data.check,
        data.fetch,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110},
)
@click.version_option(__version__, prog_name="otbrun")
def commands() -> None:
    """Run, score and plot single-object trackers on the OTB benchmark.

    Exit status: 0 success, 1 a failed run or a regression, 2 bad usage or input.
    """


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        kind = {logging.WARNING: "note: ", logging.ERROR: "error: "}.get(record.levelno, "")
        click.echo(kind + " ".join(record.getMessage().splitlines()), err=True)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. Without `arguments`, take the process's own, and end the process too."""
    status = 1
    if arguments is None:
        atexit.register(lambda: _end(status))  # It runs after the handlers that commands register.
    _prepare_process()
    status = _run(arguments)
    sys.exit(status)


def _end(status: int) -> NoReturn:
    """Python would first free every object, which takes a twentieth of a short command."""
    with suppress(OSError):  # What a full disk has refused was reported then.
        click.echo(nl=False)
    os._exit(status)


def _prepare_process() -> None:
    os.environ.update(ONE_THREAD)
    gc.set_threshold(100_000)  # Commands make many small objects, and few cycles.
    keep_freed_memory()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A console may lack a letter, and a file name be no text.
            stream.reconfigure(errors="backslashreplace")
    log.handlers, log.propagate = [_Messages()], False
    log.setLevel(logging.INFO)


def _run(arguments: Sequence[str] | None) -> int:
    """Turn whatever stops a command into one line and an exit status."""
    try:
        return commands.main(arguments, prog_name="otbrun", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        log.error("%s", error.format_message())
    except InputError as error:
        log.error("%s", error)
    except (ChildProcessError, MemoryError) as error:
        log.error("%s", str(error) or "out of memory")
        return 1
    except OSError as error:
        log.error("%s", f"{error.filename}: {error.strerror}" if error.filename else error)
    except click.Abort:
        log.error("interrupted; what was finished is kept")
        return 130
    except SystemExit as end:  # From click, after shell completion or a closed pipe.
        return int(end.code or 0)
    return 2
