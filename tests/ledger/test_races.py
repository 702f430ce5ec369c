import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count

import pytest

from tests.calls import bash, mail, write
from tests.ledger.processes import apart, chain, child, race, receive

LIMIT = "{id: three, limit: {action: email.send, max: 3, per: 1h, by: recipient}}"


@pytest.fixture(autouse=True)
def _patient(project, each_store):
    project.config("{deadline: 2m, packs: []}")
    project.rules(LIMIT)


def send(guard, number):
    verdict = guard.check(*mail("ines@example.org", f"Message {number}"))
    return verdict.outcome.value, *(finding.decision_id for finding in verdict.findings)


def test_of_twenty_processes_that_race_for_a_limit_of_three_exactly_three_proceed(project):
    assert Counter(race(project, 20, send)) == {("allow",): 3, ("block", "three"): 17}
    assert chain(project) == (20, None)


def test_of_twenty_threads_that_share_a_guard_exactly_three_proceed(project):
    with ThreadPoolExecutor(20) as pool:
        assert Counter(pool.map(send, [project.open()] * 20, range(20))) == {("allow",): 3, ("block", "three"): 17}


def test_of_two_processes_that_race_to_file_one_issue_one_proceeds(project):
    project.config("deadline: 2m")
    call = bash("gh issue create -R acme/kiln -t 'Export drops the last row' -b 'A file of 40 rows exports as 39.'")

    def file_it(guard, _):
        verdict = guard.check(*call)
        return verdict.outcome.value, "could not check" in verdict.message

    assert sorted(race(project, 2, file_it)) == [("allow", False), ("block", False)]


def test_processes_that_start_together_start_one_ledger(project):
    notices = race(project, 8, lambda guard, _: guard.check(*write("a")).notices)
    assert sum("started a new ledger" in notice for each in notices for notice in each) == 1
    assert chain(project) == (8, None)


def test_the_chain_holds_under_concurrent_writers(project):
    ids = race(project, 6, lambda guard, number: [guard.check(*write(f"{number}/{n}")).id for n in range(25)])
    assert sorted(each for batch in ids for each in batch) == list(range(1, 151))
    assert chain(project) == (150, None)


def test_a_guard_that_is_inherited_by_a_fork_works_on_both_sides(project):
    guard = project.open()
    guard.check(*write("a"))
    assert apart(lambda: (guard.check(*write("b")).id, guard.close())) == (2, None)
    assert guard.check(*write("c")).id == 3


def test_a_forked_child_loses_nothing_when_its_parent_closes(project):
    def work(pipe):
        while pipe.recv():
            pipe.send(guard.check(*write("a")).id)

    guard = project.open()
    guard.check(*write("a"))
    with child(work) as (_, pipe):
        for expected in (2, 3):
            pipe.send(True)
            assert receive(pipe) == expected
            guard.close()
    assert chain(project) == (3, None)


def test_writers_killed_at_random_points_lose_no_verdict_that_was_returned(project):
    def work(pipe, name):
        guard = project.open()
        pipe.send(None)
        for number in count():
            verdict = guard.check(*mail(f"{name}-{number // 4}@example.org"), session=name)
            pipe.send((verdict.id, name, verdict.outcome))

    chance, returned = random.Random(7), []
    project.open().close()
    for turn in range(8):
        with ExitStack() as stack:
            writers = [stack.enter_context(child(work, f"w{turn}{n}")) for n in range(3)]
            for process, pipe in writers:
                receive(pipe)
                returned += [receive(pipe) for _ in range(chance.randrange(3))]
                time.sleep(chance.uniform(0, 0.01))
                process.kill()
                with suppress(EOFError):
                    while True:
                        returned.append(receive(pipe))
    ledger = project.open().engine.ledger()
    assert project.open().check(*write("a")).proceed
    records = list(ledger.records())
    assert returned
    assert set(returned) <= {(record.id, record.session, record.outcome) for record in records}
    assert chain(project) == (len(records), None)
    with ledger.database.transaction(write=False) as sql:
        spent = sorted(record_id for (record_id,) in sql("SELECT record_id FROM guard_usage"))
    assert spent == [record.id for record in records[:-1] if record.outcome == "allow"]
