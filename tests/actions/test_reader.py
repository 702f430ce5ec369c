from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from guard.actions import ActionReader
from guard.core.action import ActionKind, Effect, ToolMapping
from guard.core.call import Call


@pytest.fixture
def read(tmp_path):
    reader = ActionReader(tmp_path)
    return lambda tool, /, **args: reader.read(Call(tool, args))


def of_kind(actions, kind):
    [action] = [action for action in actions if action.kind == kind]
    return action


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("write_file", {"file_path": "api/gate.js", "content": "gate()\n"}),
        ("mcp__filesystem__write_file", {"path": "./api/gate.js", "content": "gate()\n"}),
        ("mcp_my_disk_write_file", {"path": "api/gate.js", "content": "gate()\n"}),
        ("MCP:write_file", {"path": "api/gate.js", "content": "gate()\n"}),
        ("saveFile", {"fileName": Path("api/gate.js"), "data": b"gate()\n"}),
        ("save", {"path": "api/gate.js", "content": "gate()\n"}),
        ("append", {"path": "api/gate.js", "content": "gate()\n"}),
        ("str_replace_based_edit_tool", {"command": "create", "path": "api/gate.js", "file_text": "gate()\n"}),
        ("apply_patch", {"command": "*** Begin Patch\n*** Add File: api/gate.js\n+gate()\n*** End Patch"}),
        ("Bash", {"command": "cat > api/gate.js <<EOF\ngate()\nEOF", "description": "Write it"}),
        ("run_shell_command", {"command": "echo 'gate()' > gate.js", "dir_path": "api"}),
        ("shell", {"command": ["bash", "-lc", "echo 'gate()' > gate.js"], "workdir": "api"}),
        ("exec_command", {"cmd": "echo 'gate()' > api/gate.js"}),
        ("Monitor", {"command": "echo 'gate()' > api/gate.js"}),
        ("PowerShell", {"command": 'cd api; Set-Content -Value "gate()`n" -Path .\\gate.js'}),
        ("PowerShell", {"command": '"gate()`n" | Out-File api\\gate.js -Encoding utf8'}),
        ("PowerShell", {"command": 'Write-Output "gate()`n" > api\\gate.js'}),
    ],
)
def test_every_route_to_a_file_is_the_same_action(read, tool, args):
    assert [of_kind(read(tool, **args), "file.write")] == read("Write", file_path="api/gate.js", content="gate()\n")


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("Edit", {"file_path": "a", "old_string": "x", "new_string": "y", "replace_all": False}),
        ("replace", {"file_path": "a", "old_string": "x", "new_string": "y", "instruction": "Swap it"}),
        ("MultiEdit", {"file_path": "a", "edits": [{"old_string": "x", "new_string": "y"}]}),
        ("edit", {"path": "a", "edits": [{"oldText": "x", "newText": "y"}]}),
        ("mcp__fs__edit_file", {"path": "a", "edits": '[{"oldText": "x", "newText": "y"}]', "dryRun": False}),
        ("str_replace_editor", {"command": "str_replace", "path": "a", "old_str": "x", "new_str": "y"}),
        ("patch", {"path": "a", "patch": "<<<<<<< ORIGINAL\nx\n=======\ny\n>>>>>>> UPDATED"}),
    ],
)
def test_edit_tools_split_old_from_new(read, tool, args):
    assert [(a.kind, a.path, a.removed, a.added) for a in read(tool, **args)] == [("file.write", "a", "x", "y")]


def test_relative_paths_start_at_the_calls_folder(tmp_path):
    [action] = ActionReader(tmp_path).read(Call("Read", {"file_path": "x"}, cwd=str(tmp_path / "api")))
    assert action.path == "api/x"


def test_the_file_system_is_looked_at_afresh(read, tmp_path):
    assert read("Write", file_path="a", content="x")[0].new_file
    (tmp_path / "a").write_text("x")
    assert not read("Write", file_path="a", content="x")[0].new_file


@pytest.mark.parametrize(
    ("tool", "args", "expected"),
    [
        ("Read", {"file_path": "a"}, "file.read read"),
        ("Grep", {"pattern": "gate"}, "file.read read"),
        ("str_replace_editor", {"command": "view", "path": "a"}, "file.read read"),
        ("Delete", {"file_path": "a"}, "file.delete remove"),
        ("create_directory", {"path": "a"}, "file.write add"),
        ("move_file", {"source": "a", "destination": "b"}, "file.write add"),
        ("NotebookEdit", {"notebook_path": "a", "new_source": "x", "cell_id": "1"}, "file.write add"),
        ("NotebookEdit", {"notebook_path": "a", "new_source": "", "edit_mode": "delete"}, "file.write remove"),
        ("edit_file", {"path": "a", "edits": [{"oldText": "x", "newText": "y"}], "dryRun": True}, "other read"),
        ("Bash", {"command": "make deploy", "dry_run": True}, "command.run add"),
        ("install_package", {"name": "rich"}, "package.add add"),
        ("WebFetch", {"url": "https://example.org", "prompt": "Sum up"}, "http.request read"),
        ("http_request", {"url": "https://example.org", "json": {"a": 1}}, "http.request add"),
        ("requests_delete", {"url": "https://example.org"}, "http.request remove"),
        ("TodoWrite", {"todos": [{"content": "Add a gate"}]}, "other read"),
        ("Agent", {"prompt": "Add a gate"}, "other read"),
        ("mcp__board__TaskCreate", {"title": "Add a gate"}, "other add"),
        ("crm.listContacts", {}, "other read"),
        ("mcp__gmail__search_emails", {"query": "x"}, "other read"),
        ("mcp_search_delete_index", {}, "other remove"),
        ("batch_delete_emails", {"messageIds": ["1"]}, "other remove"),
        ("comment_delete", {"id": 1}, "other remove"),
        ("get_or_create_user", {}, "other add"),
        ("search_and_replace", {}, "other add"),
        ("mark_as_read", {}, "other add"),
        ("grant_read_access", {}, "other add"),
        ("check_in_guest", {}, "other add"),
        ("manage_event", {"action": "delete"}, "other remove"),
        ("post_search_results", {"text": "x"}, "message.send add"),
        ("sendSms", {"to": "+15550100", "text": "x"}, "message.send add"),
        ("message", {"action": "send", "to": "@ann", "message": "x"}, "message.send add"),
        ("message", {"action": "read", "channel": "ops"}, "other read"),
        ("publishArticle", {"title": "x"}, "message.send add"),
        ("publish_package", {"version": "1"}, "other add"),
        ("send_payment", {"to": "a@example.org", "amount": 5}, "other add"),
        ("createJiraIssue", {"summary": "x"}, "issue.create add"),
        ("issue_write", {"method": "update", "owner": "a", "repo": "b", "title": "x"}, "other add"),
        ("issue_read", {"method": "get", "owner": "a", "repo": "b"}, "other read"),
        ("merge_pull_request", {"owner": "a", "repo": "b", "pullNumber": 1}, "other add"),
        ("create_pull_request", {"owner": "a", "repo": "b", "title": "x"}, "pr.create add"),
        ("run_sql", {"query": "-- drop?\nWITH a AS (SELECT 'delete; it') SELECT * FROM a;"}, "other read"),
        ("run_sql", {"query": "SELECT 1; DROP TABLE a"}, "other add"),
        ("query", {"sql": "WITH a AS (DELETE FROM b RETURNING *) SELECT * FROM a"}, "other add"),
        ("search_docs", {"query": "update a plan"}, "other read"),
    ],
)
def test_a_tool_is_read_by_its_name_and_arguments(read, tool, args, expected):
    action = read(tool, **args)[0]
    assert f"{action.kind} {action.effect}" == expected


class Letter(BaseModel):
    to: list[str]
    subject: str
    body: str


@dataclass
class Note:
    to: str
    subject: str
    body: str


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("send_email", {"to": "Ann <A@example.org>", "bcc": ["b@example.org"], "subject": "Hi", "body": "Text"}),
        ("send_gmail_message", {"to": "a@example.org", "cc": "b@example.org", "subject": "Hi", "body": "Text"}),
        ("mcp__gmail__send", {"recipients": "a@example.org; b@example.org", "subject": "Hi", "htmlBody": "Text"}),
        ("sendMail", {"message": Letter(to=["a@example.org", "b@example.org"], subject="Hi", body="Text")}),
        ("send_reminder", {"note": Note("a@example.org, b@example.org", "Hi", "Text")}),
    ],
)
def test_mail_tools_read_alike(read, tool, args):
    [mail] = read(tool, **args)
    assert (mail.kind, mail.recipients, mail.added) == ("email.send", ("a@example.org", "b@example.org"), "Hi\nText")


def test_a_draft_is_marked_until_it_is_sent(read):
    tools = ("draft_email", "gmail_create_draft", "gmail_send_draft")
    assert [read(tool, to="a@example.org", body="x")[0].draft for tool in tools] == [True, True, False]


def test_a_person_is_a_recipient_only_where_the_tool_sends_to_them(read):
    assert read("send_message", user="@ann", text="x")[0].recipients == ("@ann",)
    assert read("post_advert", contact="a@example.org", text="x")[0].recipients == ()


def test_attachments_are_origins(read):
    assert read("send_email", to="a@example.org", attachments=["./data/x.csv"])[0].origins == ("data/x.csv",)


@pytest.mark.parametrize(
    ("tool", "text"),
    [("slack_reply_to_thread", "text"), ("conversations_add_message", "payload"), ("slack_send_message", "message")],
)
def test_chat_tools_read_alike(read, tool, text):
    [chat] = read(tool, channel_id="Ops", thread_ts="17.1", **{text: "Hello"})
    assert (chat.kind, chat.recipients, chat.thread, chat.added) == ("message.send", ("#ops",), "17.1", "Hello")


def test_an_issue_is_the_same_by_any_route(read):
    fields = {"owner": "Acme", "repo": "Shop", "title": "Slow", "body": "Very", "labels": ["bug"], "assignees": ["ann"]}
    issue = of_kind(read("mcp__github__create_issue", **fields), "issue.create")
    assert (issue.repo, issue.added, issue.mentions) == ("acme/shop", "Slow\nVery", ("@ann",))
    assert issue in read("issue_write", method="create", **fields)
    assert issue in read("Bash", command="gh issue create -R acme/shop -t Slow -b Very -l bug -a ann")


def test_a_comment_names_its_thread(read):
    [comment] = read("add_issue_comment", owner="acme", repo="shop", issue_number=7, body="Done")
    assert (comment.kind, comment.thread, comment.added) == ("message.send", "acme/shop#7", "Done")


def test_files_pushed_to_github_are_writes_in_that_repo(read):
    pushed = [{"path": "/web/Gemfile", "content": "gem 'devise'"}]
    actions = read("push_files", owner="acme", repo="shop", files=pushed, message="Add login")
    assert [(a.kind, a.repo, a.path, a.added) for a in actions] == [
        ("file.write", "acme/shop", "web/Gemfile", "gem 'devise'"),
        ("package.add", "acme/shop", "web/Gemfile", "devise"),
        ("other", "acme/shop", None, "message: Add login"),
    ]


def test_an_unknown_tool_is_readable_text_with_its_people(read):
    guests = [{"name": "Ann", "email": "A@example.org"}]
    [action] = read("mcp__cal__createEvent", attendees=guests, remove_guests=["b@example.org"], to="May", open=True)
    assert action.recipients == ("a@example.org",)
    assert action.added.splitlines() == [
        "cal create event",
        "attendees.name: Ann",
        "attendees.email: A@example.org",
        "remove_guests: b@example.org",
        "to: May",
        "open: true",
    ]


def test_find_and_replace_arguments_are_split(read):
    [action] = read("update_banner", find="Sale on", replace="Welcome")
    assert (action.removed, action.added) == ("Sale on", "update banner\nWelcome")


@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("Write", {"file_path": "a", "stuff": "needle"}),
        ("Write", {"where": "a", "content": "needle"}),
        ("Write", {"file_path": "a", "content": "x", "text": "needle"}),
        ("Write", {"file_path": "a", "content": {"deep": ["needle"]}}),
        ("Edit", {"file_path": "a", "old_string": "x", "after": "needle"}),
        ("MultiEdit", {"file_path": "a", "edits": [{"from": "x", "to": "needle"}]}),
        ("apply_patch", {"input": "needle"}),
        ("Bash", {"line": "needle"}),
        ("Bash", {"command": "make", "env": {"A": "needle"}}),
        ("PowerShell", {"command": "Send-Thing -Body 'needle'"}),
        ("send_email", {"to": "a@example.org", "body": "x", "htmlBody": "needle"}),
        ("post_message", {"channel": "a", "blocks": [{"text": {"text": "needle"}}]}),
        ("create_issue", {"title": "x", "labels": ["needle"]}),
        ("http_post", {"url": "https://example.org", "form": {"a": "needle"}}),
        ("install_package", {"name": "rich", "index": "needle"}),
        ("delete_file", {"path": "a", "reason": "needle"}),
    ],
)
def test_no_text_is_lost(read, tool, args):
    assert any("needle" in action.added for action in read(tool, **args))


def test_powershell_cmdlets_are_read_as_their_shell_twins(read):
    actions = read("PowerShell", command="Remove-Item -Recurse -Path old\\gate; git push --force")
    assert of_kind(actions, "file.delete").path == "old/gate"
    assert ("git", "push", "--force") in [action.command for action in actions]


def mapped(tmp_path, kind, args, tool="mcp__crm__get_notify", effect=None, **fields):
    mapping = ToolMapping("get_*", ActionKind(kind), effect, fields)
    return ActionReader(tmp_path, [mapping]).read(Call(tool, args))


def test_a_mapping_wins_and_loses_no_text(tmp_path):
    args = {"contact": {"email": "A@example.org"}, "cc": ["b@example.org"], "topic": "Hi", "note": "Text", "ps": "More"}
    [mail] = mapped(tmp_path, "email.send", args, recipient=("contact.email", "cc"), title=("topic",), text=("note",))
    assert (mail.kind, mail.effect, mail.recipients) == ("email.send", "add", ("a@example.org", "b@example.org"))
    assert mail.added == "Hi\nText\nps: More"


def test_mapped_tools_are_read_like_known_ones(tmp_path):
    written = mapped(tmp_path, "file.write", {"a": "./Gemfile", "b": "gem 'x'"}, path=("a",), text=("b",))
    assert [(action.path, action.package) for action in written] == [("Gemfile", None), ("Gemfile", "x")]
    assert of_kind(mapped(tmp_path, "command.run", {"a": "rm x"}, command=("a",)), "file.delete").path == "x"
    assert mapped(tmp_path, "package.add", {"a": "Rich>=1"}, package=("a",))[0].package == "rich"
    assert mapped(tmp_path, "other", {}, effect=Effect.REMOVE)[0].effect == "remove"


class Unprintable:
    def __str__(self):
        raise RuntimeError


def test_foreign_objects_are_read_without_harm(read):
    loop = ["x"]
    loop.append(loop)
    rows = iter([1, 2])
    [action] = read("frob", loop=loop, odd=Unprintable(), rows=rows, big=10**5000, keys={1: "one"})
    assert {"loop: x", "odd: <Unprintable>", "keys.1: one"} <= set(action.added.splitlines())
    assert list(rows) == [1, 2]


TOOLS = [
    "Write",
    "MultiEdit",
    "apply_patch",
    "Bash",
    "PowerShell",
    "send_email",
    "push_files",
    "fetch",
    "issue_write",
    "",
]
KEYS = ["path", "content", "edits", "command", "to", "body", "repo", "files", "url", "method", "cwd", "old_string", ""]
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.binary() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=200, deadline=None, database=None, derandomize=True)
@given(st.sampled_from(TOOLS), st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=5))
def test_any_arguments_give_an_action(tmp_path_factory, tool, args):
    actions = ActionReader(tmp_path_factory.getbasetemp()).read(Call(tool, args))
    assert actions
    assert all(isinstance(action.added, str) for action in actions)
