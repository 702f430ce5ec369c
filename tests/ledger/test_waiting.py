from types import SimpleNamespace

import pytest

from guard import LedgerError
from guard.ledger import database
from guard.ledger.sqlite import SqliteDatabase
from tests.calls import write
from tests.ledger.failing import assert_fails_safe, next_id


@pytest.fixture
def locked(project, each_store):
    """A transaction that holds the ledger's lock."""
    ledger = project.open().engine.ledger()
    project.config("deadline: 1s")
    return ledger.write()


def test_a_locked_ledger_gives_the_cause_and_then_recovers(project, locked):
    guard = project.open()
    with locked:
        assert_fails_safe(guard, "is locked by another process")
    project.config("deadline: 1m")
    assert next_id(project.open()) == 1
    assert next_id(guard) == 2


def test_on_error_flag_lets_the_call_run(project, locked):
    project.config("{deadline: 1s, on_error: flag}")
    with locked:
        verdict = project.open().check(*write("a"))
    assert (verdict.outcome, "is locked" in verdict.message) == ("flag", True)


def test_a_check_waits_out_the_timeout_once(monkeypatch):
    class Silent(SqliteDatabase):
        def _connect(self):
            now[0] += self._time_left()
            raise TimeoutError

    def wait(write):
        before = now[0]
        with pytest.raises(LedgerError), silent.transaction(write=write):
            pass
        return now[0] - before

    now, silent = [100.0], Silent(None)
    monkeypatch.setattr(database, "time", SimpleNamespace(monotonic=lambda: now[0]))
    assert [wait(write) for write in (False, True, False, True)] == [10, 1, 10, 1]
