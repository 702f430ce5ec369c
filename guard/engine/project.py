"""Where a project starts, and where its state is kept."""

import os
import subprocess
from functools import cache
from pathlib import Path

from guard.core.errors import ConfigError


def choose_root(given: Path | None) -> Path:
    """A folder that is named is the root, unless it has no decisions and lies inside a project that has."""
    if given is None:
        return find_root(Path.cwd())
    given = Path(os.path.realpath(given.expanduser()))
    if not given.is_dir():
        raise ConfigError(f"{given} is not a folder: give the project's root")
    return next((each for each in (given, find_root(given)) if _has_guard_folder(each) or _has_log(each)), given)


def find_root(start: Path) -> Path:
    """The nearest folder upward with `.guard/`; failing that the git root; failing that the nearest with a log."""
    start = Path(os.path.realpath(start))
    folders = [start, *start.parents]
    for marks_root in (_has_guard_folder, _has_git, _has_log):
        for folder in folders:
            if marks_root(folder):
                return folder
    return start


def state_folder(root: Path) -> Path:
    """In git's common directory where there is one: worktrees share it, and `git clean` cannot erase it."""
    for folder in (root, *root.parents):
        if common := _git_common_directory(folder):
            inside = root.relative_to(folder)
            return common / "guard" / "projects" / inside if inside.parts else common / "guard"
    return root / ".guard" / "state"


@cache
def git_email(root: Path) -> tuple[str, ...]:
    """The address that git has for the user, if any."""
    try:
        done = subprocess.run(
            ["git", "-C", root, "config", "user.email"], input=b"", capture_output=True, timeout=5, check=False
        )
    except (OSError, subprocess.SubprocessError):
        return ()
    return tuple(done.stdout.decode("utf-8", "replace").split())


def _has_guard_folder(folder: Path) -> bool:
    return os.path.isdir(folder / ".guard")


def _has_git(folder: Path) -> bool:
    return _git_common_directory(folder) is not None


def _has_log(folder: Path) -> bool:
    try:
        return any(name.lower() in ("decision_log.md", "decisions.md") for name in os.listdir(folder))
    except OSError:
        return False


def _git_common_directory(folder: Path) -> Path | None:
    git = folder / ".git"
    try:
        if git.is_file():  # a worktree or a submodule
            git = folder / os.fsdecode(git.read_bytes()).removeprefix("gitdir:").strip()
        if (git / "commondir").is_file():
            git = git / os.fsdecode((git / "commondir").read_bytes()).strip()
        # Sandboxes make an empty `.git` for a moment, and that must not move the ledger.
        return Path(os.path.realpath(git)) if (git / "HEAD").is_file() else None
    except (OSError, ValueError):
        return None
