"""Audit records as JSON Lines or CSV, written one at a time."""

import csv
import json
import unicodedata
from collections.abc import Iterable
from typing import TextIO

from guard.cli.terminal import safe
from guard.ledger.records import Record

_COLUMNS = (
    *("id", "at", "event", "session", "tool", "outcome", "shadowed", "settled"),
    *("decisions", "evidence", "targets", "message", "args", "hash"),
)


def write_jsonl(records: Iterable[Record], file: TextIO) -> None:
    for record in records:
        file.write(json.dumps(record.to_dict()) + "\n")


def write_csv(records: Iterable[Record], file: TextIO, *, heading: bool = True) -> None:
    writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
    if heading:
        writer.writerow(_COLUMNS)
    for record in records:
        fields = _fields(record)
        writer.writerow(_cell(fields.get(name)) for name in _COLUMNS)


def _fields(record: Record) -> dict[str, object]:
    fields = record.to_dict()
    return {
        **fields,
        "decisions": ", ".join(dict.fromkeys(each["decision_id"] for each in fields["findings"])),
        "evidence": " | ".join(dict.fromkeys(each["evidence"] for each in fields["findings"])),
        "targets": ", ".join(dict.fromkeys(each["target"] for each in fields.get("actions", ()) if each["target"])),
        "args": json.dumps(fields["args"], ensure_ascii=False) if "args" in fields else "",
    }


def _cell(value: object) -> str:
    """A spreadsheet runs a cell that starts with one of four signs, even in quotes, unless `'` comes first."""
    text = safe("" if value is None else str(value))
    return f"'{text}" if unicodedata.normalize("NFKC", text.lstrip()[:1]) in ("=", "+", "-", "@") else text
