"""What the failure policy promises while the ledger cannot be used."""

from tests.calls import read, write


def assert_fails_safe(guard, *causes):
    """A write is refused, with the cause; a read goes on, and the owner is told."""
    refused, allowed = guard.check(*write("notes.txt")), guard.check(*read("notes.txt"))
    assert (refused.outcome, refused.id, allowed.outcome) == ("block", None, "allow")
    for cause in causes:
        assert cause in refused.message
        assert cause in " ".join(allowed.notices)
    return refused


def next_id(guard):
    verdict = guard.check(*write("notes.txt"))
    assert verdict.outcome == "allow", verdict.message
    return verdict.id
