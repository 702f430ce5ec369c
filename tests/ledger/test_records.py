import pytest

from guard import Outcome
from guard.ledger.records import Query
from tests.calls import bash, read, write
from tests.chain import first_break


@pytest.fixture
def ledger(project, clock, each_store):
    guard = project.open("{id: r, forbid: [{path: gate/**}]}")
    for call, session in ((read("a"), "one"), (write("gate/a"), "one"), (bash("ls"), "two' --")):
        guard.check(*call, session=session)
        clock.advance(hours=1)
    return guard.engine.ledger()


def test_records_are_filtered(ledger, clock):
    def ids(**query):
        return [record.id for record in ledger.records(Query(**query))]

    clock.advance(hours=-2)
    assert ids(outcomes=[Outcome.BLOCK]) == ids(decision="r") == ids(tool="Write") == [2]
    assert (ids(session="two' --"), ids(since=clock())) == ([3], [2, 3])


@pytest.mark.parametrize(
    ("statement", "found"),
    [
        ("UPDATE guard_records SET settled = 'ok'", (3, None)),
        ("UPDATE guard_records SET outcome = 'allow' WHERE id = 2", (1, "record 2 was altered")),
        ("DELETE FROM guard_records WHERE id = 2", (1, "record 2 is missing")),
    ],
)
def test_the_chain_names_the_first_altered_or_missing_record(ledger, statement, found):
    with ledger.database.transaction(write=True) as sql:
        sql(statement)
    with ledger.read() as tables:
        assert first_break(tables) == found
