"""No secret in a format that docs/ledger.md lists is stored, logged or exported."""

import json
import logging
import shlex
import sys

import pytest

from tests.calls import bash, chat, mail, write

CORE = "Zq7Lx4Vb9Nm2Kp5Rt8Wy3Hd6Fg1Js0Ac"
FORMATS = [
    f"-----BEGIN RSA PRIVATE KEY-----\n{CORE}\n-----END RSA PRIVATE KEY-----",
    *(f"{start}{CORE}" for start in ("ghp_", "github_pat_", "glpat-", "sk-", "sk_live_", "whsec_", "xoxb-", "AIza")),
    *(f"{start}{CORE}" for start in ("ya29.", "hf_", "npm_", f"pypi-{CORE}", f"SG.{CORE}.", f"eyJ{CORE}.{CORE}.")),
    f"AKIA{CORE[:16].upper()}",
    f"https://hooks.slack.com/services/{CORE}",
    f"postgresql://app:{CORE}@db.example.org/shop",
    f"Authorization: Bearer {CORE}",
    f"Cookie: sid={CORE}",
    f'api_key = "{CORE}"',
    f"DB_PASSWORD={CORE}",
    f"deploy --token {CORE}",
    f"the password is {CORE}",
    f"curl -u app:{CORE} https://example.org",
    f"mysql -u app -p{CORE}",
]
RULES = (
    "{id: slow, outcome: pause, forbid: {contains: rollout}}",
    "{id: alike, forbid: {fuzzy: start the launch party}}",
    "{id: count, limit: {action: [email.send, other], max: 500, per: 1d, by: [recipient, args.label]}}",
    "{id: twins, duplicate: {action: [email.send, message.send, issue.create, other], within: 1d}}",
)
JUDGE = "import json, sys; print(json.dumps({'ruling': 'unsure', 'reason': sys.stdin.read()[-250:]}))"


def everything_kept(cli, guard, caplog):
    """Each table's rows, SQLite's files as bytes, the log's events and every form of output."""
    ledger = guard.engine.ledger()
    postgres = ledger.name.startswith("postgres")
    names = "pg_tables WHERE schemaname = current_schema()" if postgres else "sqlite_master WHERE type = 'table'"
    with ledger.database.transaction(write=False) as sql:
        tables = sql(f"SELECT {'tablename' if postgres else 'name'} FROM {names}")
        kept = {name: repr(sql(f"SELECT * FROM {name}")) for (name,) in tables}
    for file in guard.root.parent.glob("ledger.sqlite3*"):
        kept[file.name] = file.read_bytes().decode("latin-1")
    for arguments in (("log", "--json"), ("log", "--format", "csv"), ("log", "--all"), ("review", "--json")):
        kept[" ".join(arguments)] = cli(*arguments).out
    return {**kept, "logs": repr([vars(record) for record in caplog.records])}


def leaks(kept):
    return [place for place, text in kept.items() if CORE[:16].lower() in text.lower()]


@pytest.fixture
def guard(cli, project, each_store, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "guard")
    monkeypatch.setenv("GUARD_STORE", project.store)
    return project.open(*RULES)


def test_no_listed_format_is_kept(cli, guard, caplog, each_store):
    for number, secret in enumerate(
        FORMATS if each_store == "sqlite" else FORMATS[::10]
    ):  # redaction comes before either
        text = f"For rollout {number} use {secret} today"
        issue = "mcp__github__create_issue", {"owner": "acme", "repo": "shop", "title": text, "body": text}
        calls = (
            mail(f"p{number}@example.org", text, text),
            chat("#ops", text),
            issue,
            ("crm_update", {"note": text, "label": text}),
        )
        for call in (*calls, write(f"a{number}.env", text), bash(f"echo rollout; {secret}")):
            for _ in range(3):  # paused, confirmed, and then a repeat
                guard.settle(guard.check(*call), result={"url": f"https://example.org/1?token={CORE}", "text": text})
        guard.hold(text, recipient=f"held{number}@example.org")
        guard.check(*mail(f"held{number}@example.org"))
    kept = everything_kept(cli, guard, caplog)
    assert all("[redacted]" in kept[place] for place in ("guard_items", "guard_holds", "guard_pauses", "logs"))
    assert leaks(kept) == []


@pytest.mark.parametrize("name", ["password", "api_key", "cookie", "auth", "card_number"])
def test_an_argument_that_is_named_as_a_secret_is_not_kept(cli, guard, caplog, name):
    for call in (
        ("crm_update", {"note": f"rollout {CORE}", name: CORE}),
        mail("a@example.org", f"rollout {CORE}", **{name: CORE}),
    ):
        assert [guard.check(*call).outcome, guard.check(*call, session="other").outcome] == ["pause", "pause"]
        guard.settle(guard.check(*call))
    assert leaks(everything_kept(cli, guard, caplog)) == []


def test_a_judge_that_quotes_the_call_leaves_no_secret_in_its_cache(cli, guard, project, caplog):
    project.config(f"model: off\njudge: {{command: {json.dumps(shlex.join([sys.executable, '-c', JUDGE]))}}}\n")
    verdict = guard.check(*write("notes.txt", f"start the launch party with ghp_{CORE}"))
    assert "The judge was unsure" in verdict.message
    assert leaks(everything_kept(cli, guard, caplog)) == []


def test_a_limit_that_counts_by_a_secret_argument_does_not_keep_it(cli, guard, project, caplog):
    project.rules("{id: per-key, limit: {tool: crm_update, max: 1, by: args.api_key}}")
    assert [guard.check("crm_update", {"api_key": key}).proceed for key in (CORE, CORE, "other")] == [True, False, True]
    assert leaks(everything_kept(cli, guard, caplog)) == []


def test_a_token_that_a_tool_gives_as_an_id_is_not_kept(cli, guard, caplog):
    guard.settle(guard.check(*mail("a@example.org")), result={"id": f"ghp_{CORE}", "thread_id": f"sk-{CORE}"})
    assert leaks(everything_kept(cli, guard, caplog)) == []
