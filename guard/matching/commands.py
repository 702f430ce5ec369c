"""The `command` field: a program and its arguments, with flags in any order."""

import fnmatch
import os
import posixpath
import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from guard.core.action import Action

_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_VERSIONED = re.compile(r"^(python|pip|ruby|php|perl)[\d.]*$")
_CLUSTER = re.compile(r"-[A-Za-z0-9]+")

# Their first word picks what they do, so `git push` is not `git stash push`.
_WITH_SUBCOMMANDS = frozenset(
    "apt apt-get brew bun cargo docker gh git go helm kubectl npm pip pnpm podman poetry terraform tofu uv yarn".split()
)
# `-force` is one flag to these, not five.
_WITHOUT_CLUSTERS = frozenset("find go java openssl packer terraform tofu xcodebuild".split())
_FORCE = {"-f": "--force"}
_SYNONYMS: dict[tuple[str, ...], dict[str, str]] = {
    ("rm",): {**_FORCE, "-r": "--recursive", "-R": "--recursive"},
    ("chmod",): {"-R": "--recursive"},
    ("chown",): {"-R": "--recursive"},
    ("curl",): {"-k": "--insecure", "-X": "--request"},
    ("git", "add"): {**_FORCE, "-A": "--all"},
    ("git", "checkout"): _FORCE,
    ("git", "clean"): _FORCE,
    ("git", "commit"): {"-n": "--no-verify", "-a": "--all"},
    ("git", "push"): {**_FORCE, "-d": "--delete"},
    ("helm",): {"-n": "--namespace"},
    ("kubectl",): {"-n": "--namespace", "-A": "--all-namespaces"},
    ("npm",): {"-g": "--global", **_FORCE},
    ("terraform",): {"--auto-approve": "-auto-approve"},
}


@dataclass(frozen=True, slots=True)
class _Argv:
    program: str
    flags: frozenset[str]
    words: tuple[str, ...]
    """Everything that is not a flag, in order."""
    after_flag: tuple[bool, ...]
    """For each word, whether it may be the value of the flag before it."""


class CommandPattern:
    """Matches a command that has this program, these words in this order, and at least these flags."""

    def __init__(self, text: str) -> None:
        try:
            words = shlex.split(text)
        except ValueError:
            words = text.split()
        self._assignments = []
        while len(words) > 1 and _ASSIGNMENT.match(words[0]):
            self._assignments.append(words.pop(0))
        self._wanted = _parse(words or [text])

    def literal(self) -> str:
        """Text that every command it matches must hold."""
        plain = [word for word in (self._wanted.program, *self._wanted.words) if not re.search(r"[*?\[/]", word)]
        return max(reversed(plain), key=len, default="")

    def match(self, action: Action) -> bool:
        wanted = self._wanted
        if not action.command or not _fits(_program(action.command[0]), wanted.program):
            return False
        given = _parse((action.command[0], *action.options, *action.command[1:]))
        return (
            all(any(_fits(flag, pattern) for flag in given.flags) for pattern in wanted.flags)
            and _has_words(given, wanted)
            and all(assignment in action.added for assignment in self._assignments)
        )


def _fits(word: str, pattern: str) -> bool:
    return word == pattern or fnmatch.fnmatchcase(word, pattern)


def _has_words(given: _Argv, wanted: _Argv) -> bool:
    ordered = [word for word, loose in zip(wanted.words, wanted.after_flag, strict=True) if not loose]
    if wanted.program in _WITH_SUBCOMMANDS and wanted.words and not wanted.after_flag[0]:
        last = given.after_flag.index(False) if False in given.after_flag else len(given.words)
        if not any(_fits(word, ordered[0]) for word in given.words[: last + 1]):
            return False
    remaining = iter(given.words)
    in_order = all(any(_fits(word, pattern) for word in remaining) for pattern in ordered)
    return in_order and all(any(_fits(word, pattern) for word in given.words) for pattern in wanted.words)


def _program(word: str) -> str:
    return _VERSIONED.sub(r"\1", posixpath.basename(word).removesuffix(".exe"))


def _parse(argv: Sequence[str]) -> _Argv:
    program = _program(argv[0])
    flags: set[str] = set()
    words: list[str] = []
    after_flag: list[bool] = []
    previous = ""
    only_words = False
    for argument in argv[1:]:
        if program == "git" and (previous == "--message" or re.fullmatch(r"-[a-z]*m", previous)):
            previous = ""  # a commit message is data
        elif argument == "--" and not only_words:
            only_words, previous = True, ""
        elif argument.startswith("-") and len(argument) > 1 and not only_words:
            flag, equals, value = argument.partition("=")
            flags.update(_single_flags(flag, program))
            if equals:
                words.append(_tidy(value))
                after_flag.append(True)
            previous = "" if equals else flag
        else:
            words.append(_tidy(argument))
            after_flag.append(bool(previous))
            previous = ""
    subcommand = next((word for word in words if (program, word) in _SYNONYMS), "")
    if (program, subcommand) == ("git", "push") and any(word.startswith("+") for word in words):
        flags.add("--force")
        words = [word.removeprefix("+") for word in words]
    synonyms = _SYNONYMS.get((program, subcommand)) or _SYNONYMS.get((program,), {})
    return _Argv(program, frozenset(synonyms.get(flag, flag) for flag in flags), tuple(words), tuple(after_flag))


def _single_flags(flag: str, program: str) -> Iterable[str]:
    if program in _WITHOUT_CLUSTERS or not _CLUSTER.fullmatch(flag):
        return [flag]
    return [f"-{letter}" for letter in flag[1:]]


def _tidy(word: str) -> str:
    """`./build/` and `build` are one path."""
    word = os.path.expanduser(re.sub(r"^\$HOME\b|^\$\{HOME\}", "~", word)) if word[:1] in ("~", "$") else word
    return word.removeprefix("./").rstrip("/") or word
