"""Tools that send something: mail, chat, posts, HTTP requests, and changes on a code host."""

import json
from dataclasses import replace

from guard.actions import github, talk
from guard.actions.arguments import Arguments, decoded, joined, lines, strings
from guard.actions.http import request
from guard.actions.paths import Workspace
from guard.actions.tools.disk import PATH
from guard.actions.tools.names import ToolName, vocabulary
from guard.core.action import Action, ActionKind, Effect

_MAIL = vocabulary("email emails mail gmail outlook smtp sendmail")
_MESSAGES = vocabulary(
    "message messages msg comment comments reply sms dm tweet post text notification broadcast announcement draft"
)
_SENDING = vocabulary("send reply respond forward draft compose notify message email mail sms dm")
_POSTING = vocabulary("post publish comment tweet broadcast announce")
_MAKING = vocabulary("create add write submit schedule save new")
_OPENING = vocabulary("create open file submit new post")
_WEB = vocabulary("http https fetch request requests curl webhook api url web navigate")
_METHODS = vocabulary("get head post put patch delete")


def read_message(name: ToolName, args: Arguments, ws: Workspace) -> list[Action]:
    has_text = args.has(*talk.BODY, *talk.TITLE, "description", "status", "blocks")
    if not is_message(name, has_text):
        return []
    if args.has(*github.REPO) and args.has(*github.NUMBER):
        return [github.comment(github.repo_of(args), args.text(*github.NUMBER), args)]
    draft = ("draft" in name.words and name.verb not in ("send", "publish")) or args.peek("status") == "draft"
    by_mail = name.context & _MAIL or (args.has("subject") and any(map(talk.is_addressed, args.names())))
    if name.verb in _SENDING or by_mail:
        talk.address_to_person(args)
    return [(talk.mail if by_mail else talk.chat)(args, draft=draft, origins=attached(args, ws))]


def is_message(name: ToolName, has_text: bool = True) -> bool:
    """`send_payment` and `publish_package` carry no text, and are not messages."""
    about_message = bool(name.subject) and name.subject[-1] in _MESSAGES | _MAIL
    if name.verb in _SENDING or name.key == "sendmail":
        return has_text or about_message or not name.subject
    if name.verb in _POSTING:
        return has_text
    return name.verb in _MAKING and has_text and (about_message or name.subject[-3:] == ("pull", "request", "review"))


def attached(args: Arguments, ws: Workspace, *names: str) -> list[str]:
    """The canonical paths of the files that a call attaches."""
    found = []
    for value in map(args.peek, ("attachments", "attachment", "attachment_path", "attachment_paths", "files", *names)):
        for item in value if isinstance(value, list) else [value]:
            path = Arguments(item).take(*PATH) if isinstance(item, dict) else item
            if isinstance(path, str) and path:
                found.append(ws.locate(path)[0])
    return found


def opens(name: ToolName) -> ActionKind | None:
    """The kind of item that a tool opens on a tracker."""
    subject = "_".join(("", *name.subject))
    if name.verb not in _OPENING:
        return None
    if subject.endswith(("_pull_request", "_merge_request", "_pr")):
        return ActionKind.PR_CREATE
    return ActionKind.ISSUE_CREATE if subject.endswith(("_issue", "_bug", "_ticket", "_bug_report")) else None


def read_opening(name: ToolName, args: Arguments, ws: Workspace) -> list[Action]:
    kind = opens(name)
    if kind is None or not args.has("title", "summary", "subject", "body", "description"):
        return []
    filing = "\n".join(lines({key: args.peek(key) for key in github.FILING}))
    item = github.opened(kind, github.repo_of(args), args)
    return [item, Action(ActionKind.OTHER, repo=item.repo, added=filing)] if filing else [item]


def read_hosted_files(name: ToolName, args: Arguments, ws: Workspace) -> list[Action]:
    """Files in a repository on a code host. The commit's message and branch make an action of their own."""
    if not args.has(*github.REPO) or not args.has("files", *PATH):
        return []
    repo = github.repo_of(args)
    if name.effect is Effect.READ:
        return [Action(ActionKind.FILE_READ, Effect.READ, github.remote_path(args.text(*PATH) or ""), repo=repo)]
    if name.effect is Effect.REMOVE:
        actions = [action for path in strings(args.take("files", *PATH)) for action in github.deleted(repo, path)]
    else:
        actions = _pushed(repo, args)
    args.drop("sha")
    rest = args.rest()
    return [*actions, Action(ActionKind.OTHER, name.effect, repo=repo, added=rest)] if rest and actions else actions


def _pushed(repo: str | None, args: Arguments) -> list[Action]:
    if not args.has("files"):
        return github.written(repo, args.text(*PATH) or "", args.text("content") or "")
    listed = args.take("files")
    listed = decoded(listed) if isinstance(listed, str) else listed
    actions = []
    for item in listed if isinstance(listed, list) else [listed]:
        file = Arguments(item if isinstance(item, dict) else {"content": item})
        actions += github.written(repo, file.text(*PATH) or "", joined(file.text("content"), file.rest()))
    return actions


def is_request(name: ToolName) -> bool:
    return not _WEB.isdisjoint(name.words)


def read_request(name: ToolName, args: Arguments, ws: Workspace) -> list[Action]:
    url = args.text("url", "uri", "endpoint")
    if not url:
        return []
    body = args.take("body", "json", "data", "payload")
    looks = name.effect is Effect.READ or "navigate" in name.words or name.verb in ("", "open")
    usual = "GET" if body is None and looks else "POST"
    method = args.text("method") or (name.verb if name.verb in _METHODS else usual)
    args.drop("prompt")
    text = body if isinstance(body, str) else "" if body is None else json.dumps(body, ensure_ascii=False)
    sent, *made = request(method, url, text)
    return [replace(sent, added=joined(sent.added, args.rest())), *made]
