"""A YAML parser's complaint, with the likely mend."""

import re

import yaml

from guard.core.errors import ConfigError

_VALUE = r"(?:^\s*|[:,-]\s+|[\[{,]\s*)"
_QUOTED = re.compile(r"""(?<!\w)(?:"(?:[^"\\]|\\.)*"|'[^']*')|(?:^|\s)#.*""")
_MENDS = tuple(
    (re.compile(pattern), mend)
    for pattern, mend in (
        (r"^(<{7}|={7}|>{7})", "resolve the merge conflict"),
        (r"^```", "remove the Markdown fence"),
        (r"^[ -]*\t", "indent with spaces, not tabs"),
        (_VALUE + r"\*(?![\w-]+\s*(?:$|[,\]}]))", 'put a value that starts with `*` in quotes, as in "*.py"'),
        (_VALUE + "@", 'put a value that starts with `@` in quotes, as in "@ann"'),
        (_VALUE + r"[>|]=?\s*[^\s+-]", 'put a value that starts with `>` or `|` in quotes, as in "> 100"'),
        (_VALUE + "[`%]", "put a value that starts with a backtick or `%` in quotes"),
        (r":\s[^{\[,]*:(\s|$)|^[^{\[]*:\s[^{\[]*:(\s|$)", "put a value that holds `: ` in quotes"),
        (r"^[\s-]*[\w.]+:[^\s/]", "put a space after the colon"),
    )
)


def syntax_error(error: yaml.YAMLError, text: str, file: str) -> ConfigError:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return _control_character(text, file)
    lines = text.rstrip("\n").split("\n")
    at = min(error.problem_mark.line, len(lines) - 1)
    opened = min(error.context_mark.line, at) if error.context_mark else at
    line, mend = _diagnose(f"{error.context} {error.problem}", lines, at, opened)
    return ConfigError(f"this is not valid YAML ({error.problem}): {mend}", f"{file}:{line + 1}")


def _diagnose(complaint: str, lines: list[str], at: int, opened: int) -> tuple[int, str]:
    """The line to look at and its mend. A parser often notices a fault some lines after it was made."""
    if "escape" in complaint or "hexdecimal" in complaint:
        return at, "put text that holds a backslash in single quotes"
    if "nesting depth" in complaint:
        return at, "it is too many levels deep, so flatten it"
    if "quoted scalar" in complaint:
        return opened, "close the quote that opens on this line"
    for line in (at, opened, max(at - 1, 0)):
        bare = _QUOTED.sub("q", lines[line][:1000])
        if mend := next((mend for pattern, mend in _MENDS if pattern.search(bare)), None):
            return line, mend
    if "flow" in complaint:
        return opened, "close the bracket that opens on this line, and quote any value that holds , [ ] { or }"
    if "simple key" in complaint:
        return opened, "write `key: value`, or start a comment with `#`"
    if at and not re.search(r"^\s*(#|-|$)|:", lines[0]):
        return 0, "start a title or comment with `#`"
    return at, "check that this line is indented like its neighbours, and that any quotes wrap the whole value"


def _control_character(text: str, file: str) -> ConfigError:
    found = yaml.reader.Reader.NON_PRINTABLE.search(text)
    line = text.count("\n", 0, found.start() if found else 0) + 1
    name = f" U+{ord(found[0]):04X}" if found else ""
    return ConfigError(f"YAML does not allow the control character{name}: remove it", f"{file}:{line}")
