"""Git's plumbing, which neither writes to the repository nor follows the user's diff settings."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from guard.actions.paths import MAX_FILE_BYTES
from guard.actions.revisions import GitError
from guard.core.errors import InputError

_INERT = ("-c", "core.fsmonitor=")
_CHUNK = 2**20


class Blobs:
    """Reads any number of objects through one process."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self._ask, self._answer = process.stdin, process.stdout

    def read(self, name: str, most: int = MAX_FILE_BYTES) -> bytes | None:
        """None if it is over `most` bytes."""
        self._ask.write(os.fsencode(name) + b"\n")
        self._ask.flush()
        header = self._answer.readline().split()
        if len(header) != 3 or header[1] != b"blob":
            raise GitError(f"git cannot read the file {name}: it is a broken link, or the clone lacks it")
        size = int(header[2])
        if size <= most:
            return self._answer.read(size + 1)[:-1]
        for done in range(0, size + 1, _CHUNK):
            self._answer.read(min(_CHUNK, size + 1 - done))
        return None


class Git:
    def __init__(self, root: Path) -> None:
        """Raises `GitError` unless git runs and the folder is in a work tree."""
        self.root = root
        # Within a hook, GIT_DIR would make git take the root for the top of the work tree. The index must be kept:
        # `git commit -a` and `git commit FILE` stage in one of their own.
        self._environment = {
            name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")
        }
        self.prefix = self.text("rev-parse", "--show-prefix")
        """The root's path from the top of the work tree."""

    def text(self, *arguments: str) -> str:
        done = self._run(arguments)
        if done.returncode:
            complaint = done.stderr.decode("utf-8", "replace").strip().partition("\n")[0].removeprefix("fatal: ")
            raise GitError(f"git cannot read {self.root}: {complaint or f'status {done.returncode}'}")
        return os.fsdecode(done.stdout).removesuffix("\n")

    def fields(self, command: str, *arguments: str) -> list[str]:
        return self.text(command, "-z", *arguments).split("\0")[:-1]

    def tree(self, revision: str) -> str:
        """Before the first commit, HEAD holds nothing."""
        if found := self._resolve(revision, "tree"):
            return found
        if revision == "HEAD":
            return self.text("hash-object", "-t", "tree", "--stdin")
        raise self._unknown(revision)

    def merge_base(self, one: str, other: str) -> str:
        commits = []
        for revision in (one, other):
            if not (commit := self._resolve(revision, "commit")):
                raise self._unknown(revision)
            commits.append(commit)
        if base := self._run(("merge-base", *commits)).stdout.decode().strip():
            return base
        raise InputError(f"`{one}` and `{other}` have no commit in common{self._if_shallow()}")

    @contextmanager
    def blobs(self) -> Iterator[Blobs]:
        command = self._command(("cat-file", "--batch", "--follow-symlinks"))
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=self._environment
        ) as git:
            yield Blobs(git)

    def _resolve(self, revision: str, kind: str) -> str | None:
        done = self._run(("rev-parse", "--verify", "-q", "--end-of-options", f"{revision}^{{{kind}}}"))
        found = done.stdout.decode().strip()
        return found if not done.returncode and found.isalnum() else None

    def _unknown(self, revision: str) -> InputError:
        return InputError(f"git knows no revision `{revision}`: give a commit, tag or branch{self._if_shallow()}")

    def _if_shallow(self) -> str:
        shallow = self.text("rev-parse", "--is-shallow-repository") == "true"
        return ". This clone is shallow: fetch more with `git fetch --unshallow`" * shallow

    def _command(self, arguments: tuple[str, ...]) -> list[str]:
        return ["git", "-C", str(self.root), *_INERT, *arguments]

    def _run(self, arguments: tuple[str, ...]) -> "subprocess.CompletedProcess[bytes]":
        command = self._command(arguments)
        try:
            return subprocess.run(command, input=b"", capture_output=True, env=self._environment, check=False)
        except (OSError, ValueError) as error:
            raise GitError(f"git cannot be run ({error}): install it, or put it on the PATH") from None
