"""`guard decide`, `rules`, `schema` and `test`."""

import pytest

LOG = "## [2026-01-05] Polls: REMOVED\n**Reason:** Bots voted.\n**Forbidden:**\n- Creating anything in `polls/`\n"


def test_a_decision_is_shown_as_read_and_is_in_force_at_once(cli):
    ran = cli("decide", "Polls", "--forbid", "Creating anything in `polls/`", "--forbidden", "Anything silly")
    assert "path: polls/**" in ran.out
    assert "not understood" in ran.out
    assert cli("check", "Bash", '{"command": "touch polls/a"}').status == 1


def test_the_first_decision_is_not_met_with_a_warning_that_there_are_none(cli, project):
    (project.root / ".guard/rules/rules.yaml").unlink()
    assert "no decisions" in cli("rules").out
    assert cli("decide", "Polls", "--forbid", "Creating anything in `polls/`").err == ""


@pytest.mark.parametrize("arguments", [[" "], ["Polls", "--until", "soon"], ["Polls", "--supersedes", "nothing"]])
def test_a_bad_decision_writes_nothing(cli, project, arguments):
    assert cli("decide", *arguments).error
    assert not (project.root / "DECISION_LOG.md").exists()


def test_a_superseded_decision_is_listed_only_on_request(cli):
    assert cli("decide", "Open again", "--supersedes", "no-vault", "--json").json["supersedes"] == ["no-vault"]
    assert "no-vault" not in [each["id"] for each in cli("rules", "--json").json["decisions"]]
    for request in ("--all", "The vault is closed"):
        listed = cli("rules", request, "--json").json["decisions"]
        assert ("no-vault", "superseded") in [(each["id"], each["status"]) for each in listed]


def test_an_unknown_name_gets_the_nearest(cli):
    assert "`no-vault`" in cli("rules", "no-valt").error


def test_rules_shows_clauses_limits_and_hints(cli, project):
    project.rules(
        "{id: a, outcome: ask, signs: [x1, x2], forbid: {args: {amount: '> 5'}, except: {tool: quote}}}",
        "{id: b, limit: {action: email.send, max: 3, per: 2h, by: recipient}}",
    )
    out = cli("rules").out
    for words in ("asks", "amount: > 5", "except: (tool: quote)", "2 in signs", "max: 3, per: 2h, by: recipient"):
        assert words in out


@pytest.mark.parametrize(
    "data",
    [LOG.encode("utf-8-sig"), LOG.replace("\n", "\r\n").encode("utf-16"), LOG.replace("\n- ", "\n❌ ").encode()],
    ids=["bom", "utf-16 and crlf", "emoji bullet"],
)
def test_a_log_reads_the_same_however_it_was_saved(cli, project, data):
    path = project.write("DECISION_LOG.md", LOG)
    clean = cli("rules", "polls").out
    path.write_bytes(data)
    assert "polls/**" in clean
    assert cli("rules", "polls").out == clean


def test_schema(cli):
    assert "rules" in cli("schema", "rules").json["properties"]
    assert "`rules`" in cli("schema", "rule").error


def rule(name, command, expect, more=""):
    test = f"{{tool: Bash, args: {{command: {command}}}, expect: {expect}}}"
    return f"{{id: {name}, forbid: {{command: {name}}}, tests: [{test}]{more}}}"


def test_rule_tests_ignore_shadow_mode_and_record_nothing(cli, project, monkeypatch):
    monkeypatch.setenv("GUARD_MODE", "shadow")
    project.rules(rule("zip", "zip a", "block", ", mode: shadow"), rule("tar", "ls", "allow"))
    ran = cli("test", "--json")
    assert (ran.status, ran.json["passed"]) == (0, 2)
    assert cli("log", "--json").out == ""


@pytest.mark.parametrize(
    ("command", "expect", "words"),
    [
        ("ls", "block", "got allow"),
        ("zip a", "allow", "got block"),
        ("tar a", "block", "this rule did not match, but other"),
        ("tar a", "allow", "this rule did not match, but other"),
    ],
)
def test_a_failing_rule_test_is_shown_with_its_line(cli, project, command, expect, words):
    project.rules(rule("zip", command, expect), "{id: other, forbid: {command: tar}}")
    ran = cli("test")
    assert ran.status == 1
    assert ".guard/rules/rules.yaml:3" in ran.out
    assert words in ran.out


def test_the_tests_of_a_retired_rule_are_skipped(cli, project):
    project.rules(rule("zip", "zip a", "block"), "{id: later, supersedes: zip}")
    assert "1 test skipped" in cli("test").out


def test_it_says_so_when_there_are_no_tests(cli):
    assert "no tests" in cli("test").out


def test_deciding_a_title_again_says_that_the_first_entry_stands(cli):
    assert "same title" not in cli("decide", "Popups", "--forbid", "Adding popups").err
    assert "`popups` (DECISION_LOG.md:" in cli("decide", "popups", "--forbid", "Adding exit popups").err


def test_replacing_an_entry_under_its_title_gives_no_warning(cli):
    cli("decide", "Popups", "--forbid", "Adding popups")
    ran = cli("decide", "Popups", "--forbid", "Adding exit popups", "--supersedes", "popups")
    assert ran.status == 0
    assert "same title" not in ran.err
