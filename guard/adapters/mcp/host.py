"""The host's end: one message a line, on standard input and output."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Self


class Host:
    def __init__(self, source: IO[bytes], sink: IO[bytes]) -> None:
        self._source = source
        self._sink = sink
        self._writing = threading.Lock()

    @classmethod
    def on_standard_streams(cls) -> Self:
        """Takes both streams, so that no library or child process can read a message or print among them."""
        sys.stdout.flush()
        host = cls(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        return host

    def lines(self) -> Iterator[bytes]:
        return (line for line in self._source if not line.isspace())

    def send(self, line: bytes) -> None:
        """A host that has gone is noticed where its input ends."""
        with self._writing, suppress(OSError, ValueError):
            self._sink.write(line + b"\n")
            self._sink.flush()

    def close(self) -> None:
        """Waits for a line that is half written."""
        with self._writing, suppress(OSError):
            self._sink.close()
