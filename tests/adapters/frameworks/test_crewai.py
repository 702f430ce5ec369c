import pytest

from tests.adapters.frameworks.scripts import letter, log

pytestmark = pytest.mark.frameworks


@pytest.fixture
def driver(load):
    return load("crewai")


def test_a_model_without_function_calling_is_guarded_too(driver, guard, mailbox):
    script = [[letter("Bounce.")], [letter("A discount.")], [letter("A discount.")], [letter()]]
    read = driver.run(guard, mailbox, script, native=False)
    assert ["PAUSED" in read[1], "One letter is enough." in read[3]] == [True, True]
    assert log(guard) == [("allow", "failed"), ("pause", None), ("allow", "ok"), ("block", None)]


def test_a_fault_in_the_adapter_refuses_the_call(driver, guard, mailbox, monkeypatch):
    monkeypatch.setattr("guard.adapters.crewai.Call", lambda *fields: 1 / 0)
    [read] = driver.run(guard, mailbox, [[letter()]])
    assert ("ZeroDivisionError" in read, mailbox.sent) == (True, [])


def test_closing_takes_the_hooks_away(driver, guard):
    from crewai.hooks import get_before_tool_call_hooks

    with driver.guard_crews(guard):
        assert len(get_before_tool_call_hooks()) == 1
    assert get_before_tool_call_hooks() == []
