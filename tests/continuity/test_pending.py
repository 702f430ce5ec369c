"""Pending responses: recorded, suggested, closed, and brought up at a stop."""

import pytest

from guard import InputError
from guard.continuity.work_queue import read_work_queue
from tests.calls import bash, chat, mail

QUEUE = """
    # Queue
    ## Next
    - Paint the shed
    ## Waiting Items
    | What | On whom | State |
    |---|---|---|
    | The quote | Dee | open |
    | The keys | Eli | done |
    ## Pending Responses (urgent)
    - [ ] Tell Cy that the export
      is ready
      - she asked twice
    - [x] Thank Bo
      - he asked once
    ### Older
    1. Answer the **landlord**
    - ~~Ring the bank~~
    - None
    ```
    - not an item
    ```
    ## Notes
    - Buy paint
"""


@pytest.fixture
def guard(project, each_store):
    project.config("model: off\n")
    return project.open()


def run(guard, call, ok=True, result=None):
    verdict = guard.check(*call)
    assert verdict.proceed
    guard.settle(verdict, ok, result=result)


def file_issue(guard, body, ok=True):
    command = f"gh issue create -R acme/shop -t 'Export is slow' -b '{body}'"
    run(guard, bash(command), ok, "https://github.com/acme/shop/issues/83")


@pytest.mark.parametrize(
    ("asked", "elsewhere", "reply"),
    [
        (
            {"who": "@cy", "where": "https://github.com/Acme/shop/issues/4"},
            bash("gh issue comment 40 -R acme/shop -b 'Hello @cy'"),
            bash("gh issue comment 4 -R acme/shop -b 'Filed it.'"),
        ),
        ({"who": "Cy <cy@example.org>"}, mail("bo@example.org"), mail("CY@example.org")),
        ({"where": "#ops"}, chat("#random"), chat("ops")),
        ({"where": "171.5"}, chat("#ops", "Lunch?"), chat("#ops", "The export is ready.", thread_ts="171.5")),
    ],
)
def test_only_a_successful_reply_in_that_place_closes_it(guard, asked, elsewhere, reply):
    response = guard.add_pending("the export", **asked)
    run(guard, elsewhere)
    run(guard, reply, ok=False)
    assert guard.pending() == [response]
    run(guard, reply)
    assert guard.pending() == []


def test_it_is_recorded_once_and_closed_once(guard):
    response = guard.add_pending("the export", "Cy")
    assert guard.add_pending("the  export", "Cy") == response
    assert guard.close_pending(response.id) == response
    with pytest.raises(InputError, match="no open pending response"):
        guard.close_pending(response)


@pytest.mark.parametrize("arguments", [("", "Cy"), ("the export",), (None, "Cy")])
def test_it_needs_what_was_made_and_who_or_where(guard, arguments):
    with pytest.raises(InputError):
        guard.add_pending(*arguments)


def test_an_issue_that_cites_a_thread_suggests_one(guard):
    file_issue(guard, "As asked in #4.", ok=False)
    assert guard.pending() == []
    file_issue(guard, "As asked in #4 and https://github.com/acme/docs/pull/9.")
    assert [(each.where, each.suggested) for each in guard.pending()] == [("acme/shop#4", True), ("acme/docs#9", True)]
    assert "issues/83" in guard.pending()[0].made
    run(guard, bash("gh issue comment 4 -R acme/shop -b 'Filed it.'"))
    assert [each.where for each in guard.pending()] == ["acme/docs#9"]


@pytest.mark.parametrize("body", ["It takes a minute.", "Use `#333` or color: #444;", "See #83", "#1 #2 #3 #4 #5"])
def test_code_and_overviews_suggest_none(guard, body):
    file_issue(guard, body)
    assert guard.pending() == []


def test_a_stop_is_reminded_once_for_each_session_and_item(project, guard):
    assert guard.stop_reminder("a") == ""
    guard.add_pending("the export", "Cy")
    assert "the export" in guard.stop_reminder("a")
    guard.compacted("a")
    assert guard.stop_reminder("a") == ""
    project.write("queue.md", QUEUE)
    project.config("model: off\nwork_queue: queue.md\n")
    reminder = guard.stop_reminder("a")
    assert "landlord" in reminder
    assert "reply to Cy" not in reminder
    assert guard.stop_reminder("a") == ""
    assert "reply to Cy" in guard.stop_reminder("b")


def test_a_stop_is_not_held_up_when_the_ledger_is_down(project):
    project.config("model: off\nwork_queue: queue.md\n")
    project.write("queue.md", QUEUE)
    assert project.open(store=project.write("blocked", "not a database " * 100)).stop_reminder() == ""


def test_a_work_queue_gives_the_open_items_of_its_two_sections(project):
    project.write("queue.md", QUEUE)
    queue = read_work_queue(project.root, "queue.md")
    assert [(each.text, each.place) for each in queue.pending] == [
        ("Tell Cy that the export is ready; she asked twice", "queue.md:11"),
        ("Answer the landlord", "queue.md:17"),
    ]
    assert [each.text for each in queue.waiting] == ["The quote; On whom: Dee; State: open"]


def test_the_brief_has_the_work_queue_or_says_why_not(project):
    project.config("model: off\nwork_queue: queue.md\n")
    guard = project.open()
    assert "queue.md cannot be read" in guard.brief()
    project.write("queue.md", QUEUE)
    assert guard.brief().index("landlord") < guard.brief().index("The quote")
