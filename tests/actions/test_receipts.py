"""A tool's result names what it made, in many shapes."""

import json
from types import SimpleNamespace

import pytest

from guard.actions.results import Receipt, receipts_in

URL = "https://github.com/acme/app/issues/12"
ISSUE = {"id": 9001, "number": 12, "url": "https://api.github.com/repos/acme/app/issues/12", "html_url": URL}


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (ISSUE, Receipt(12, URL)),
        ({"content": [{"type": "text", "text": json.dumps(ISSUE)}]}, Receipt(12, URL)),
        ({"id": "9001", "url": URL}, Receipt(12, URL)),
        (SimpleNamespace(number=12, html_url=URL), Receipt(12, URL)),
        ({"stdout": f"See https://example.org/help\n{URL}\n", "stderr": ""}, Receipt(12, URL)),
        ("Created issue #12.", Receipt(12)),
        (12, Receipt(12)),
        ({"id": "10001", "key": "OPS-7"}, Receipt(None, "OPS-7")),
        ({"ok": True, "ts": "1700.25"}, Receipt(None, "1700.25")),
        ("Email sent with ID: 18c2f0a9", Receipt(None, "18c2f0a9")),
    ],
)
def test_the_number_and_url_are_found(result, expected):
    assert receipts_in(result) == [expected]


@pytest.mark.parametrize("result", [None, "", "Sent to 3 people", {"ok": True}, [[]]])
def test_a_result_may_name_nothing(result):
    assert receipts_in(result) == []
