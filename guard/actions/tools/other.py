"""Any other tool: its name in words, and its arguments as lines of text."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from guard.actions import github, talk
from guard.actions.arguments import Arguments, joined, lines, words
from guard.actions.changes import compare
from guard.actions.messages import canonical_place
from guard.actions.paths import Workspace
from guard.actions.tools.disk import NEW, OLD, PATH
from guard.actions.tools.names import ToolName, vocabulary
from guard.actions.tools.outward import attached
from guard.actions.tools.sql import sql_effect
from guard.core.action import Action, ActionKind, Effect
from guard.core.addresses import canonical_addresses

OWN_PREFIX = "decision_guard_"
"""Starts the name of each tool of `guard mcp`, whatever a host calls that server."""
_OWN = re.compile(rf"(?:.*[_-])?{OWN_PREFIX}[a-z]+(?:_[a-z]+){{0,8}}")
_NOTES = vocabulary(
    "think thinking sequentialthinking sequential_thinking reflect todo todo_write todo_read write_todos update_plan "
    "enter_plan_mode exit_plan_mode ask_user ask_user_question ask_question ask_followup_question request_user_input "
    "spawn_agent subagent sessions_spawn delegate_to_agent final_answer attempt_completion"
)
_HOST_NOTES = vocabulary("Task Agent Skill TaskCreate TaskUpdate")
"""Only under exactly these names: a server's `task_create` makes a task that other people see."""
_PEOPLE = vocabulary(
    "to cc bcc recipient recipients attendee attendees participant participants invitee invitees guest guests share "
    "shared assignee assignees assigned reviewer reviewers member members collaborator collaborators email emails "
    "notify contact contacts user users phone channel"
)
_NOT_REACHED = vocabulary("remove removed from sender exclude old")
_HANDLE = re.compile(r"[@#]\w[\w.-]*|\+\d[\d ()-]{5,20}")


def is_own(name: ToolName) -> bool:
    """Whether it is one of the guard's own tools. They quote what is ruled out, and see to their own approvals."""
    return _OWN.fullmatch(name.bare) is not None


def is_note(tool: str, name: ToolName) -> bool:
    """Whether the agent is talking to itself, its subagents or its own user."""
    return tool in _HOST_NOTES or name.key in _NOTES


def as_text(name: ToolName, args: Mapping[str, Any], effect: Effect) -> Action:
    return Action(ActionKind.OTHER, effect, added=joined(name.phrase, *lines(args)))


def read_other(name: ToolName, args: Arguments, ws: Workspace) -> list[Action]:
    effect = sql_effect(name, args) or name.effect
    changed = removed = ""
    if effect is Effect.ADD and args.has(*OLD) and args.has(*NEW):
        effect, changed, removed = compare(args.text(*OLD) or "", args.text(*NEW) or "")
    text = joined(name.phrase, *lines(args.left()), changed)
    origins = attached(args, ws, *PATH) if name.verb in ("share", "upload", "attach") else ()
    repo = github.repo_of(args)
    repo, thread = canonical_place(repo, args.text(*github.NUMBER) if repo else None)
    action = Action(
        ActionKind.OTHER,
        effect,
        origins=tuple(origins),
        recipients=canonical_addresses(list(_people(args.all))) if effect is Effect.ADD else (),
        repo=repo,
        thread=thread,
        url=args.text("url"),
        added=text,
        removed=removed,
    )
    return [action]


def _people(value: Any, addressed: bool = False) -> Iterator[str]:
    """The addresses under recipient-like names, at any depth. `to` may also hold a date, so the value must fit too."""
    if isinstance(value, dict):
        for key, item in value.items():
            if _NOT_REACHED.isdisjoint(words(key)):
                yield from _people(item, addressed or not _PEOPLE.isdisjoint(words(key)))
    elif isinstance(value, list):
        for item in value:
            yield from _people(item, addressed)
    elif addressed and isinstance(value, str) and (talk.is_mail_address(value) or _HANDLE.fullmatch(value)):
        yield value
