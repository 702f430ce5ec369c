"""Tests one clause against one action."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from guard.core.action import Action, ActionKind, Effect
from guard.core.addresses import canonical_addresses
from guard.core.call import Call
from guard.core.decision import Clause
from guard.core.outcome import Certainty
from guard.core.people import is_mail
from guard.matching.arguments import ArgumentTest
from guard.matching.commands import CommandPattern
from guard.matching.fuzzy import FuzzyPhrases, fold
from guard.matching.globs import NameGlobs, PathGlobs
from guard.matching.text import EVIDENCE_CHARS, TextPatterns, encode, literal_regex, user_regex

_FILE_KINDS = (ActionKind.FILE_READ, ActionKind.FILE_WRITE, ActionKind.FILE_DELETE)
_CATCH_ALL_KINDS = (ActionKind.COMMAND_RUN, ActionKind.OTHER)
_TOOL_PREFIX = re.compile(r"mcp__.+?__|mcp_[^_]+_|mcp:|.*[./]", re.IGNORECASE)
_PROGRAM = re.compile(rb"\s*(?:\w+=\S*\s+)*\S*")


class ClauseTest:
    """The certain fields of a clause. `fuzzy` and `similar_to` are left to their matchers."""

    def __init__(self, clause: Clause) -> None:
        self.clause = clause
        self.tools = NameGlobs(clause.tool)
        self.paths = PathGlobs(clause.path)
        self.recipients = NameGlobs(_recipient_globs(clause.recipient))
        self.repos = NameGlobs(repo if "/" in repo else f"*/{repo}" for repo in clause.repo)
        self.packages = NameGlobs(_package_globs(clause.package))
        self.commands = [CommandPattern(command) for command in clause.command]
        self.contains = TextPatterns([literal_regex(literal) for literal in clause.contains])
        self.regex = TextPatterns([user_regex(pattern) for pattern in clause.regex])
        self.fuzzy = FuzzyPhrases(clause.fuzzy)
        self._arguments = [ArgumentTest(dotted, accepted) for dotted, accepted in clause.args]
        self._exceptions = [ClauseTest(exception) for exception in clause.exceptions]
        self._reads_text = bool(clause.contains or clause.regex or clause.fuzzy or clause.similar_to)

    def evidence(self, call: Call, action: Action, *, shell: bool = False) -> str | None:
        """What in the action matched, or None. `shell` says that the action was read from a shell script."""
        if action.effect is Effect.ADD or self._bans_effect(call, action, shell):
            return self._evidence(call, action)
        if action.kind in _CATCH_ALL_KINDS and self._names_program(action):
            return self._evidence(call, action)
        return None

    def _bans_effect(self, call: Call, action: Action, shell: bool) -> bool:
        """Whether the clause is about reading or removing, and not about the thing that is read or removed."""
        clause = self.clause
        about_a_thing = self._reads_text or bool(clause.path)
        if clause.command or (clause.tool and not about_a_thing):
            return True
        if action.kind in clause.action:
            return action.kind not in _CATCH_ALL_KINDS or not about_a_thing
        named = {tool.lower() for tool in clause.tool}
        return not shell and any(name.lower() in named for name in _tool_names(call.tool))

    def _names_program(self, action: Action) -> bool:
        """`rm -rf` is about `rm`; `passport` is not about `npm uninstall`."""
        program = _PROGRAM.match(encode(action.added[:4096]))
        end = program.end() if program else 0
        return any(text.search(action.added, starts_before=end) is not None for text in (self.contains, self.regex))

    def _evidence(self, call: Call, action: Action) -> str | None:
        if self.clause.action and action.kind not in self.clause.action:
            return None
        for part in self._parts(action):
            shown = []
            for found in self._fields(call, part):
                if found is None:
                    break
                shown.append(found)
            else:
                if not any(exception._excuses(call, part) for exception in self._exceptions):
                    return next(filter(None, reversed(shown)), part.target or call.tool)[: EVIDENCE_CHARS + 2]
        return None

    def _parts(self, action: Action) -> list[Action]:
        """An exception for one recipient must not excuse the others."""
        if not any(exception.clause.recipient for exception in self._exceptions):
            return [action]
        people = action.recipients + (action.mentions if self.clause.recipient else ())
        return [replace(action, recipients=(person,), mentions=()) for person in people] or [action]

    def _excuses(self, call: Call, action: Action) -> bool:
        if self._evidence(call, action) is None:
            return False
        alike = self.fuzzy.search(action.added, fold(action.added)) if self.clause.fuzzy else None
        return not self.clause.fuzzy or (alike is not None and alike[0] is Certainty.STRONG)

    def _fields(self, call: Call, action: Action) -> Iterator[str | None]:
        """For each field that is set, what it matched or None. The most telling come last."""
        clause = self.clause
        if clause.new_file is not None:
            yield "" if action.kind is ActionKind.FILE_WRITE and action.new_file == clause.new_file else None
        if clause.tool:
            yield "" if any(self.tools.match(name) for name in _tool_names(call.tool)) else None
        if clause.repo:
            yield action.repo if action.repo and self.repos.match(action.repo) else None
        if clause.path:
            sent = action.origins if action.kind in clause.action and action.kind not in _FILE_KINDS else ()
            yield next(filter(self.paths.match, action.paths + sent), None)
        if clause.recipient:
            yield next(filter(self.recipients.match, action.recipients + action.mentions), None)
        if clause.package:
            yield action.package if action.package and self.packages.match(fold_package(action.package)) else None
        if clause.command:
            yield " ".join(action.command) if any(command.match(action) for command in self.commands) else None
        for argument in self._arguments:
            yield argument.evidence(call.args)
        for text in (self.contains, self.regex):
            if text.regexes:
                yield text.search(action.added)


def fold_package(name: str) -> str:
    """Python's installers take `-`, `_` and `.` for one another."""
    return re.sub(r"[-_.]+", "-", name.lower())


def _package_globs(packages: Iterable[str]) -> Iterator[str]:
    for package in map(fold_package, packages):
        yield package
        if "/" in package or package.startswith("@"):  # a Go module's versions and folders, an npm scope's members
            yield package + "/*"


def _recipient_globs(recipients: Iterable[str]) -> Iterator[str]:
    for recipient in recipients:
        for address in (recipient.lower(),) if "{" in recipient else canonical_addresses(recipient):
            yield address
            if re.fullmatch(r"@?[\w-]+(\.[\w-]+)+", address):
                yield from (f"*@{address.lstrip('@')}", f"*@*.{address.lstrip('@')}")
            if is_mail(address):
                yield address.replace("@", "+*@")
            elif not address.startswith("#"):  # chat tools write a handle with or without its mark
                yield address[1:] if address.startswith("@") else f"@{address}"


def bare_tool(tool: str) -> str:
    """A tool's name without the prefix that its host gives it."""
    prefix = _TOOL_PREFIX.match(tool)
    return tool[prefix.end() :] if prefix else tool


def _tool_names(tool: str) -> tuple[str, str]:
    return tool, bare_tool(tool)
