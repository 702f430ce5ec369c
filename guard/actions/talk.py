"""The arguments of mail, chat and posting tools, read into messages."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from guard.actions.arguments import Arguments, joined, strings, words
from guard.actions.messages import channel, message
from guard.core.action import Action, ActionKind

TITLE = ("subject", "title")
BODY = ("body", "text", "message", "content", "comment", "payload", "html_body", "body_html", "html", "markdown_text")
CHANNEL = ("channel", "channel_id", "channel_name", "channels")
_THREAD = (
    *("thread_ts", "thread_id", "thread", "in_reply_to", "reply_to_message_id", "message_id", "email_id"),
    *("ticket_id", "conversation_id", "issue_key", "issue_id", "post_id", "comment_id"),
)
_ADDRESSED = frozenset({"to", "cc", "bcc", "recipient", "recipients"})
_ADDRESS_FORMS = frozenset(
    {"email", "emails", "address", "addresses", "number", "numbers", "phone", "contact", "user", "users", "list", "id"}
)
_DIRECT = (
    *("email", "emails", "email_address", "address", "phone", "phone_number", "chat_id"),
    *("user", "users", "user_id", "username", "handle", "customer_email", "contact_email", "contact", "target"),
)
_MAIL_ADDRESS = re.compile(r"[^\s@]@[\w-]+\.\w")


def mail(args: Arguments, *, draft: bool = False, origins: Iterable[str] = ()) -> Action:
    args.drop("mime_type", "body_format", "content_type", "references")
    return _message(ActionKind.EMAIL_SEND, args, [], draft, origins)


def chat(args: Arguments, *, draft: bool = False, origins: Iterable[str] = ()) -> Action:
    names = [name for text in strings(args.every(*CHANNEL)) for name in text.split(",")]
    args.drop("content_type", "parse_mode", "icon_emoji")
    return _message(ActionKind.MESSAGE_SEND, args, [channel(name) for name in names], draft, origins)


def address_to_person(args: Arguments) -> None:
    """In a tool that sends and has no `to`, an argument such as `email` or `user` says to whom."""
    if not args.has(*CHANNEL) and not any(map(is_addressed, args.names())):
        args.rename(_DIRECT, "to")


def is_addressed(name: str) -> bool:
    """Whether an argument's name says who a message goes to: `to`, `cc_emails`, `toRecipients`."""
    parts = set(words(name))
    return bool(parts & _ADDRESSED) and parts <= _ADDRESSED | _ADDRESS_FORMS


def is_mail_address(text: str) -> bool:
    return "@" in text and bool(_MAIL_ADDRESS.search(text))


def addresses(value: Any) -> Iterator[str]:
    """The addresses in an argument. Of a record such as `{name, email}`, the mail address stands for the person."""
    if isinstance(value, list):
        for item in value:
            yield from addresses(item)
    else:
        found = list(strings(value))
        yield from [text for text in found if is_mail_address(text)] or found


def _message(kind: ActionKind, args: Arguments, recipients: list[str], draft: bool, origins: Iterable[str]) -> Action:
    recipients += addresses(args.every(*filter(is_addressed, args.names())))
    title, thread = args.text(*TITLE), args.text(*_THREAD)
    bodies = dict.fromkeys(text for value in args.every(*BODY) for text in strings(value))
    draft = args.flag("draft", "is_draft", "save_as_draft") or draft
    args.drop(*_THREAD)
    body = joined(*bodies, args.rest())
    return message(
        kind, title=title or "", body=body, recipients=recipients, thread=thread, origins=origins, draft=draft
    )
