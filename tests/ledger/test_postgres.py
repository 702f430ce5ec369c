"""A PostgreSQL server that restarts, freezes, refuses or sits behind a pooler. These tests start their own."""

import os
import signal
import socket
import uuid
from collections import Counter

import psycopg
import pytest

from tests.calls import mail, write
from tests.ledger.cluster import find, running_cluster
from tests.ledger.failing import assert_fails_safe, next_id
from tests.ledger.processes import chain, race

pytestmark = pytest.mark.postgres
LIMIT = "{id: three, limit: {action: email.send, max: 3, per: 1h}}"


@pytest.fixture(scope="module")
def cluster(postgres_server):
    if not find("initdb"):
        pytest.skip("PostgreSQL's server is not installed")
    with running_cluster() as running:
        yield running


@pytest.fixture
def schema(project, cluster):
    name = f"test_{uuid.uuid4().hex}"
    project.store = f"{cluster.url}?schema={name}"
    return name


def run(cluster, statement):
    with psycopg.connect(cluster.url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def backend_of(guard):
    with guard.engine.ledger().database.transaction(write=False) as sql:
        return sql("SELECT pg_backend_pid()")[0][0]


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_a_restart_gives_the_cause_and_costs_no_verdict_once_it_is_over(project, cluster, schema, mode):
    busy, idle = project.open(), project.open()
    assert (next_id(busy), next_id(idle)) == (1, 2)
    cluster.stop(mode)
    try:
        assert_fails_safe(busy, "cannot be reached", "recovers")
    finally:
        cluster.start()
    assert (next_id(busy), next_id(idle), chain(project)) == (3, 4, (4, None))


def test_a_dropped_connection_costs_no_verdict(project, cluster, schema):
    guard = project.open()
    next_id(guard)
    run(cluster, f"SELECT pg_terminate_backend({backend_of(guard)}, 60000)")
    assert next_id(guard) == 2


def test_a_connection_that_has_gone_silent_costs_no_verdict(project, schema, monkeypatch):
    monkeypatch.setattr("guard.ledger.postgres._TRUSTED_FOR", 0)
    project.config("deadline: 3s")
    guard = project.open()
    next_id(guard)
    os.kill(backend := backend_of(guard), signal.SIGSTOP)
    try:
        assert next_id(guard) == 2
    finally:
        os.kill(backend, signal.SIGCONT)


def test_a_server_that_never_answers_gives_the_cause(project):
    project.config("deadline: 1s")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        guard = project.open(store=f"postgresql://guard@127.0.0.1:{silent.getsockname()[1]}/postgres")
        assert_fails_safe(guard, "cannot be reached", "no answer in time")


def test_a_read_only_server_gives_the_cause(project, schema):
    next_id(project.open())
    guard = project.open(store=f"{project.store}&options=-cdefault_transaction_read_only%3Don")
    assert_fails_safe(guard, "is read-only")


def test_the_password_is_in_no_message_log_or_record(project, cluster, schema, capfd):
    good = project.open()
    verdict = good.check(*write("a"))
    wrong = project.open(store=project.store.replace(cluster.password, f"{cluster.password}x"))
    refused = assert_fails_safe(wrong, "password authentication failed")
    shown = [verdict.to_dict(), refused.to_dict(), list(good.engine.ledger().records()), capfd.readouterr()]
    assert "started a new ledger at postgresql://guard@127.0.0.1" in str(shown)
    assert cluster.password not in str(shown)


def test_a_preview_starts_no_ledger(project, cluster, schema):
    assert project.open(LIMIT).preview(*mail("ines@example.org")).outcome == "allow"
    assert run(cluster, f"SELECT 1 FROM pg_namespace WHERE nspname = '{schema}'") == []


def test_ledgers_in_two_schemas_share_neither_records_nor_lock(project, cluster, schema):
    with project.open().engine.ledger().write():
        assert next_id(project.open(store=cluster.url)) == 1
    assert next_id(project.open()) == 1


def test_a_role_needs_no_more_than_a_schema_of_its_own(project, cluster, schema):
    run(cluster, f"CREATE ROLE {schema} LOGIN PASSWORD 'a/b@c'")
    guard = project.open(store=f"postgres://{schema}:a%2Fb%40c@127.0.0.1:{cluster.port}/postgres?schema={schema}")
    assert_fails_safe(guard, "is closed to this role")
    run(cluster, f"CREATE SCHEMA AUTHORIZATION {schema}")
    assert next_id(guard) == 1


def test_a_schema_dropped_under_a_running_guard_is_started_again_and_announced(project, cluster, schema):
    guard = project.open()
    next_id(guard)
    run(cluster, f"DROP SCHEMA {schema} CASCADE")
    verdict = guard.check(*write("a"))
    assert ("has lost a table" in verdict.message, "started a new ledger" in verdict.notices[-1]) == (True, True)
    assert next_id(guard) == 2


def test_a_limit_holds_behind_a_transaction_pooler_on_a_server_with_strict_defaults(project, cluster, schema):
    if not find("pgbouncer"):
        pytest.skip("PgBouncer is not installed")
    project.config("{deadline: 2m, packs: []}")
    project.rules(LIMIT)
    run(cluster, "ALTER ROLE guard SET default_transaction_isolation = 'serializable'")
    with cluster.pooler() as url:
        project.store = f"{url}?schema={schema}"
        sent = race(project, 6, lambda guard, _: [guard.check(*mail("a@example.org")).proceed for _ in range(10)])
        assert Counter(each for batch in sent for each in batch) == {True: 3, False: 57}
        assert chain(project) == (60, None)
    run(cluster, "ALTER ROLE guard RESET ALL")


def test_an_id_too_long_to_index_gives_the_cause(project, schema):
    guard = project.open("{id: go-easy, forbid: {recipient: ines@example.org}, outcome: flag}")
    verdict = guard.check(*mail("ines@example.org"), session="".join(map(str, range(4000))))
    assert (verdict.outcome, "under 1,000 bytes" in verdict.message) == ("block", True)
    assert next_id(guard) == 1
