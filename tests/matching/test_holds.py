import json
import random
from datetime import timedelta
from email.utils import format_datetime

import pytest

from guard import InputError
from tests.calls import bash, chat, edit, mail, read, write

pytestmark = pytest.mark.usefixtures("each_store")

ANN = "ann@example.org"
CONFIG = "packs: []\ninbox: [list_mail, {tool: poll, sender: who.mail, date: when}]\n"
PEOPLE = "people: {Ann: [ann@example.org, ann@home.example.org, '@ann']}\n"


@pytest.fixture
def guard(project):
    project.config(CONFIG + PEOPLE)
    return project.open()


def answer(message_id):
    return "reply_email", {"email_id": message_id, "body": "One more thing."}


def test_a_hold_outlives_a_restart_stops_only_its_person_and_ends_when_she_writes(project, guard, clock):
    guard.hold("She has had enough of us.", recipient="Ann <Ann@example.org>", until="reply")
    guard.close()
    guard = project.open()
    reaching = [
        mail(ANN),
        mail("ann@home.example.org"),
        mail("bo@example.org", cc=[ANN]),
        mail("bo@example.org", bcc=ANN),
        bash(f"mail -s Hi {ANN} <<< Hello"),
        chat("@ann"),
        chat("#ops", "Over to you, @ann"),
    ]
    others = [
        mail("bo@example.org", f"Do not write to {ANN}."),
        chat("#ops"),
        ("search_email", {"from": ANN}),
        write("a"),
    ]
    assert {guard.check(*call).outcome for call in reaching} == {"block"}
    assert {guard.check(*call).outcome for call in others} == {"allow"}
    assert all(part in guard.check(*mail(ANN)).message for part in ("had enough", "2026-05-04", "a reply from"))
    clock.advance(days=30)
    assert guard.received("bo@example.org") == []
    assert [hold.reason for hold in guard.received("ann@home.example.org")] == ["She has had enough of us."]
    assert (guard.check(*mail(ANN)).outcome, guard.holds()) == ("allow", [])


def test_an_earlier_or_automatic_reply_ends_nothing(guard, clock):
    guard.received(ANN)
    guard.hold("Wait.", ANN)
    assert guard.received(ANN, at=clock() - timedelta(minutes=1)) == []
    assert guard.received(ANN, automatic=True) == []
    assert guard.received(ANN, headers={"Subject": "Automatic reply: Note"}) == []
    assert guard.check(*mail(ANN)).outcome == "block"


@pytest.mark.parametrize("until", ["3d", timedelta(days=3), "2026-05-07 09:00"])
def test_a_hold_until_a_time_ignores_replies(guard, clock, until):
    guard.hold("On holiday.", "Ann", until=until)
    clock.advance(days=3, seconds=-1)
    guard.received(ANN)
    assert guard.check(*mail(ANN)).outcome == "block"
    clock.advance(seconds=1)
    assert (guard.check(*mail(ANN)).outcome, guard.holds()) == ("allow", [])


def test_a_hold_on_a_path_waits_for_its_event(project, guard):
    guard.hold("Frozen.", path=str(project.root / "db"), until="event:Release 2")
    calls = write("db/a.sql"), edit("db/a.sql", "a\nb", "a"), bash("rm db/a.sql"), read("db/a.sql"), write("src/db.py")
    assert [guard.check(*call).proceed for call in calls] == [False, False, False, True, True]
    assert (guard.signal("release 1"), len(guard.signal("release 2"))) == ([], 1)
    assert guard.check(*write("db/a.sql")).proceed


def test_a_hold_for_good_ends_only_on_a_persons_word(guard):
    hold = guard.hold("They asked us to stop.", "@corp.example.org", until="never")
    guard.received("cy@corp.example.org")
    assert guard.check(*mail("cy@corp.example.org")).outcome == "block"
    guard.release(hold)
    assert guard.check(*mail("cy@corp.example.org")).proceed
    assert [record.event for record in guard.engine.ledger().records() if record.outcome is None] == [
        "hold",
        "received",
        "hold_ended",
    ]


def test_a_hold_on_a_thread_covers_every_route_to_it(guard):
    guard.hold("Let it cool.", thread="https://github.com/Acme/Site/issues/12")
    by_tool = "mcp__github__add_issue_comment", {"owner": "acme", "repo": "site", "issue_number": 12, "body": "Well?"}
    calls = by_tool, *(bash(f"gh issue comment {number} -R acme/site -b Well") for number in (12, 13))
    assert [guard.check(*call).proceed for call in calls] == [False, False, True]
    assert (guard.received("@cy"), len(guard.received("@cy", thread="acme/site#12"))) == ([], 1)


def test_a_hold_on_a_topic_pauses_what_resembles_it(guard):
    guard.hold("Legal has not cleared it.", topic="announcing the price increase")
    verdict = guard.check(*chat("#customers", "We are announcing a price increase for every plan from June."))
    assert (verdict.outcome, "Legal" in verdict.message) == ("pause", True)
    assert guard.check(*chat("#customers", "The office is closed on Monday.")).outcome == "allow"


def test_a_reply_by_id_is_traced_to_its_person_or_else_paused(guard):
    guard.settle(guard.check(*mail(ANN)), result={"id": "m-1", "threadId": "t-1"})
    guard.received("bo@example.org", thread="m-2")
    assert guard.check(*answer("m-3")).outcome == "allow"
    guard.hold("Wait.", ANN)
    assert [guard.check(*answer(name)).outcome for name in ("m-1", "t-1", "m-2", "m-3")] == [
        "block",
        "block",
        "allow",
        "pause",
    ]
    assert len(guard.received(None, thread="t-1")) == 1


def test_a_public_thread_cannot_reach_somebody_known_only_by_mail(guard):
    guard.hold("Wait.", "bo@example.org")
    assert guard.check(*bash("gh pr comment 3 -R acme/site -b Done")).outcome == "allow"


def inbox_results(at, subject):
    message = {"id": "m-9", "from": f"Ann <{ANN}>", "subject": subject, "date": at.isoformat()}
    headers = [{"name": "From", "value": ANN}, {"name": "Subject", "value": subject}]
    return [
        ("list_mail", {"messages": [message]}),
        ("mcp__gmail__list_mail", {"content": [{"type": "text", "text": json.dumps([message])}]}),
        (
            "list_mail",
            f"ID: m-9\nSubject: {subject}\nFrom: {ANN}\nDate: {format_datetime(at)}\n\nID: m-8\nFrom: x@example.org",
        ),
        ("list_mail", [{"id": "m-9", "internalDate": f"{at.timestamp():.0f}000", "payload": {"headers": headers}}]),
        ("poll", [{"id": "m-9", "who": {"mail": ANN}, "when": at.timestamp(), "subject": subject}]),
    ]


@pytest.mark.parametrize("shape", range(5))
def test_reading_the_inbox_ends_a_hold_only_on_a_later_real_reply(guard, clock, shape):
    def read_inbox(hours_ago, subject):
        tool, result = inbox_results(clock() - timedelta(hours=hours_ago), subject)[shape]
        guard.settle(guard.check(tool, {}), result=result)
        return len(guard.holds())

    guard.hold("Wait.", ANN)
    clock.advance(hours=2)
    assert [read_inbox(3, "Re: Note"), read_inbox(1, "Out of office"), read_inbox(-48, "Re: Note")] == [1, 1, 1]
    assert guard.check(*answer("m-9")).outcome == "block"
    assert read_inbox(1, "Re: Note") == 0


def test_a_huge_message_id_does_not_hide_a_reply(guard, clock):
    huge = random.Random(0).randbytes(5000).hex()
    guard.hold("Wait.", ANN)
    guard.settle(guard.check("list_mail", {}), result=[{"id": huge, "from": ANN, "date": clock().isoformat()}])
    assert guard.holds() == []
    guard.hold("Wait again.", ANN)
    assert guard.check(*answer(huge)).outcome == "block"


def test_only_the_named_inbox_tools_are_believed(guard, clock):
    guard.hold("Wait.", ANN)
    guard.settle(guard.check("WebFetch", {"url": "https://example.org"}), result=inbox_results(clock(), "Hi")[0][1])
    assert len(guard.holds()) == 1


def test_messages_with_no_date_end_nothing_and_the_owner_is_told(guard, caplog):
    guard.hold("Wait.", ANN)
    guard.settle(guard.check("list_mail", {}), result=[{"from": ANN}])
    assert (len(guard.holds()), "no date" in caplog.text) == (1, True)


@pytest.mark.parametrize(
    "hold",
    [
        {"reason": " ", "recipient": ANN},
        {"reason": "Wait."},
        {"reason": "Wait.", "recipient": ANN, "until": "later"},
        {"reason": "Wait.", "recipient": ANN, "until": "event:"},
        {"reason": "Wait.", "path": "a", "until": "reply"},
        {"reason": "Wait.", "recipient": ANN, "until": timedelta(days=-1)},
    ],
)
def test_a_hold_that_makes_no_sense_is_refused(guard, hold):
    with pytest.raises(InputError):
        guard.hold(**hold)
    assert guard.holds() == []
