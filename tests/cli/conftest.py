"""Runs the command in a scratch project that needs no model."""

import io
import json
import subprocess
import sys
from dataclasses import dataclass

import pytest

from guard.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def error(self):
        """The one line of a command that failed as it should."""
        assert (self.status, self.out) == (2, "")
        (line,) = self.err.splitlines()
        assert line.startswith("guard: error: ")
        assert "a fault in the guard" not in line
        return line


@pytest.fixture
def cli(project, monkeypatch, capsys):
    project.config("model: off\nretry_delay: 0s\n")
    project.rules(
        "{id: no-vault, title: The vault is closed, reason: It leaked., forbid: {path: vault/}}",
        "{id: slow-down, outcome: pause, forbid: {command: make deploy}}",
    )
    monkeypatch.chdir(project.root)
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments, stdin=b""):
        data = stdin if isinstance(stdin, bytes) else json.dumps(stdin).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def process(cli):
    def run(*arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run([sys.executable, "-m", "guard", *arguments], timeout=60, **options)

    return run
