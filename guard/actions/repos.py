"""The one spelling of a repository, and the origin of a checkout."""

import re
from pathlib import Path

_LONGEST = 1000
_HOST = re.compile(r"[a-z+]+://[^/]*/(?:(?:api/v3/)?repos/)?|[^/:]+:|[^/]+\.[^/]+/(?=[^/]+/[^/])")
_ORIGIN = re.compile(r'^[ \t]*\[remote[ \t]+"origin"\][^\[]*?^[ \t]*url[ \t]*=[ \t]*"?([^\s"]+)', re.M | re.I)


def canonical_repo(spelled: str | None) -> str | None:
    """`owner/name` in lower case, from that form, `host/owner/name`, a web address or a git remote."""
    text = (spelled or "").strip()[:_LONGEST].lower()
    if host := _HOST.match(text):
        text = text[host.end() :]
    parts = re.split(r"[?#]", text, maxsplit=1)[0].strip("/").split("/", 2)
    return "/".join(parts[:2]).removesuffix(".git") or None


def origin_of(folder: Path) -> str | None:
    """The repository that the checkout holding `folder` was cloned from."""
    try:
        marker = next((place / ".git" for place in (folder, *folder.parents) if (place / ".git").exists()), None)
        found = _ORIGIN.search(_text(_common_directory(marker) / "config")) if marker else None
    except (OSError, ValueError):
        return None
    return canonical_repo(found[1]) if found and ":" in found[1] and not found[1].startswith("file:") else None


def _common_directory(marker: Path) -> Path:
    """In a worktree or a submodule, `.git` is a file that points to the real folder."""
    git = marker if marker.is_dir() else marker.parent / _text(marker).removeprefix("gitdir:").strip()
    return git / _text(git / "commondir").strip()


def _text(file: Path) -> str:
    return file.read_text("utf-8", "replace") if file.is_file() else ""
