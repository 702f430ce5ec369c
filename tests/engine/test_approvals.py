import pytest

from guard import InputError
from tests.calls import bash, mail, read, write

pytestmark = pytest.mark.usefixtures("each_store")

DEPLOY = bash("make deploy")


@pytest.fixture
def guard(project):
    project.config("packs: []")
    return project.open(
        "{id: deploys, outcome: ask, forbid: {command: make deploy}}", "{id: gate, forbid: {path: gate/}}"
    )


def test_an_ask_makes_one_request_and_its_approval_works_once_in_a_later_run(project, guard):
    first, second = guard.check(*DEPLOY), guard.check(*DEPLOY)
    assert f"guard approve {first.id}" in first.message
    assert [record.id for record in guard.approvals()] == [second.id]
    guard.approve(first.id)
    assert guard.approvals() == []
    later = project.open()
    assert later.preview(*DEPLOY).proceed
    verdict = later.check("Bash", {"command": "make deploy", "description": "Worded another way"})
    assert (verdict.outcome, verdict.findings[0].lifted) == ("allow", "approved")
    assert later.check(*DEPLOY).outcome == "ask"
    assert "approved" in [record.event for record in guard.engine.ledger().records()]


def test_a_person_can_approve_a_block_but_only_that_action(guard):
    guard.approve(guard.check(*write("gate/a.js", "one")))
    calls = write("gate/b.js", "one"), write("gate/a.js", "two"), write("gate/a.js", "one")
    assert [guard.check(*call).proceed for call in calls] == [False, False, True]


def test_an_approval_runs_out(guard, clock):
    guard.approve(guard.check(*DEPLOY), until="1h")
    clock.advance(hours=1)
    assert guard.check(*DEPLOY).outcome == "ask"


def test_an_approval_waives_only_what_the_person_saw_and_waits_for_the_rest(project, guard):
    project.rules("{id: mail, outcome: ask, forbid: {action: email.send}}")
    guard.approve(guard.check(*mail("ann@example.org")))
    hold = guard.hold("Wait.", "ann@example.org")
    assert guard.check(*mail("ann@example.org")).outcome == "block"
    guard.release(hold)
    assert guard.check(*mail("ann@example.org")).proceed


def test_a_host_may_check_the_approved_call_twice(guard):
    guard.approve(guard.check(*DEPLOY, call_id="c1"))
    assert [guard.check(*DEPLOY, call_id=name).proceed for name in ("c1", "c1", "c2")] == [True, True, False]


def test_a_request_can_be_denied_and_an_approval_taken_back(guard):
    asked = guard.check(*DEPLOY)
    guard.deny(asked)
    assert guard.approvals() == []
    guard.approve(asked)
    guard.deny(asked)
    assert guard.check(*DEPLOY).outcome == "ask"


def test_only_a_refused_call_can_be_approved(guard):
    for verdict in (guard.check(*read("a")), guard.check("Write", []), guard.preview(*DEPLOY), 99, "x", 10**30):
        with pytest.raises(InputError):
            guard.approve(verdict)
