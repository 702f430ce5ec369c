"""The dependencies that a manifest declares. Each reader takes a whole file or a fragment of one."""

import re
from collections.abc import Callable, Iterable, Iterator

from guard.actions.packages import package_name

_Reader = Callable[[str], Iterable[str]]

_REQUIREMENTS = re.compile(r"(?:^|/)(?:[^/]*requirements[^/]*|requirements/[^/]+)\.(?:txt|in)$")
_VERSION = re.compile(r"[\^~<>=!\s]*v?\d+(?:\.[\dx*]|$|\s)|(?:\*|latest|next)$|(?:npm|workspace|catalog|github):|git\+")
_NOT_DEPENDENCIES = frozenset(
    {"version", "node", "npm", "yarn", "pnpm", "vscode", "name", "python", "edition", "resolver", "opt-level"}
)
_JSON_TOKEN = re.compile(r'"([^"\n]*+)"\s*:\s*(?:"((?:[^"\\\n]|\\.)*+)"|(\{))|"(?:[^"\\\n]|\\.)*+"?|([{}])')
_TOML_TABLE = re.compile(r"\[\[?\s*([\w-][^\[\]]*)\]\]?\s*(?:#.*)?$")
_TOML_KEY = re.compile(r"""["']?([\w.-]+)["']?\s*=\s*(?!=)(.*)""")
_TOML_TOKEN = re.compile(r""""((?:[^"\\]|\\.)*+)"?|'([^']*+)'?|(#.*|[\[\]{}])""")
_INLINE_DEPENDENCY = re.compile(r"\{.*\b(?:version|git|workspace|path)\s*=")
_RENAMED = re.compile(r"""\bpackage\s*=\s*["']([^"']+)""")
_DEPENDENCY_TABLE = re.compile(r"(?:^|\.)(?:dev-|build-)?dependencies(?:\.([\w-]+))?$")
_REQUIREMENT = re.compile(r"[a-z][a-z\d_.-]*$|[\w.-]+\s*(?:\[[\w, -]*\]\s*)?(?:$(?<=\])|[<>=~!]=|[<>;@(])")
_GO_MODULE = re.compile(r"(?:require\s+)?([\w-]+\.[\w./~-]+)\s+v\d")
_GEM = re.compile(r"""^[ \t]*gem[ \t(]+["']([^"'\n]+)""", re.M)


def is_manifest(path: str) -> bool:
    return _reader(path) is not None


def new_dependencies(path: str, before: Iterable[str], after: Iterable[str]) -> list[str]:
    """The packages that some text in `after` declares and none in `before` does."""
    reader = _reader(path)
    if reader is None:
        return []
    known = {_spelling(name) for name in _names(reader, before)}
    return [name for name in _names(reader, after) if _spelling(name) not in known]


def _reader(path: str) -> _Reader | None:
    if path.endswith((".txt", ".in")) and _REQUIREMENTS.search(path[-500:]):
        return _requirements
    return _READERS.get(path.rpartition("/")[2])


def _names(reader: _Reader, texts: Iterable[str]) -> Iterable[str]:
    names = (package_name(spec) for text in texts for spec in reader(text.removeprefix("\ufeff")))
    return dict.fromkeys(name for name in names if name)


def _spelling(name: str) -> str:
    """Registries take `-`, `_` and `.` as one, and Go writes a major version into the name."""
    return re.sub(r"[-_.]+", "-", re.sub(r"/v\d+$", "", name))


def _looks_like_dependency(key: str, value: str) -> bool:
    """For a fragment that does not show which section it is in."""
    return key not in _NOT_DEPENDENCIES and not key.endswith(("version", "-python")) and bool(_VERSION.match(value))


def _package_json(text: str) -> Iterator[str]:
    sections: list[str] = []
    for token in _JSON_TOKEN.finditer(text):
        key, value, opens, brace = token.groups()
        if opens or brace == "{":
            sections.append(key or "")
        elif brace:
            del sections[-1:]
        elif value is not None:
            listed = sections[-1].lower().endswith("dependencies") if sections else _looks_like_dependency(key, value)
            if listed:
                yield value if value.startswith("npm:") else key


def _requirements(text: str) -> Iterator[str]:
    for line in text.splitlines():
        yield line.strip().removeprefix("-e ").removeprefix("--editable ").partition(" #")[0]


def _go_mod(text: str) -> Iterator[str]:
    block = ""
    for line in map(str.strip, text.splitlines()):
        if line.endswith(("(", ")")) and "//" not in line:
            block = line[:-1].strip()
        elif block in ("", "require") and "=>" not in line and (module := _GO_MODULE.match(line)):
            yield module[1]


def _toml_lines(text: str) -> Iterator[tuple[str | None, str | None, str]]:
    """Table, key and value for each line. An array's items carry its key; None is what a fragment does not show."""
    table = key = None
    depth = 0
    for line in map(str.strip, text.splitlines()):
        if header := _TOML_TABLE.match(line):
            table, key, depth = header[1].strip(), None, 0
            yield table, None, ""
            continue
        if depth <= 0:
            pair = _TOML_KEY.match(line)
            key, line, depth = (pair[1], pair[2], 0) if pair else (None, line, 0)
        marks = [token[3] for token in _TOML_TOKEN.finditer(line)]
        depth += marks.count("[") - marks.count("]")
        if line and not line.startswith("#"):
            yield table, key, line


def _keyed_dependency(table: str | None, key: str | None, value: str) -> Iterator[str]:
    """Cargo's and Poetry's form: `name = "1.0"`, `name = { ... }` or a table of its own."""
    section = _DEPENDENCY_TABLE.search(table or "")
    renamed = _RENAMED.search(f"{key} = {value}")
    if section and section[1]:
        yield renamed[1] if renamed else section[1]
    elif key is not None and key != "python":
        name = key.partition(".")[0]
        versioned = value.startswith(("'", '"')) and _looks_like_dependency(name, value.strip("\"'"))
        if section or (table is None and (versioned or _INLINE_DEPENDENCY.match(value))):
            yield renamed[1] if renamed else name


def _cargo(text: str) -> Iterator[str]:
    for table, key, value in _toml_lines(text):
        yield from _keyed_dependency(table, key, value)


def _pyproject(text: str) -> Iterator[str]:
    for table, key, value in _toml_lines(text):
        if (table or "").endswith(("optional-dependencies", "dependency-groups", "pdm.dev-dependencies")) or (
            key is not None and key.endswith(("dependencies", "requires"))
        ):
            yield from _array_strings(value)
        elif table is None and (key is None or value.startswith("[")):
            # An array of unknown purpose: a bare word counts only where no key says that the array is something else.
            items = filter(_REQUIREMENT.match, _array_strings(value))
            yield from (item for item in items if key in (None, "dev", "test") or package_name(item) != item)
        else:
            yield from _keyed_dependency(table, key, value)


def _array_strings(line: str) -> Iterator[str]:
    braces = 0
    for double, single, mark in _TOML_TOKEN.findall(line):
        braces += (mark == "{") - (mark == "}")
        if not braces and (double or single):
            yield double or single


_READERS: dict[str, _Reader] = {
    "package.json": _package_json,
    "pyproject.toml": _pyproject,
    "go.mod": _go_mod,
    "Cargo.toml": _cargo,
    "Gemfile": _GEM.findall,
}
