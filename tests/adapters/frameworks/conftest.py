"""No test here reports to anyone, or reads its user's own settings."""

import importlib
import os

import pytest

from tests.adapters.frameworks.scripts import QUIET, RULES, Mailbox


@pytest.fixture(autouse=True)
def _clean_environment(monkeypatch, tmp_path):
    for name in set(os.environ) - {"PATH", "PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    (tmp_path / "home").mkdir()
    for name, value in {**QUIET, "HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def guard(project):
    project.config("model: off\npacks: []")
    return project.open(*RULES)


@pytest.fixture
def mailbox():
    return Mailbox()


@pytest.fixture
def load():
    """Imports a framework's driver, and skips the test where the framework is not installed."""

    def driver(name):
        pytest.importorskip(f"guard.adapters.{name}", exc_type=ImportError)
        return importlib.import_module(f"tests.adapters.frameworks.drivers.{name}")

    return driver
