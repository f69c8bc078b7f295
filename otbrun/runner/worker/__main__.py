"""The program of a worker process: it takes orders for one tracker on standard input, and answers each."""

from __future__ import annotations

import faulthandler
import os
import pickle
import sys
from functools import partial

from otbrun.runner.worker.messages import USERS_PYTHONPATH, send
from otbrun.runner.worker.runs import Runs


def main() -> None:
    # The pipes move to other descriptors, so that whatever a tracker prints goes to its log.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    setup = pickle.load(orders)
    keyboard = setup.terminal or os.devnull
    os.dup2(os.open(keyboard, os.O_RDONLY) if isinstance(keyboard, str) else keyboard, 0)
    if os.name == "posix":  # A tracker's own children must not keep the pipe open after a crash.
        os.register_at_fork(after_in_child=answers.close)
    os.environ["PYTHONPATH"] = os.environ.pop(USERS_PYTHONPATH, "")
    faulthandler.enable()
    send(answers, None)  # This Python can run a worker.
    runs, order = Runs(setup, partial(send, answers), partial(pickle.load, orders)), None
    while orders.peek(1):
        order = pickle.load(orders)
        send(answers, runs.answer(order))
    if order and order.tracker.is_built_in:
        os._exit(0)  # Ours have nothing to flush, and numba is slow to unload.


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:  # Under --debug, Ctrl-C reaches the worker too. The command reports it.
        sys.exit(130)
