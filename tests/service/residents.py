"""For tests that start resident processes: a folder of their own for the sockets, and an end to each one."""

import os
import signal
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def runtime_folder():
    """For XDG_RUNTIME_DIR. It is not under `tmp_path`, which is too long for a socket's name."""
    with tempfile.TemporaryDirectory(prefix="rt", dir="/tmp") as folder:
        try:
            yield Path(folder)
        finally:
            for pid in resident_ids(Path(folder)):
                kill(pid)


def resident_ids(runtime):
    return sorted(int(file.read_text()) for file in runtime.glob("*/*.pid"))


def kill(pid):
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def wait_for(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise AssertionError("it never happened")
