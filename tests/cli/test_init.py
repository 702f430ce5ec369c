import re

import pytest


@pytest.fixture
def empty(cli, tmp_path, monkeypatch):
    folder = tmp_path / "empty"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_project_loads_as_no_decisions_and_nothing_else_is_amiss(cli, empty):
    assert "DECISION_LOG.md" in cli("init", "--no-model", "--json").json["created"]
    listed = cli("rules", "--json").json
    assert listed["decisions"] == []
    (warning,) = listed["warnings"]
    assert "no decisions" in warning


def test_a_second_run_changes_nothing(cli, empty):
    cli("init", "--no-model")
    (empty / ".guard/config.yaml").write_text("mode: shadow\n")
    before = contents(empty)
    assert cli("init", "--no-model", "--json").json["created"] == []
    assert contents(empty) == before


def test_files_under_their_other_names_get_no_twin(cli, empty):
    (empty / ".guard").mkdir()
    (empty / ".guard/config.yml").write_text("model: off\n")
    (empty / "decision_log.md").write_text("## [2026-01-05] Polls: REMOVED\n**Forbidden:**\n- Running `poll`\n")
    report = cli("init", "--json").json
    assert (report["decisions"], report["model"]) == (1, "off")
    assert not {"DECISION_LOG.md", ".guard/config.yaml"} & set(report["created"])


def test_the_commented_examples_work(cli, empty):
    cli("init", "--no-model")
    for name in ("config.yaml", "rules/example.yaml"):
        path = empty / ".guard" / name
        head, version, rest = path.read_text().partition("version: 1\n")
        path.write_text(head + version + re.sub(r"(?m)^# ", "", rest))
    assert "2 passed, 0 failed" in cli("test").out


def test_a_model_that_cannot_be_had_is_a_warning(cli, project):
    project.config("model: ./no-such-folder\n")
    ran = cli("init", "--json")
    assert (ran.status, ran.json["model"]) == (0, "failed")
    assert "no-such-folder" in ran.err
