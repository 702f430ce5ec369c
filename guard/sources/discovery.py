"""Finds the decision files that a project keeps in the usual places, and that load only once they are listed."""

import os
import posixpath
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from wcmatch import glob

from guard.sources.forms import LOG_FILE, NOTES_FILE, RECORD_FOLDER

_DOCUMENTATION = re.compile(r"docs?|documentation|architecture|design|dev|development|adrs?|\.github|\.claude")
_DEPTH = 4
_ADR_TOOLS_POINTER = ".adr-dir"


def unlisted_sources(root: Path, loaded: Collection[str]) -> list[str]:
    """Items for the config's `sources`. Of two names for one file, as CLAUDE.md often is for AGENTS.md, the first."""
    seen = {os.path.realpath(root / name) for name in loaded if name.lower().endswith(".md")}
    found = []
    for source, names in (*_search(root, "", _DEPTH), *_pointed_to(root)):
        if fresh := {os.path.realpath(root / name) for name in names} - seen:
            seen |= fresh
            found.append(source)
    return found


def _search(root: Path, folder: str, depth: int) -> Iterator[tuple[str, list[str]]]:
    """Each source with its files. Notes deeper in the tree speak of their own folder, so they are left out."""
    files, folders = _listing(root, folder)
    for name in files:
        file = posixpath.basename(name).lower()
        is_notes = NOTES_FILE.fullmatch(file) and folder in ("", ".github", ".claude") and file.count(".") == 1
        if is_notes or LOG_FILE.fullmatch(file):
            yield name, [name]
    for name in folders if depth else ():
        last = posixpath.basename(name).lower()
        if RECORD_FOLDER.fullmatch(last):
            yield from _records(root, name, 1)
        elif _DOCUMENTATION.fullmatch(last):
            yield from _search(root, name, depth - 1)


def _records(root: Path, folder: str, depth: int) -> Iterator[tuple[str, list[str]]]:
    """A glob, not the folder, which would also load any YAML in it as rules."""
    files, folders = _listing(root, folder)
    yield f"{glob.escape(folder, unix=True)}/*.md", [name for name in files if name.endswith(".md")]
    for name in folders if depth else ():
        if not re.fullmatch(r"(?i)templates?|assets|images", posixpath.basename(name)):
            yield from _records(root, name, depth - 1)


def _pointed_to(root: Path) -> Iterator[tuple[str, list[str]]]:
    with suppress(OSError, ValueError):
        folder = posixpath.normpath((root / _ADR_TOOLS_POINTER).read_text("utf-8").strip())
        if not folder.startswith(("/", ".")):
            yield from _records(root, folder, 0)


def _listing(root: Path, folder: str) -> tuple[list[str], list[str]]:
    """Links come last, so that a file is found under its own name."""
    try:
        with os.scandir(root / folder) as scan:
            entries = sorted(scan, key=lambda entry: (entry.is_symlink(), entry.name))
        files = [posixpath.join(folder, entry.name) for entry in entries if entry.is_file()]
        return files, [posixpath.join(folder, entry.name) for entry in entries if entry.is_dir()]
    except OSError:
        return [], []
