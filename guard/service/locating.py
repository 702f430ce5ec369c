"""Which project a payload is about. `guard.engine.project` finds the same root, but is too slow to import."""

import os
from _json import make_scanner

_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR", "CURSOR_PROJECT_DIR")


class _Decoding:
    """What the C half of `json` needs. The Python half imports `re`, which takes as long as starting Python."""

    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_int = parse_constant = str


def peek(data: bytes) -> dict[str, object]:
    """The payload's fields, or none if it cannot be read. Whoever answers reads it in earnest."""
    try:
        payload = make_scanner(_Decoding())(data.decode(errors="replace").lstrip("\ufeff \t\r\n"), 0)[0]  # type: ignore[arg-type]
    except Exception:  # noqa: BLE001 - without its Python half, the scanner fails in many ways
        return {}
    return payload if isinstance(payload, dict) else {}


def guarded_root(payload: dict[str, object], start: str | None = None) -> str | None:
    """The project around the call's folder; failing that the session's; failing that the one that holds its file."""
    roots, args = payload.get("workspace_roots"), payload.get("tool_input")
    file = args.get("file_path") or args.get("path") or args.get("workdir") if isinstance(args, dict) else None
    places = [
        payload.get("cwd"),
        *(roots if isinstance(roots, list) else ()),
        *map(os.environ.get, _PROJECT_VARIABLES),
        ".",
        file if isinstance(file, str) and os.path.isabs(file) else None,
    ]
    for place in [start] if start else places:
        try:
            if isinstance(place, str) and place and (root := _root_above(_as_path(place))):
                return root
        except (OSError, ValueError):  # the current folder is gone, or the text is no path
            continue
    return None


def _as_path(text: str) -> str:
    """Payloads are in UTF-8, whatever the locale says that file names are in."""
    return os.path.realpath(os.fsdecode(text.encode(errors="surrogateescape")))


def _root_above(start: str) -> str | None:
    folders = [start]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    for folder in folders:
        if os.path.isdir(os.path.join(folder, ".guard")):
            return folder
    for folder in folders:
        git = os.path.join(folder, ".git")
        if os.path.isfile(git) or os.path.exists(os.path.join(git, "HEAD")):  # Codex's sandbox makes empty ones
            # A ledger alone is a set-up too: it has the holds, and it notices a log that has gone missing.
            return folder if _has_log(folder) or os.path.isdir(os.path.join(git, "guard")) else None
    return next(filter(_has_log, folders), None)


def _has_log(folder: str) -> bool:
    try:
        return any(name.lower() in ("decision_log.md", "decisions.md") for name in os.listdir(folder))
    except OSError:
        return False
