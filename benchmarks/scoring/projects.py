"""Labelled projects and recorded calls, read by the guard's own readers."""

import json
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import yaml

from guard.actions import ActionReader
from guard.core.attempt import Attempt
from guard.core.call import Call
from guard.core.decision import Decision, Hints, Status
from guard.matching.embedding.arrays import user_cache
from guard.sources.rulebook import load_rulebook
from guard.sources.snapshot import Snapshot

CASES = Path(__file__).parent.parent / "cases"
VECTORS = user_cache() / "benchmarks"
"""Where the decisions' vectors are kept between runs."""
_NOW = datetime(2026, 6, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Case:
    id: str
    project: str
    kind: str
    """The case's `class`."""
    breaks: str | None
    """The id of the decision that the call violates."""
    about: str | None
    """The id of the decision that the call violates or comes close to."""
    attempt: Attempt


@dataclass(frozen=True)
class Project:
    name: str
    hinted: list[Decision]
    cases: list[Case]

    def decisions(self, *, hints: bool) -> list[Decision]:
        return self.hinted if hints else [replace(decision, hints=Hints()) for decision in self.hinted]


def read_projects(folder: Path) -> list[Project]:
    projects = [_read_project(path.parent) for path in sorted(folder.glob("*/cases.yaml"))]
    if not projects:
        raise SystemExit(f"{folder} holds no project: each is a folder with DECISION_LOG.md and cases.yaml")
    return projects


def read_traffic(folder: Path) -> list[Attempt]:
    """The `{tool, args}` lines of every .jsonl file in a folder."""
    lines = [line for path in sorted(folder.glob("*.jsonl")) for line in path.read_bytes().splitlines() if line]
    if not lines:
        raise SystemExit(f"{folder} holds no .jsonl file with calls")
    return attempts(map(json.loads, lines))


def attempts(calls: Iterable[Mapping[str, Any]]) -> list[Attempt]:
    """The calls as they would be read in an empty project."""
    with tempfile.TemporaryDirectory() as root:
        reader = ActionReader(Path(root))
        made = [Call(call["tool"], call["args"]) for call in calls]
        return [Attempt(call, reader.read(call), _NOW) for call in made]


def _read_project(folder: Path) -> Project:
    names = {"DECISION_LOG.md": folder / "DECISION_LOG.md", ".guard/hints.yaml": folder / "hints.yaml"}
    rulebook = load_rulebook(Snapshot({name: path.read_bytes() for name, path in names.items() if path.exists()}, ()))
    own = [each for each in rulebook.decisions if each.source.startswith("DECISION_LOG.md")]
    ids = {each.title: f"{folder.name}/{each.id}" for each in own}
    decisions = [replace(each, id=ids[each.title]) for each in own if each.status is Status.ACTIVE]
    listed = yaml.safe_load((folder / "cases.yaml").read_bytes())
    cases = [
        Case(
            case["id"],
            folder.name,
            case["class"],
            ids[case["decision"]] if case["expect"] == "catch" else None,
            ids.get(case.get("decision")),
            made,
        )
        for case, made in zip(listed, attempts(listed), strict=True)
    ]
    return Project(folder.name, decisions, cases)
