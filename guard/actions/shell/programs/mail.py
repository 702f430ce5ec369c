"""Programs that send mail."""

import re
from email.parser import HeaderParser

from guard.actions.messages import message
from guard.actions.shell.invocation import Invocation, Program
from guard.actions.shell.scope import Stream, joined
from guard.core.action import ActionKind

_HEADER = re.compile(r"[A-Za-z-]+:")


def _split_headers(text: str) -> tuple[dict[str, str], str]:
    head, _, body = text.partition("\n\n")
    if not _HEADER.match(head):
        return {}, text
    parsed = HeaderParser().parsestr(head.encode(errors="replace").decode())
    headers: dict[str, list[str]] = {}
    for name, value in parsed.raw_items():
        headers.setdefault(name.lower(), []).append(" ".join(value.split()))
    rest = parsed.get_payload()
    body = f"{rest}\n{body}".strip() if rest else body
    return {name: ", ".join(values) for name, values in headers.items()}, body


def _send(call: Invocation, recipients: list[str], headers: dict[str, str], body: str, source: Stream) -> None:
    recipients += [headers[name] for name in ("to", "cc", "bcc") if name in headers]
    call.actions.append(
        message(
            ActionKind.EMAIL_SEND,
            title=headers.get("subject", ""),
            body=body.rstrip("\n"),
            recipients=tuple(map(str, recipients)),
            thread=headers.get("in-reply-to"),
            origins=call.scope.origins(source),
        )
    )


def _mail(call: Invocation) -> None:
    options = call.options("-s -c -b -a -A -r -S -e -F -H -i --subject --attach --append")
    extras = options.values("-a -A --attach --append")  # -a is a header in one `mail`, a file in another
    attached = [str(value) for value in extras if not _HEADER.match(value)]
    recipients = [str(word) for word in (*options.operands, *options.values("-c -b"))]
    if not recipients and not options.has("-t -H"):
        return
    source = call.open(options.values("-H -i"))
    text = call.scope.content(source) or ""
    headers, body = _split_headers(text) if options.has("-t -H") else ({}, text)
    headers |= _split_headers("\n".join(value for value in extras if _HEADER.match(value)))[0]
    if options.has("-s --subject"):
        headers["subject"] = options.value("-s --subject")
    call.hide(options.values("-s --subject"))
    _send(call, recipients, headers, body, joined([source, *map(call.scope.open, attached)]))


def _sendmail(call: Invocation) -> None:
    options = call.options("-f -F -a -C -r --from --account", attached="-o -b")
    if options.operands or options.has("-t --read-recipients"):
        send_raw(call, [str(word) for word in options.operands], call.open([]))


def send_raw(call: Invocation, recipients: list[str], source: Stream) -> None:
    """Sends a whole message, headers and all."""
    _send(call, recipients, *_split_headers(call.scope.content(source) or ""), source)


PROGRAMS: dict[str, Program] = {"mail mailx s-nail mutt neomutt": _mail, "sendmail msmtp ssmtp": _sendmail}
