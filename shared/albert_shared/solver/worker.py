"""For processes that are started only to run the solver."""

import multiprocessing
import os
import signal
import threading
from multiprocessing.context import SpawnContext


def worker_context() -> SpawnContext:
    """How to start one. A fork would inherit the port and the data folder's lock."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or a `random.py` in the current folder is run in place of Python's own
    return multiprocessing.get_context("spawn")


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
