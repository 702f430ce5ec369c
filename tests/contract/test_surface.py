"""A program written against a release keeps working in every later one."""

from tests.contract.surface import PIN, facts

PINNED = set(PIN.read_text("utf-8").splitlines())


def test_nothing_that_was_released_is_gone_renamed_or_moved():
    present = {*facts(), *(f"{fact} required" for fact in facts())}
    assert sorted(PINNED - present) == []


def test_what_is_new_has_been_pinned():
    assert sorted(set(facts()) - PINNED) == [], "run `python -m tests.contract.surface`, and check what it adds"
