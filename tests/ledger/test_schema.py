import pytest

from guard import LedgerError
from guard.ledger import schema
from tests.calls import read

pytestmark = pytest.mark.usefixtures("each_store")

RULE = "{id: r, forbid: [{path: gate/**}]}"
ADD_COLUMN = ("ALTER TABLE guard_records ADD COLUMN note TEXT",)


def test_a_migration_keeps_every_record(project, monkeypatch):
    project.open(RULE).check(*read("a"))
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ADD_COLUMN])
    guard = project.open()
    assert (guard.check(*read("b")).id, project.open().check(*read("c")).id) == (2, 3)


def test_a_migration_that_fails_changes_nothing(project, monkeypatch):
    project.open(RULE).check(*read("a"))
    with monkeypatch.context() as patch, pytest.raises(LedgerError):  # noqa: PT012
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (*ADD_COLUMN, "NOT SQL")])
        list(project.open().engine.ledger().records())
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ADD_COLUMN])
    assert project.open().check(*read("b")).id == 2


def test_a_ledger_from_a_newer_release_is_left_alone(project, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ADD_COLUMN])
        project.open(RULE).check(*read("a"))
    with pytest.raises(LedgerError, match="upgrade"):
        list(project.open().engine.ledger().records())
