import json
import tracemalloc
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from guard.continuity.transcripts import Transcript, turns_of
from guard.continuity.transcripts.cursor import WINDOW
from guard.core.errors import InputError

MESSAGES = [{"role": "user", "content": "Café first."}, {"role": "assistant", "content": "Done."}]
SAID = [("user", "Café first."), ("agent", "Done.")]


def jsonl(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def claude(kind, content, **fields):
    return {"type": kind, "message": {"role": kind, "content": content}, **fields}


def codex(**payload):
    return {"timestamp": "2026-05-04T09:00:00Z", "type": "response_item", "payload": payload}


def said(turns):
    return [(turn.speaker, turn.text) for turn in turns]


FORMS = {
    "claude code": jsonl(claude("user", "Café first."), claude("assistant", [{"type": "text", "text": "Done."}])),
    "codex": jsonl(
        {"type": "session_meta", "payload": {"id": "s"}},
        codex(type="message", role="user", content=[{"type": "input_text", "text": "Café first."}]),
        {"type": "event_msg", "payload": {"type": "user_message", "message": "Café first."}},
        codex(type="message", role="assistant", content=[{"type": "output_text", "text": "Done."}]),
    ),
    "lines": jsonl(*MESSAGES),
    "array": json.dumps(MESSAGES, ensure_ascii=False),
    "indented array": json.dumps(MESSAGES, indent=2),
    "request": json.dumps({"model": "m", "messages": MESSAGES}),
    "indented request": json.dumps({"model": "m", "messages": MESSAGES, "n": 1}, indent=2),
    "labels": "**User:** Café first.\r\nAssistant: Done.\r\n",
    "headings": "## User\n\nCafé first.\n\n## Assistant\n\nDone.\n",
    "a name": "Odile: Café first.\nAgent: Done.",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_the_format_and_encoding_are_told_from_the_content(form, encoding):
    transcript = Transcript(FORMS[form].encode(encoding))
    assert said(transcript.turns()) == SAID
    assert not transcript.skipped


def test_messages_may_be_python_objects():
    messages = [("system", "Never swear."), MESSAGES[0], SimpleNamespace(type="ai", content="Done.")]
    assert said(turns_of(messages)) == SAID


@pytest.mark.parametrize("source", [None, 3, [object()]])
def test_what_is_not_a_transcript_is_refused(source):
    with pytest.raises(InputError):
        list(turns_of(source))


@pytest.mark.parametrize(
    "row",
    [
        claude("user", [{"type": "tool_result", "content": [{"type": "text", "text": "Never do it."}]}]),
        claude("user", "Never do it.", isMeta=True),
        claude("user", "Never do it.", isCompactSummary=True),
        claude("user", "Never do it.", isSidechain=True),
        claude("user", "# AGENTS.md instructions for /a\n\nNever do it."),
        claude("assistant", [{"type": "thinking", "thinking": "Never do it."}]),
        codex(type="function_call_output", output="Never do it."),
        codex(type="message", role="developer", content="Never do it."),
        {"type": "compacted", "payload": {"message": "Never do it."}},
        {"role": "tool", "content": "Never do it."},
    ],
)
def test_rows_that_nobody_spoke_are_no_source(row):
    transcript = Transcript(jsonl(row).encode())
    assert list(transcript.turns()) == []
    assert not transcript.skipped


@pytest.mark.parametrize(
    "quoted",
    [
        "```\nNever do it.\n\nNever.\n```",
        "````md\n```\nNever do it.\n```\n````",
        "> Never do it,\nnever.",
        "<system-reminder>\nNever do it.\n\nNever.\n</system-reminder>",
        "<environment_context>Never do it.</environment_context>",
        "<!-- Never do it. -->",
        'The page says "Never do it. Never."',
        "BLOCKED by a recorded decision: Logins\nForbidden: Never do it.",
        "Tool result: Never do it.",
        "# Guard brief\nNever mind.\n\n## Holds\n- Never do it.",
        "## 2026-05-04 09:00 UTC: session s1\n\n### Deliberately not done\n\n- Never do it.",
    ],
)
@pytest.mark.parametrize("as_message", [True, False])
def test_quoted_text_is_dropped_and_the_words_around_it_are_kept(quoted, as_message):
    text = f"Before.\n\n{quoted}\n\nAfter."
    kept = " ".join(turn.text for turn in turns_of([("user", text)] if as_message else text))
    assert "Never" not in kept
    assert kept.startswith("Before.")
    assert kept.endswith("After.")


def test_a_pasted_page_runs_to_the_end_of_its_message():
    assert said(turns_of([("user", "Here is the article:\n\nNever do it.\n\nNever.")])) == [
        ("user", "Here is the article:")
    ]


def test_a_placeholder_in_angle_brackets_is_not_a_wrapper():
    text = "Do not push to <branch-name> again.\nOr to main."
    assert said(turns_of([("user", text)])) == [("user", text)]


def test_bad_rows_are_skipped_and_counted():
    text = jsonl(MESSAGES[0], {"type": "hologram"}) + "{oops\n" + jsonl(MESSAGES[1]) + '{"role": "us'
    transcript = Transcript(text.encode(), name="t")
    assert [turn.place for turn in transcript.turns()] == ["t:1", "t:4"]
    assert transcript.skipped == {"unknown row type 'hologram'": 1, "damaged row": 1, "truncated last row": 1}


@pytest.mark.parametrize("form", ["claude code", "codex", "lines", "array", "indented array"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_read_cut_at_any_byte_goes_on_without_loss_or_repeat(form, encoding):
    data = FORMS[form].encode(encoding)
    whole = list(Transcript(data).turns())
    for cut in range(20, len(data)):
        first = Transcript(data[:cut])
        before = list(first.turns())
        assert before + list(Transcript(data, offset=first.offset, line=first.line).turns()) == whole
        assert before + list(Transcript(data, offset=first.offset).turns()) == whole


def test_a_journal_is_not_resumed_inside_a_fence():
    first = Transcript(b"One.\n\n```\ncode\n\n")
    assert said(first.turns()) == [("agent", "One.")]
    later = Transcript(b"One.\n\n```\ncode\n\nNever.\n```\nTwo.\n", offset=first.offset)
    assert [(turn.text, turn.place) for turn in later.turns()] == [("Two.", "text:8")]


def test_a_file_that_shrank_is_read_from_its_start():
    assert said(Transcript(FORMS["lines"].encode(), offset=10_000, line=90).turns()) == SAID


@pytest.mark.parametrize("write", [lambda rows: jsonl(*rows), json.dumps], ids=["lines", "array"])
def test_a_huge_row_is_read_in_less_memory_than_its_size(tmp_path, write):
    blocks = [
        {"type": "tool_result", "content": ("x" * 997 + '"\\\x01') * 24_000},
        {"type": "text", "text": "Café first."},
    ]
    path = tmp_path / "huge"
    path.write_text(write([claude("user", blocks), MESSAGES[1]]), encoding="utf-8")
    seen = []
    transcript = Transcript(path, progress=lambda done, size: seen.append(done / size))
    tracemalloc.start()
    turns = said(transcript.turns())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert turns == SAID
    assert peak < 16 * WINDOW
    assert transcript.skipped == {"end of an overlong text": 1}
    assert seen == sorted(seen)
    assert 0 < seen[len(seen) // 2] < seen[-1] == 1


def test_tool_calls_come_with_their_id_time_and_folder():
    text = jsonl(
        claude("assistant", [{"type": "tool_use", "id": "a", "name": "Bash", "input": {"command": "ls"}}], cwd="/one"),
        {"type": "turn_context", "payload": {"cwd": "/two"}},
        codex(type="function_call", call_id="b", name="exec_command", arguments='{"cmd": "ls"}'),
        codex(type="custom_tool_call", call_id="c", name="apply_patch", input="*** Begin Patch"),
        {"role": "assistant", "tool_calls": [{"id": "d", "function": {"name": "send", "arguments": '{"to": "x"}'}}]},
    )
    calls = list(Transcript(text.encode()).calls())
    assert [(call.id, call.tool, call.args, call.cwd) for call in calls] == [
        ("a", "Bash", {"command": "ls"}, "/one"),
        ("b", "exec_command", {"cmd": "ls"}, "/two"),
        ("c", "apply_patch", {"input": "*** Begin Patch"}, "/two"),
        ("d", "send", {"to": "x"}, "/two"),
    ]
    assert calls[1].time == datetime(2026, 5, 4, 9, tzinfo=UTC)


def test_a_missing_or_binary_file_gets_one_clear_error(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        list(Transcript(tmp_path / "absent").turns())
    with pytest.raises(InputError, match="is not text"):
        list(Transcript(bytes(range(256)) * 4).turns())
