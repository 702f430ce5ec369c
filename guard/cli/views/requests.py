"""A refused call, as the person who may approve it needs to see it."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from guard.cli.terminal import say, say_field

if TYPE_CHECKING:
    from guard.ledger.records import Record

_ARGUMENT_CHARS = 600


def show_request(record: Record) -> None:
    say((f"Call {record.id}", "bold"), f" {record.tool}, {record.at.astimezone():%Y-%m-%d %H:%M}")
    arguments = json.dumps(record.body["args"], ensure_ascii=False)
    more = f"… ({len(arguments):,} characters; `guard log --json` has more)" * (len(arguments) > _ARGUMENT_CHARS)
    say_field("Arguments", arguments[:_ARGUMENT_CHARS] + more)
    for finding in {each["decision_id"]: each for each in reversed(record.body["findings"])}.values():
        say_field("Against", f"{finding['title']} ({finding['source']}). {finding['detail'] or finding['reason']}")
