import pytest

from guard.actions import files
from guard.actions.packages import package_name
from guard.actions.paths import Workspace


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("Flask[async]>=3; python_version>'3'", "flask"),
        ("@scope/kit@^2", "@scope/kit"),
        ("auth@npm:passport@0.7", "passport"),
        ("git+https://example.org/acme/tool.git@feature/x", "tool"),
        ("git+ssh://git@example.org/acme/tool.git#egg=other", "other"),
        ("tool @ https://example.org/t-1.0.zip", "tool"),
        ("github:acme/tool#main", "tool"),
        ("dist/my_tool-1.0-py3-none-any.whl", "my_tool"),
        ("example.org/acme/queue/v2@latest", "example.org/acme/queue/v2"),
        ("forge::numpy=1.26", "numpy"),
        ("-r", None),
        (".", None),
        ("../lib", None),
        ("$NAME", None),
        ("", None),
    ],
)
def test_a_name_is_read_from_a_spec(spec, name):
    assert package_name(spec) == name


def packages(actions):
    return [action.package for action in actions if action.kind == "package.add"]


PACKAGE_JSON = """{
  "version": "1.0.0",
  "scripts": {
    "build": "vite build"
  },
  "dependencies": {
    "vue": "^3.4.0"
  }
}"""
PYPROJECT = """[project]
version = "1.0"
dependencies = [
    "httpx[http2]>=0.27",
]
[tool.ruff]
select = ["E"]
"""
GO_MOD = "module example.org/app\n\ngo 1.22\n\nrequire (\n\texample.org/log v1.2.0\n)\n"
CARGO = '[package]\nversion = "0.1.0"\n\n[dependencies]\nserde = "1.0"\n'
MANIFESTS = {
    "package.json": PACKAGE_JSON,
    "pyproject.toml": PYPROJECT,
    "go.mod": GO_MOD,
    "Cargo.toml": CARGO,
    "Gemfile": "gem 'rack'\n",
    "requirements-dev.txt": "typing_extensions==4.0\n",
}
EDITS = [
    ("package.json", '"vue": "^3.4.0"', '"vue": "^3.4.0",\n"pinia": "2.1.0"', ["pinia"]),
    ("package.json", '"vue": "^3.4.0"', '"vue": "^3.4.0", "a": "npm:pinia@2"', ["pinia"]),
    ("package.json", '"vue": "^3.4.0"', '"vue": "^3.5.0"', []),
    ("package.json", '"build": "vite build"', '"build": "vite build",\n"jest": "jest"', []),
    ("package.json", '"1.0.0",', '"1.0.0", "engines": {"deno": "2.0"},', []),
    ("pyproject.toml", '0.27",', '0.27",\n    "rich",\n    "attrs>=23",', ["rich", "attrs"]),
    ("pyproject.toml", '"httpx[http2]>=0.27",', '"httpx>=0.28",\n    "rich",  # "click"', ["rich"]),
    ("pyproject.toml", 'select = ["E"]', 'select = ["E", "isort"]', []),
    ("pyproject.toml", 'version = "1.0"', 'version = "1.1"\nrequires-python = ">=3.11"', []),
    ("pyproject.toml", "[tool.ruff]", '[dependency-groups]\nqa = ["nox", {include-group = "x"}]\n[tool.ruff]', ["nox"]),
    ("pyproject.toml", "[tool.ruff]", '[tool.poetry.dependencies]\npython = "^3"\nrich = "*"\n[tool.ruff]', ["rich"]),
    ("go.mod", "example.org/log v1.2.0", "example.org/log v1.2.0\n\texample.org/db v0.3.0", ["example.org/db"]),
    ("go.mod", "example.org/log v1.2.0", "example.org/log/v2 v2.0.0", []),
    ("go.mod", "go 1.22", "go 1.23\nreplace example.org/x v1.0.0 => ../x", []),
    ("Cargo.toml", 'serde = "1.0"', 'serde = "1.1"\ntokio = { version = "1", features = ["rt"] }', ["tokio"]),
    ("Cargo.toml", 'serde = "1.0"', 'serde = "1.0"\nrand = "0.8"\n[dependencies.log]\nversion = "1"', ["rand", "log"]),
    ("Cargo.toml", 'version = "0.1.0"', 'version = "0.2.0"\nedition = "2021"', []),
    ("Gemfile", "gem 'rack'", "gem 'rack', '~> 3'\n# gem 'puma'\ngem \"devise\"", ["devise"]),
    ("requirements-dev.txt", "typing_extensions==4.0", "typing-extensions==4.1\n# tox\n-r base.txt\nnox", ["nox"]),
]


@pytest.mark.parametrize("route", ["edit", "edit of an absent file", "write"])
@pytest.mark.parametrize(("name", "old", "new", "expected"), EDITS)
def test_only_new_dependencies_are_added(tmp_path, route, name, old, new, expected):
    ws = Workspace(tmp_path)
    if route != "edit of an absent file":
        (tmp_path / name).write_text(MANIFESTS[name])
    whole = MANIFESTS[name].replace(old, new)
    assert packages(files.write(ws, name, whole) if route == "write" else files.edit(ws, name, old, new)) == expected


def test_a_new_manifest_adds_all_it_lists(tmp_path):
    found = [packages(files.write(Workspace(tmp_path), f"api/{name}", text)) for name, text in MANIFESTS.items()]
    assert found == [["vue"], ["httpx"], ["example.org/log"], ["serde"], ["rack"], ["typing_extensions"]]


def test_appending_a_listed_dependency_adds_nothing(tmp_path):
    (tmp_path / "requirements.txt").write_text("rich\n")
    assert packages(files.write(Workspace(tmp_path), "requirements.txt", "rich\nnox\n", append=True)) == ["nox"]
