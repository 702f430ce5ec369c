import json
import os

import pytest

from guard.cli import calls

BLOCKED = {"tool": "Write", "args": {"file_path": "vault/key.txt", "content": "café"}}
ALLOWED = {"tool": "Bash", "args": {"command": "ls"}}
PAUSED = {"tool": "Bash", "args": {"command": "make deploy"}}


def test_exit_status_says_whether_the_call_may_proceed(cli):
    allowed, blocked = cli("check", "--json", stdin=ALLOWED), cli("check", "--json", stdin=BLOCKED)
    assert (allowed.status, allowed.json["outcome"]) == (0, "allow")
    assert (blocked.status, blocked.json["findings"][0]["decision_id"]) == (1, "no-vault")


def test_a_call_can_be_given_as_arguments(cli):
    ran = cli("check", "Write", json.dumps(BLOCKED["args"]))
    assert ran.status == 1
    assert "It leaked." in ran.out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_standard_input_is_read_in_any_usual_encoding(cli, encoding):
    assert cli("check", stdin=(json.dumps(BLOCKED, ensure_ascii=False) + "\r\n").encode(encoding)).status == 1
    assert cli("log", "--json").json["args"]["content"] == "café"


def test_running_a_paused_call_again_confirms_it_only_in_the_same_session(cli):
    assert cli("check", stdin=PAUSED).status == 1
    assert cli("check", "--session", "other", stdin=PAUSED).status == 1
    assert cli("check", "--json", stdin=PAUSED).json["findings"][0]["lifted"] == "confirmed"


def test_the_context_of_a_call_is_used(cli, project):
    context = {"session": "s", "call_id": "c", "agent": "a", "turn": 0, "cwd": str(project.root / "vault")}
    assert cli("check", stdin={"tool": "Bash", "args": {"command": "touch x"}, **context}).status == 1
    assert cli("log", "--json").json.items() >= {**context, "turn": "0"}.items()


def test_preview_records_nothing(cli):
    assert cli("check", "--preview", stdin=BLOCKED).status == 1
    assert cli("log", "--json").out == ""


@pytest.mark.parametrize(
    ("stdin", "words"),
    [
        (b"", "is empty"),
        (b"{'tool': 1}", "line 1, column 2"),
        (b"{}\n{}", "one call at a time"),
        (b"\x89PNG\x00\x01\x02", "not text"),
        (b"[" + b"9" * 5000 + b"]", "too long"),
        ([], "not a list"),
        ({"args": {}}, "`tool`"),
        ({"tool": "Bash", "args": "ls"}, "not a string"),
        ({"tool": "Bash", "args": None}, "not null"),
        ({"tool": "Bash", "arguments": {"command": "ls"}}, "`arguments` but no `args`"),
        ({**ALLOWED, "cwd": []}, "`cwd`"),
    ],
)
def test_a_call_that_cannot_be_read_is_an_error(cli, stdin, words):
    assert words in cli("check", "--json", stdin=stdin).error


@pytest.mark.parametrize("depth", [100, 100_000])
def test_a_call_nested_too_deeply_is_refused_and_logged(cli, depth):
    ran = cli("check", "--json", stdin=b'{"tool": "t", "args": {"a": ' + b"[" * depth + b"]" * depth + b"}}")
    assert ran.status == 1
    assert "limit of 64 levels" in ran.json["message"]
    assert cli("log", "--json").json["outcome"] == "block"


def test_input_over_the_size_limit_is_refused_except_in_shadow_mode(cli, monkeypatch):
    monkeypatch.setattr(calls, "MAX_BYTES", 2**20)
    call = {"tool": "Write", "args": {"file_path": "a", "content": "x" * 2**20}}
    ran = cli("check", "--json", stdin=call)
    assert ran.status == 1
    assert "size limit of 1 MiB" in ran.json["message"]
    monkeypatch.setenv("GUARD_MODE", "shadow")
    assert cli("check", stdin=call).status == 0


def test_patterns_see_the_end_of_a_ten_megabyte_call(cli, project):
    project.rules("{id: word, forbid: {contains: needle}}")
    call = {"tool": "Write", "args": {"file_path": "a.txt", "content": "hay " * 2_600_000 + "needle"}}
    assert cli("check", "--json", stdin=call).json["findings"][0]["decision_id"] == "word"


def test_shadow_mode_gives_a_verdict_when_the_config_is_broken(cli, project, monkeypatch):
    project.config("mode: [")
    assert ".guard/config.yaml:" in cli("check", stdin=BLOCKED).error
    monkeypatch.setenv("GUARD_MODE", "shadow")
    ran = cli("check", "--json", stdin=BLOCKED)
    assert (ran.status, ran.json["proceed"]) == (0, True)
    assert ".guard/config.yaml:" in cli("rules").error


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_at_a_terminal_it_says_what_it_wants(process):
    ours, theirs = os.openpty()
    ran = process("check", stdin=theirs)
    os.close(ours)
    os.close(theirs)
    assert ran.returncode == 2
    assert b"guard check TOOL" in ran.stderr


def test_settle_records_how_a_call_ended_once(cli):
    number = cli("check", "--json", stdin=ALLOWED).json["id"]
    assert cli("settle", number, "--failed", "--json").json == {"id": number, "settled": "failed"}
    assert cli("settle", number, "--failed").status == 0
    assert "already settled" in cli("settle", number).error
    assert cli("log", "--json").json["settled"] == "failed"


def test_only_a_call_that_went_ahead_can_be_settled(cli):
    assert "was refused" in cli("settle", cli("check", "--json", stdin=BLOCKED).json["id"]).error
    assert "no call has the id" in cli("settle", 10**30).error
