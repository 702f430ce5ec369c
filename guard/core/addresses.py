"""The one spelling of a mail address, handle, channel or thread."""

import re
from collections.abc import Iterable

_MAIL = re.compile(r"(?<![\w.!#$%&*+/=?^{|}~-])[\w.!#$%&*+/=?^{|}~-][\w.!#$%&'*+/=?^{|}~-]*@[\w*?-]+(?:\.[\w*?-]+)*")
_DISPLAY_NAME = re.compile(r'"[^"]*"\s*(?=<)')
_ISSUE = re.compile(r"(?:https?://[^/]+/(?:repos/)?)?([\w.-]+/[\w.-]+)(?:#|/issues/|/pulls?/)(\d+)(?:[/#?].*)?")
_CHAT_LINK = re.compile(r"<([@#][^<>|]+)(?:\|[^<>]*)?>")


def canonical_addresses(value: object) -> tuple[str, ...]:
    """Every address in a string or a nest of lists: in lower case, without display names, each once.

    `"Ann <A@B.org>; c@d.org"` gives `a@b.org` and `c@d.org`. Text with no mail address in it, such as `#ops`, `@ann`
    or a phone number, is kept as written, in lower case.
    """
    return tuple(dict.fromkeys(_addresses(value)))


def _addresses(value: object) -> Iterable[str]:
    if isinstance(value, str):
        yield from _from_text(value)
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from _addresses(item)
    elif isinstance(value, int) and not isinstance(value, bool):
        yield str(value)


def _from_text(text: str) -> Iterable[str]:
    text = _CHAT_LINK.sub(r"\1", _DISPLAY_NAME.sub("", text)).lower().replace("mailto:", "")
    parts = [part.strip() for part in re.split(r"[,;\n]", text)]
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        if mails := _MAIL.findall(part):
            yield from mails
        elif part.startswith(("@", "#")):
            yield from part.split() if all(word[0] in "@#" for word in part.split()) else [part]
        elif part and "<" not in following:  # else the first half of `Doe, Jane <jane@example.org>`
            yield part


def canonical_thread(thread: str) -> str:
    """`owner/name#12` for an issue or pull request however it is written; any other id as it is, without `<>`."""
    text = thread.strip().strip("<>")
    found = _ISSUE.fullmatch(text)
    return f"{found[1].lower()}#{found[2]}" if found else text


def is_issue_thread(thread: str) -> bool:
    return _ISSUE.fullmatch(thread) is not None
