import base64
import json

import pytest

from guard.actions.http import request
from guard.actions.messages import channel, message
from guard.core.action import ActionKind

API = "https://api.github.com/repos/Acme/Shop"


def test_a_message_has_canonical_targets_and_its_title_first():
    action = message(
        ActionKind.MESSAGE_SEND,
        title="Hi",
        body="Text",
        recipients=["Ann <A@Example.org>"],
        repo="Acme/Shop",
        thread="7",
    )
    assert (action.recipients, action.thread, action.added) == (("a@example.org",), "acme/shop#7", "Hi\nText")


@pytest.mark.parametrize("thread", ["https://github.com/Acme/Shop/pull/7#top", "Acme/Shop#7"])
def test_a_thread_may_name_its_repo(thread):
    action = message(ActionKind.MESSAGE_SEND, thread=thread)
    assert (action.repo, action.thread) == ("acme/shop", "acme/shop#7")


def test_mentions_are_found_outside_code():
    body = "Ask @Ann. Not `@cache`, b@example.org or\n```\n@fixture\n```\n<@U12AB> <!here> @acme/ops"
    action = message(ActionKind.ISSUE_CREATE, body=body, mentions=["Bo"])
    assert action.mentions == ("@bo", "@ann", "@u12ab", "@here", "@acme/ops")


def test_only_a_channel_name_gets_a_hash():
    names = ["ops", "#ops", "C024BE91L", "@ann", "+15550100"]
    assert [channel(name) for name in names] == ["#ops", "#ops", "C024BE91L", "@ann", "+15550100"]


@pytest.mark.parametrize(
    ("method", "effect"), [("get", "read"), ("HEAD", "read"), ("PUT", "add"), ("DELETE", "remove")]
)
def test_the_method_gives_the_effect(method, effect):
    assert [action.effect for action in request(method, f"{API}/issues")] == [effect]


@pytest.mark.parametrize(("path", "kind"), [("issues", ActionKind.ISSUE_CREATE), ("pulls/", ActionKind.PR_CREATE)])
def test_githubs_api_opens_items(path, kind):
    _, action = request("POST", f"{API}/{path}", '{"title": "Slow", "body": "Very"}')
    assert action == message(kind, title="Slow", body="Very", repo="acme/shop")


def test_githubs_api_comments():
    _, action = request("POST", f"{API}/issues/7/comments", '{"body": "Done"}')
    assert action == message(ActionKind.MESSAGE_SEND, body="Done", repo="acme/shop", thread="7")


def test_githubs_api_writes_files():
    _, action = request("PUT", f"{API}/contents/a/b.py", json.dumps({"content": base64.b64encode(b"gate()").decode()}))
    assert (action.kind, action.repo, action.path, action.added) == ("file.write", "acme/shop", "a/b.py", "gate()")


@pytest.mark.parametrize(
    ("method", "url", "body"),
    [
        ("POST", "https://slack.com/api/chat.postMessage", '{"channel": "ops", "text": "All well"}'),
        ("POST", "https://slack.com/api/chat.postMessage", "token=t&channel=%23ops&text=All+well"),
        ("GET", "https://slack.com/api/chat.postMessage?channel=ops&text=All%20well", ""),
        ("POST", "https://hooks.slack.com/services/T/B/x", 'payload={"channel": "#ops", "text": "All well"}'),
    ],
)
def test_slacks_api_posts(method, url, body):
    assert request(method, url, body)[1] == message(ActionKind.MESSAGE_SEND, body="All well", recipients=["#ops"])


@pytest.mark.parametrize("body", ['{"note": "caf\\u00e9 open"}', "note=caf%C3%A9+open"])
def test_escapes_do_not_hide_a_bodys_words(body):
    assert "café open" in request("POST", "https://example.org", body)[0].added


def test_a_malformed_address_is_still_a_request():
    assert [action.url for action in request("POST", "http://[oops", "{")] == ["http://[oops"]
