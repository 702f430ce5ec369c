"""Asks a command, which reads the prompt on standard input and prints the answer."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from guard.matching.judge.errors import MAX_ANSWER_BYTES, JudgeError, excerpt, too_long, too_slow

INSIDE_JUDGE = "GUARD_INSIDE_JUDGE"
"""Set for the command, so that a guard which watches it does not ask the judge in turn."""
_LAST_OUTPUT_WAIT = 0.5


def ask_command(command: str, prompt: str, timeout: float, cwd: Path | None) -> str:
    words = _split(command)
    name = f"`{words[0]}`"  # its arguments may hold a key
    process = _start(words, prompt, cwd)
    assert process.stdout is not None
    assert process.stderr is not None
    answer, complaint = _Output(process.stdout, process.kill), _Output(process.stderr, process.kill)
    try:
        status = process.wait(timeout)
    except subprocess.TimeoutExpired:
        raise too_slow(name, timeout) from None
    finally:
        _end_group(process)
    text, errors = answer.text(), complaint.text()
    if answer.overflowed or complaint.overflowed:
        raise too_long(name)
    if status:
        said = excerpt(errors or text)
        raise JudgeError(f"{name} exited with status {status}" + (f": {said}" if said else ""))
    if not text.strip():
        raise JudgeError(f"{name} printed nothing")
    return text


def _split(command: str) -> list[str]:
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise JudgeError(f"the command cannot be split into words: {str(error).lower()}") from None
    if not words:
        raise JudgeError("the command is empty")
    return [os.path.expanduser(words[0]), *words[1:]]


def _start(words: list[str], prompt: str, cwd: Path | None) -> "subprocess.Popen[bytes]":
    try:
        with tempfile.TemporaryFile() as stdin:  # a pipe would hold us up if the command did not read it
            stdin.write(prompt.encode("utf-8", "replace"))
            stdin.seek(0)
            return subprocess.Popen(
                words,
                bufsize=0,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=cwd,
                env={**os.environ, INSIDE_JUDGE: "1"},
                start_new_session=True,
            )
    except (OSError, ValueError) as error:
        raise JudgeError(f"`{words[0]}` could not be run: {getattr(error, 'strerror', error)}") from None


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class _Output:
    """Reads a pipe in the background, up to the limit."""

    def __init__(self, pipe: IO[bytes], on_overflow: Callable[[], None]) -> None:
        self._data = bytearray()
        self._thread = threading.Thread(target=self._read, args=(pipe, on_overflow), name="guard-judge", daemon=True)
        self._thread.start()

    @property
    def overflowed(self) -> bool:
        return len(self._data) > MAX_ANSWER_BYTES

    def text(self) -> str:
        self._thread.join(_LAST_OUTPUT_WAIT)  # a child that left the group may hold the pipe open for good
        return self._data.decode("utf-8", "replace")

    def _read(self, pipe: IO[bytes], on_overflow: Callable[[], None]) -> None:
        with pipe:
            while not self.overflowed and (chunk := pipe.read(2**16)):
                self._data += chunk
        if self.overflowed:
            on_overflow()
