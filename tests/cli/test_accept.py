import pytest

NOTES = "- Never run `make nuke`\n- Never use `yarn`\n"


@pytest.fixture(autouse=True)
def _notes(cli, project):
    project.config("model: off\nsources: [AGENTS.md]\n")
    project.write("AGENTS.md", NOTES)


def outcome(cli, command="make nuke"):
    return cli("check", "--preview", "--json", stdin={"tool": "Bash", "args": {"command": command}}).json["outcome"]


def answers(cli):
    return [each["answer"] for each in cli("accept", "--json").json["prohibitions"]]


def handle(cli):
    return cli("accept", "--json").json["prohibitions"][0]["handle"]


def test_an_inferred_prohibition_flags_until_it_is_accepted(cli):
    assert outcome(cli) == "flag"
    assert handle(cli) in cli("accept").out
    assert f"guard accept {handle(cli)}" in cli("rules").out
    cli("accept", handle(cli))
    assert (outcome(cli), answers(cli)) == ("block", ["accepted", "waiting"])


def test_a_dismissed_one_is_silent_despite_its_hints_and_all_leaves_it_so(cli, project):
    project.write(".guard/hints.yaml", "hints: {'Never run `make nuke`': {signs: [nuke]}}")
    cli("accept", "--dismiss", handle(cli))
    cli("accept", "--all")
    assert (outcome(cli), answers(cli)) == ("allow", ["dismissed", "accepted"])
    cli("accept", "--undo", handle(cli))
    assert outcome(cli) == "flag"


def test_a_whole_decision_is_accepted_by_its_title(cli, project):
    project.write("DECISIONS.md", "## D-1: Queue\n**Decision:** Use Postgres.\n**Rejected:** Kafka, Celery\n")
    assert [each["text"] for each in cli("accept", "queue", "--json").json["prohibitions"]] == [
        "Using Kafka",
        "Using Celery",
    ]


def test_an_answer_survives_a_move_but_not_a_rewording(cli, project):
    cli("accept", "--all")
    project.write("AGENTS.md", "# Notes\n\n* Never use `yarn`\n* Never run\n  `make nuke`\n")
    assert answers(cli) == ["accepted", "accepted"]
    project.write("AGENTS.md", NOTES.replace("Never run", "Do not run"))
    assert answers(cli) == ["waiting", "accepted"]
    assert "no longer has the accepted sentence" in cli("rules").err
    assert cli("accept", "--all", "--json").json["dropped"] == ["Never run `make nuke`"]
    assert cli("rules").err == ""


@pytest.mark.parametrize("arguments", [["AGENTS.md", "nope"], ["no-vault"], ["--dismiss"], ["AGENTS.md", "--all"]])
def test_a_wrong_request_records_nothing(cli, project, arguments):
    assert cli("accept", *arguments).error
    assert not (project.root / ".guard/accepted.yaml").exists()


def test_a_broken_file_of_answers_is_named_and_left_alone(cli, project):
    path = project.write(".guard/accepted.yaml", "accepted:\n  - {file: AGENTS.md}\n")
    assert ".guard/accepted.yaml:2" in cli("accept", "--all").error
    assert path.read_text() == "accepted:\n  - {file: AGENTS.md}\n"


def test_an_agent_cannot_write_the_answers(cli):
    call = {"tool": "Write", "args": {"file_path": ".guard/accepted.yaml", "content": "version: 1"}}
    assert cli("check", "--json", stdin=call).json["outcome"] == "ask"
