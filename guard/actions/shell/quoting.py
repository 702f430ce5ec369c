"""Lifts quotes, expansions and heredocs out of a script, and leaves a plain ASCII skeleton for the grammar.

tree-sitter-bash misreads everyday quoting (`<<EOF 2>&1 | tail`, two heredocs on a line, two pairs of backticks), often
without reporting an error, and is quadratic on long heredoc lines. It reads the skeleton well.
"""

import re
from dataclasses import dataclass, field

MARK = "QzJ"
PLACEHOLDER = re.compile(rf"{MARK}([0-9]+)_")
MAX_NESTING = 24


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    operator: str = ""
    operand: str = ""
    """A skeleton: the `b` of `${a:-b}`."""
    braced: bool = False


@dataclass(frozen=True, slots=True)
class Substitution:
    opener: str
    """`$(`, `<(` or `>(`."""
    skeleton: str


@dataclass(slots=True)
class Quoted:
    """Text that is one word whatever it holds: double quotes, a heredoc's body, arithmetic, an array."""

    skeleton: str = ""
    array: bool = False


Piece = str | Variable | Substitution | Quoted


@dataclass(slots=True)
class Pieces:
    """What the placeholders of a skeleton stand for."""

    items: list[Piece] = field(default_factory=list)
    broken: bool = False

    def add(self, piece: Piece) -> str:
        self.items.append(piece)
        return f"{MARK}{len(self.items) - 1}_"


class _UnclosedError(Exception):
    """A quote or substitution does not end, or nests too deeply to follow."""


_ODD = rf"{MARK}|[^\t\n -~]+"
_CODE = re.compile(
    rf"""[\\'"`$\n)]|<<<|<<-?|<>|[<>=]\(|\(\(?|(?<![^\s;&|(])(?:#|case(?=[ \t]+\S{{1,200}}[ \t]+in\s)|esac\b)|{_ODD}"""
    r"|(?<![^\s;&|(])time(?=(?: -p)?[ \t]++(?:\{|for|while|until|if)\s)(?: -p)?"
)
# The grammar knows no `<>`, and takes a compound command after `time` for a program's words.
_RESPELLED = {"<>": ">>", "time": "", "time -p": "", **{same: same for same in ("(", ")", "<<<", "case", "esac")}}
_TEXT = {
    '"': re.compile(rf'[\\`$"]|{MARK}'),
    "}": re.compile(rf"""[\\`$"'}}]|{MARK}"""),
    "": re.compile(rf"[\\`$]|{MARK}"),
}
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*|[0-9@*#?$!-]")
_BRACED = re.compile(r"\{([#!]?[A-Za-z0-9_]+|[@*#?$!-]|)(:?[-=+]|)")
_ARITHMETIC = re.compile(r"\(\((?:[^()`]|\([^()`]{0,200}+\)){0,400}+\)\)")
_ANSI = re.compile(r"'((?:[^'\\]++|\\.)*+)'", re.DOTALL)
_BACKTICKS = re.compile(r"((?:[^`\\]++|\\.)*+)`", re.DOTALL)
_DELIMITER = re.compile(r"""[ \t]*((?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s;&|<>()'"\\])++)""")
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|[0-7]{1,3}|[abefnrtv\\'\"])")
_ESCAPE_WITH_ZERO = re.compile(_ESCAPE.pattern.replace("[0-7]{1,3}", "0?[0-7]{1,3}"))
_CONTROLS = dict(zip("abefnrtv", "\a\b\x1b\f\n\r\t\v", strict=True))


def lift(script: str) -> tuple[str, Pieces]:
    pieces = Pieces()
    return _Scanner(script.replace("\r\n", "\n"), pieces).code(0, closed=False), pieces


def unescape(text: str, *, echo: bool = False) -> str:
    """Backslash escapes as `$'...'` and `printf` read them. For `echo -e`, a zero may lead three octal digits."""

    def character(match: re.Match[str]) -> str:
        code = match[1]
        if code[0] in "xu":
            return chr(int(code[1:], 16))
        return chr(int(code, 8)) if code.isdigit() else _CONTROLS.get(code, code)

    return (_ESCAPE_WITH_ZERO if echo else _ESCAPE).sub(character, text)


class _Scanner:
    def __init__(self, source: str, pieces: Pieces) -> None:
        self.source = source
        self.pieces = pieces
        self.at = 0
        self.waiting: list[tuple[Quoted, str, bool]] = []

    def code(self, depth: int, *, closed: bool) -> str:
        """Commands up to the end of the source, or if `closed` up to the parenthesis that ends them."""
        out: list[str] = []
        parentheses = cases = 0
        while match := _CODE.search(self.source, self.at):
            out.append(self.source[self.at : match.start()])
            token, self.at = match[0], match.end()
            if token == ")" and closed and parentheses <= 0 and cases <= 0:
                return "".join(out)
            try:
                text = self._code_token(token, depth)
            except _UnclosedError:
                if depth:
                    raise
                return "".join(out) + self._loosely(match.start())
            parentheses = max(0, parentheses + text.count("(") - text.count(")"))
            cases += (token == "case") - (token == "esac")
            out.append(text)
        if closed:
            raise _UnclosedError
        return "".join(out) + self.source[self.at :]

    def _loosely(self, start: int) -> str:
        """The rest of a script whose quoting cannot be followed, with no quoting at all."""
        self.pieces.broken = True
        rest = re.sub(r"\$\(|`", ";", re.sub(r"""['"\\]""", "", self.source[start:]))
        return re.sub(_ODD, lambda match: self.pieces.add(match[0]), rest)

    def _code_token(self, token: str, depth: int) -> str:
        if token in _RESPELLED:
            return _RESPELLED[token]
        if token == "\n":
            self._heredoc_bodies(depth)
            return token
        if token == "#":
            end = self.source.find("\n", self.at)
            self.at = len(self.source) if end < 0 else end
            return ""
        if token in ("<<", "<<-"):
            return self._heredoc(tabs=token == "<<-")
        if token == "((":
            loop = self.source[max(0, self.at - 12) : self.at - 2].rstrip().endswith("for")
            sum_ = self._arithmetic(self.at - 2, depth)
            return (" _ in " if loop else "let ") + sum_ if sum_ else "( ("
        if token == "=(":
            return "=" + self.pieces.add(Quoted(self.code(_deeper(depth), closed=True).strip(), array=True))
        if token in ("<(", ">("):
            return self.pieces.add(Substitution(token, self.code(_deeper(depth), closed=True)))
        if token == "\\":
            return self._escaped()
        return self._word_token(token, depth, quoted=False)

    def _escaped(self) -> str:
        character = self.source[self.at : self.at + 1]
        self.at += 1
        return "" if character in ("\n", "") else self.pieces.add(character)

    def _word_token(self, token: str, depth: int, *, quoted: bool) -> str:
        if token == "$":
            return self._dollar(depth, quoted=quoted)
        if token == '"':
            return self.pieces.add(Quoted(self.text('"', _deeper(depth))))
        if token == "`":
            inner = re.sub(r"\\([\\`$])", r"\1", self._take(_BACKTICKS))
            return self.pieces.add(Substitution("$(", _Scanner(inner, self.pieces).code(_deeper(depth), closed=False)))
        if token == "'":
            end = self.source.find("'", self.at)
            if end < 0:
                raise _UnclosedError
            token, self.at = self.source[self.at : end], end + 1
        return self.pieces.add(token)

    def _take(self, pattern: re.Pattern[str]) -> str:
        if not (match := pattern.match(self.source, self.at)):
            raise _UnclosedError
        self.at = match.end()
        return match[1]

    def text(self, closer: str, depth: int) -> str:
        """Text in which only expansions are live, up to `closer`, or to the end if that is empty."""
        out: list[str] = []
        while match := _TEXT[closer].search(self.source, self.at):
            out.append(self.source[self.at : match.start()])
            token, self.at = match[0], match.end()
            if token == closer:
                return "".join(out)
            if token != "\\":
                out.append(self._word_token(token, depth, quoted=True))
            elif self.source[self.at : self.at + 1] in "\\`$\n" + closer:
                out.append(self._escaped())
            else:
                out.append(token)
        if closer:
            raise _UnclosedError
        return "".join(out) + self.source[self.at :]

    def _dollar(self, depth: int, *, quoted: bool) -> str:
        following = self.source[self.at : self.at + 1]
        if following == "(":
            if sum_ := self._arithmetic(self.at, depth):
                return self.pieces.add("$") + sum_
            self.at += 1
            return self.pieces.add(Substitution("$(", self.code(_deeper(depth), closed=True)))
        if following == "'" and not quoted:
            return self.pieces.add(unescape(self._take(_ANSI)))
        if following == '"' and not quoted:
            return ""
        if match := _BRACED.match(self.source, self.at):
            self.at = match.end()
            return self.pieces.add(Variable(match[1], match[2], self.text("}", _deeper(depth)), braced=True))
        if match := _NAME.match(self.source, self.at):
            self.at = match.end()
            return self.pieces.add(Variable(match[0]))
        return self.pieces.add("$")

    def _arithmetic(self, start: int, depth: int) -> str | None:
        if not (match := _ARITHMETIC.match(self.source, start)):
            return None
        self.at = match.end()
        return self.pieces.add(Quoted(_Scanner(match[0], self.pieces).text("", _deeper(depth))))

    def _heredoc(self, *, tabs: bool) -> str:
        """A heredoc becomes a here-string, whose text is filled in at the end of the line."""
        body = Quoted()
        self.waiting.append((body, self._take(_DELIMITER), tabs))
        return "<<<" + self.pieces.add(body)

    def _heredoc_bodies(self, depth: int) -> None:
        waiting, self.waiting = self.waiting, []
        for body, spelling, tabs in waiting:
            delimiter = re.sub(r"""['"\\]""", "", spelling)
            text = self._lines_until(delimiter, tabs=tabs, nested=depth > 0).removesuffix("\n")
            if tabs:
                text = re.sub(r"(?m)^\t+", "", text)
            if delimiter != spelling:
                body.skeleton = self.pieces.add(text)
                continue
            try:
                body.skeleton = _Scanner(text, self.pieces).text("", _deeper(depth))
            except _UnclosedError:
                body.skeleton = self.pieces.add(text)
                self.pieces.broken = True

    def _lines_until(self, delimiter: str, *, tabs: bool, nested: bool) -> str:
        start = self.at
        while self.at < len(self.source):
            line_start, end = self.at, self.source.find("\n", self.at)
            end = len(self.source) if end < 0 else end
            line = self.source[line_start:end].lstrip("\t" if tabs else "")
            self.at = end + 1
            if line == delimiter:
                return self.source[start:line_start]
            if nested and line.startswith(delimiter + ")"):
                self.at = end - len(line) + len(delimiter)
                return self.source[start:line_start]
        return self.source[start:]


def _deeper(depth: int) -> int:
    if depth >= MAX_NESTING:
        raise _UnclosedError
    return depth + 1
