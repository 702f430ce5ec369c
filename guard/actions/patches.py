"""Patches in Codex's form, unified and git form, and gptme's conflict-marker form."""

import codecs
import re
from dataclasses import dataclass, field

from guard.actions import files
from guard.actions.changes import compare
from guard.actions.paths import Workspace
from guard.core.action import Action, ActionKind

_CODEX_FILE = re.compile(r"\*\*\* (Add File|Delete File|Update File|Move to):(.*)")
_CODEX_START = re.compile(r"^[ \t]*\*\*\* (?:Begin Patch|(?:Add|Delete|Update) File:)", re.M)
_UNIFIED_START = re.compile(r"^(?:diff --git |--- .*\n\+\+\+ |@@ -\d)", re.M)
_GIT_NAMES = re.compile(r'diff --git ("[^"]+"|\S+|a/.{1,1000}?) ("[^"]+"|b/.+|\S+)$')
_GIT_MOVE = re.compile(r"(rename|copy) (from|to) (.+)")
_OPENING = re.compile(r"<{5,9} (?:ORIGINAL|SEARCH)|-{7} SEARCH")
_CLOSING = re.compile(r">{5,9} (?:UPDATED|REPLACE)|\+{7} REPLACE")
_FILE_LINE = re.compile(r"(?:```patch +)?([\w~./\\-]+)")


@dataclass(slots=True)
class _FilePatch:
    source: str | None
    """None for a file that the patch makes."""
    destination: str | None
    """None for a file that the patch deletes."""
    moves: bool = False
    copies: bool = False
    hunks: list[tuple[list[str], list[str]]] = field(default_factory=list)

    def start_hunk(self) -> None:
        self.hunks.append(([], []))

    def take(self, line: str) -> None:
        """Counts in a hunk's header are often wrong, so a line is read by its first character alone."""
        if not self.hunks:
            self.start_hunk()
        old, new = self.hunks[-1]
        if line.startswith("+"):
            new.append(line[1:])
        elif line.startswith("-"):
            old.append(line[1:])
        elif self.source is None:
            new.append(line)
        else:
            old.append(line.removeprefix(" "))
            new.append(line.removeprefix(" "))

    def actions(self, ws: Workspace) -> list[Action]:
        replacements = [("\n".join(old), "\n".join(new)) for old, new in self.hunks if old or new]
        if self.destination is None:
            return files.delete(ws, self.source) if self.source else []
        if not self.destination:
            effect, added, removed = compare(*("\n".join(pair[side] for pair in replacements) for side in (0, 1)))
            return [Action(ActionKind.FILE_WRITE, effect, added=added, removed=removed)]
        if self.source is None:
            return files.write(ws, self.destination, "".join(new + "\n" for _, new in replacements))
        if self.moves or self.copies:
            actions = files.move_and_edit(ws, self.source, self.destination, replacements)
            return [action for action in actions if self.moves or action.kind is not ActionKind.FILE_DELETE]
        return files.edit_many(ws, self.destination, replacements)


def read_patch(ws: Workspace, text: str, path: str = "") -> list[Action]:
    """The actions of a patch; none if the text is not one. `path` is the file for a patch that names none."""
    text = text.replace("\r\n", "\n")
    lines = text.rstrip("\n").split("\n")
    codex, unified = _CODEX_START.search(text), _UNIFIED_START.search(text)
    if codex and not (unified and unified.start() < codex.start()):
        patches = _codex(lines)
    elif any(map(_OPENING.match, lines)):
        patches = _conflict_markers(lines, path)
    elif unified or (path and text.startswith("@@")):
        patches = _unified(lines, path)
    else:
        return []
    return [action for patch in patches for action in patch.actions(ws)]


def _codex(lines: list[str]) -> list[_FilePatch]:
    patches: list[_FilePatch] = []
    current = None
    indent = ""
    for line in lines:
        if current is None and line.lstrip().startswith("*** "):
            indent = line[: len(line) - len(line.lstrip())]
        line = line.removeprefix(indent)
        if header := _CODEX_FILE.match(line.lstrip()):
            verb, name = header[1], header[2].strip()
            if verb != "Move to":
                current = _FilePatch(None if verb == "Add File" else name, None if verb == "Delete File" else name)
                patches.append(current)
            elif current:
                current.destination, current.moves = name, name != current.source
        elif line.startswith("*** End Patch"):
            current = None
        elif current and line.startswith("@@"):
            current.start_hunk()
        elif current and not line.startswith("*** End of File"):
            current.take(line)
    return patches


def _unified(lines: list[str], path: str) -> list[_FilePatch]:
    patches: list[_FilePatch] = []
    in_git_header = False
    for number, line in enumerate(lines):
        if names := _GIT_NAMES.match(line):
            patches.append(_FilePatch(*_file_names(names[1], names[2])))
            in_git_header = True
        elif _opens_file(lines, number):
            source, destination = _file_names(line[4:], lines[number + 1][4:])
            if not in_git_header:
                patches.append(_FilePatch(source, destination))
            elif source is None or destination is None:
                patches[-1].source, patches[-1].destination = source, destination
        elif line.startswith("@@"):
            patches = patches or [_FilePatch(path, path)]
            patches[-1].start_hunk()
            in_git_header = False
        elif in_git_header:
            _git_header(patches[-1], line)
        elif patches and line[:1] in " +-" and line != "-- " and not _opens_file(lines, number - 1):
            patches[-1].take(line)
    return patches


def _opens_file(lines: list[str], number: int) -> bool:
    """A changed SQL comment also starts with `--- `, but no `+++ ` follows it."""
    return 0 <= number < len(lines) - 1 and lines[number].startswith("--- ") and lines[number + 1].startswith("+++ ")


def _git_header(patch: _FilePatch, line: str) -> None:
    if line.startswith("new file mode"):
        patch.source = None
    elif line.startswith("deleted file mode"):
        patch.destination = None
    elif move := _GIT_MOVE.match(line):
        patch.moves, patch.copies = move[1] == "rename", move[1] == "copy"
        if move[2] == "from":
            patch.source = _unquote(move[3])
        else:
            patch.destination = _unquote(move[3])


def _file_names(source: str, destination: str) -> tuple[str | None, str | None]:
    old, new = (None if name == "/dev/null" else name for name in map(_unquote, (source, destination)))
    return old and old.removeprefix("a/"), new and (new if old == new else new.removeprefix("b/"))


def _unquote(name: str) -> str:
    """Without diff's timestamp, and without git's quotes and octal escapes."""
    name = name.partition("\t")[0].strip()
    if not name.startswith('"'):
        return name
    try:
        return codecs.decode(name.strip('"').encode(), "unicode_escape").encode("latin-1").decode()
    except UnicodeError:
        return name.strip('"')


def _conflict_markers(lines: list[str], path: str) -> list[_FilePatch]:
    patches: dict[str, _FilePatch] = {}
    name = path
    side: list[str] | None = None
    new: list[str] = []
    for line in lines:
        if _OPENING.match(line):
            patch = patches.setdefault(name, _FilePatch(name, name))
            patch.start_hunk()
            side, new = patch.hunks[-1]
        elif _CLOSING.match(line):
            side = None
        elif side is None:
            if not path and (named := _FILE_LINE.fullmatch(line.strip())):
                name = named[1]
        elif line.rstrip() == "=======" and side is not new:
            side = new
        else:
            side.append(line)
    return list(patches.values())
