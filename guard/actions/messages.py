"""Mail, chat, comments, issues and pull requests as one kind of action, whichever route they take."""

import re
from collections.abc import Iterable

from guard.actions.repos import canonical_repo
from guard.core.action import Action, ActionKind
from guard.core.addresses import canonical_addresses

_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.S)
_MENTION = re.compile(r"(?<![\w.+/@=-])@[A-Za-z\d](?:[\w-]|[./](?=\w))*")
_SLACK_BROADCAST = re.compile(r"<!(here|channel|everyone)\b")
_SLACK_ID = re.compile(r"[CDGUW](?=[A-Z]*\d)[A-Z\d]{2,}")
_CHANNEL_NAME = re.compile(r"(?!\d+$)\w[\w.-]*")
_GITHUB_THREAD = re.compile(r"https?://[^/]+/(?:repos/)?([^/]+/[^/]+)/(?:issues|pulls?|discussions)/(\d+)")


def message(
    kind: ActionKind,
    *,
    title: str = "",
    body: str = "",
    recipients: Iterable[str] = (),
    mentions: Iterable[str] = (),
    repo: str | None = None,
    thread: str | None = None,
    origins: Iterable[str] = (),
    draft: bool = False,
) -> Action:
    """Pass a chat channel through `channel` first. With a `repo`, `thread` may be a bare number; it may be a URL."""
    added = f"{title}\n{body}" if title and body else title or body
    repo, thread = canonical_place(canonical_repo(repo), thread)
    named = [name if "@" in name else f"@{name}" for name in canonical_addresses(_listed(mentions))]
    if kind is not ActionKind.EMAIL_SEND:  # a handle in a mail notifies nobody
        named += _mentions_in(added)
    return Action(
        kind,
        origins=tuple(origins),
        recipients=canonical_addresses(_listed(recipients)),
        mentions=tuple(dict.fromkeys(named)),
        repo=repo,
        thread=thread,
        draft=draft,
        title=title,
        added=added,
    )


def channel(name: str) -> str:
    """A chat channel's name with its `#`. Ids, handles and addresses stay as they are."""
    name = name.strip()
    return f"#{name}" if _CHANNEL_NAME.fullmatch(name) and not _SLACK_ID.fullmatch(name) else name


def _listed(values: Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


def canonical_place(repo: str | None, thread: str | None) -> tuple[str | None, str | None]:
    if not thread:
        return repo, None
    if address := _GITHUB_THREAD.match(thread):
        repo, thread = address[1].lower(), address[2]
    owner, _, number = thread.rpartition("#")
    if number.isdecimal() and (repo := canonical_repo(owner) if "/" in owner else repo):
        return repo, f"{repo}#{number}"
    return repo, thread


def _mentions_in(text: str) -> list[str]:
    if "@" not in text and "<!" not in text:
        return []
    prose = _SLACK_BROADCAST.sub(r" @\1", _CODE.sub(" ", text))
    return [handle.lower() for handle in _MENTION.findall(prose)]
