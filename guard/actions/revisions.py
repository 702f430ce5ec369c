"""Reads a repository's history through git's plumbing, which the user's settings do not change."""

import os
import subprocess
from pathlib import Path

from guard.core.errors import GuardError

# A look at history must not start a program that the repository names, nor fetch what a partial clone lacks.
_INERT = ("-c", "core.fsmonitor=", "-c", "protocol.allow=never")
_OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


class GitError(GuardError):
    """git cannot be run, or refused."""


class GitTimeoutError(GitError):
    """git took too long."""


def run_git(folder: Path | str, *arguments: str, stdin: bytes = b"", timeout: float = 120) -> bytes:
    """What git prints."""
    environment = {name: value for name, value in os.environ.items() if name not in _OTHER_REPOSITORY}
    try:
        done = subprocess.run(
            ["git", "-C", folder, *_INERT, *arguments],
            input=stdin,
            capture_output=True,
            timeout=timeout,
            env={**environment, "GIT_NO_LAZY_FETCH": "1"},
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise GitTimeoutError(f"`git {arguments[0]}` took more than {timeout:.3g} s") from None
    except (OSError, ValueError) as error:
        raise GitError(f"git cannot be run ({error}): install it, or put it on the PATH") from None
    if done.returncode:
        complaint = done.stderr.decode("utf-8", "replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise GitError(f"`git {arguments[0]}` failed: {complaint or f'status {done.returncode}'}")
    return done.stdout
