"""A scratch project and a clock that tests move by hand."""

import textwrap
from datetime import UTC, datetime, timedelta

import pytest
import structlog

from guard import Guard


class Clock:
    def __init__(self):
        self.now = datetime(2026, 5, 4, 9, 0, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **duration):
        self.now += timedelta(**duration)


class Project:
    def __init__(self, root, clock):
        self.root = root
        self.clock = clock
        self.store = None
        self.guards = []
        (root / ".guard").mkdir(parents=True)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def rules(self, *rules):
        """Write the rules file; each rule is one YAML flow mapping."""
        self.write(".guard/rules/rules.yaml", "version: 1\nrules:\n" + "".join(f"  - {rule}\n" for rule in rules))

    def config(self, text):
        self.write(".guard/config.yaml", text)

    def open(self, *rules, **options):
        if rules:
            self.rules(*rules)
        self.guards.append(Guard.open(self.root, **{"store": self.store, "clock": self.clock, **options}))
        return self.guards[-1]


@pytest.fixture(autouse=True)
def _no_settings_from_the_environment(monkeypatch):
    for name in ("GUARD_MODE", "GUARD_STORE"):
        monkeypatch.delenv(name, raising=False)
    structlog.reset_defaults()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def project(tmp_path, clock):
    made = Project(tmp_path / "project", clock)
    yield made
    for guard in made.guards:
        guard.close()


@pytest.fixture(params=["sqlite"])
def each_store(request, project):
    """Runs a test once on each kind of ledger, which `project.open` then uses."""
    project.store = str(project.root.parent / "ledger.sqlite3")
    return request.param
