"""What an entry bans: the items of its forbidden list, or failing that what its wording plainly rejects."""

import re
from collections.abc import Iterator
from dataclasses import replace

from guard.core.decision import Prohibition
from guard.sources.log.entries import Entry
from guard.sources.log.fields import Item, Section
from guard.sources.log.labels import Field
from guard.sources.log.markdown import plain, shielded
from guard.sources.log.standing import NOTHING
from guard.sources.prose import read_sentence

_REJECTING_VERDICT = re.compile(
    r"\W*(?:permanently\s+)?(?:rejected|removed|deleted|banned|forbidden|prohibited|dropped|declined|abandoned|killed|stopped"
    r"|discontinued|never|no\W*$|do not|don't|won't|wontfix|not (?:doing|allowed|offered)|out of scope|ruled out)\b",
    re.I,
)
_REJECTING_SENTENCE = re.compile(
    r"(?:(?:we|i|agents?|you)\s+)?(?:(?:will|shall|must|should)\s+(?:not|never)|won['’]t|do\s+not|don['’]t|never"
    r"|are\s+not\s+going\s+to|decided\s+(?:not\s+to|against))\s+(?!(?:need|know|have|think|expect|care|yet|be|forget)\b)\S"
    r"|no\s+(?!(?:changes?|need|one|longer|further|action|decision)\b)(?!.*\b(?:is|are|was|were|has|have|needed|required)\b)\S",
    re.I,
)
_ALLOWING_MARKS = frozenset("✅✓✔☑👍")


def listed(entry: Entry, file: str, warnings: list[str]) -> list[Prohibition]:
    found = []
    allowances = [plain(item.text) for section in entry.labelled(Field.ALLOWED) for item in section.items]
    for section in entry.labelled(Field.FORBIDDEN):
        warnings += [
            f"{file}:{number}: a code block in a forbidden list is not read; write each ban as a list item"
            for number in section.fences
        ]
        for item, text, notes in _sentences(section):
            source = f"{file}:{item.number}"
            prohibition = _read(text, [*notes, *allowances], source, entry)
            if not prohibition.understood:
                warnings.append(f"{source}: {text!r} is too vague to enforce; name a file, package, command or thing")
            found.append(replace(prohibition, inferred=True) if _is_afterword(item, section) else prohibition)
    return found


def inferred(entry: Entry, file: str) -> list[Prohibition]:
    sentences = [text for text in re.split(r"(?<=[.!;])\s+", entry.summary) if _REJECTING_SENTENCE.match(text)]
    if _REJECTING_SENTENCE.match(entry.title) or _REJECTING_VERDICT.match(entry.verdict):
        sentences.insert(0, entry.title)
    read = (_read(text, [], f"{file}:{entry.number}", entry) for text in dict.fromkeys(sentences))
    return [replace(prohibition, inferred=True) for prohibition in read if prohibition.understood]


def _read(text: str, allowances: list[str], source: str, entry: Entry) -> Prohibition:
    return read_sentence(text, source, instead=entry.text(Field.INSTEAD), allowed=allowances)


def _is_afterword(item: Item, section: Section) -> bool:
    """A paragraph beside a list may be a remark on it, so it is not sure to be a ban."""
    return not item.mark and item.number > section.number and any(other.mark for other in section.items)


def _sentences(section: Section) -> Iterator[tuple[Item, str, list[str]]]:
    """Each ban, read on from the item that introduces it, with what the items below it allow."""
    items = [item for item in section.items if not NOTHING.fullmatch(item.text) and not _is_struck(item)]
    allowed = [plain(item.text) for item in items if _ALLOWING_MARKS & set(item.mark)]
    items = [item for item in items if not _ALLOWING_MARKS & set(item.mark)]
    leads: list[Item] = []
    for index, item in enumerate(items):
        leads = [lead for lead in leads if _is_below(item, lead)]
        below = _descendants(items, index)
        if index and _allows(item) and any(_is_below(item, other) for other in items[:index] if other.mark):
            continue
        if below and shielded(item.text).rstrip("*").endswith(":"):
            leads.append(item)
            continue
        lead_in = [plain(lead.text).removesuffix(":") for lead in leads if not _is_empty_lead(lead)]
        notes = [plain(child.text) for child in below if item.mark and _allows(child)]
        if _is_afterword(item, section) and not _REJECTING_SENTENCE.match(plain(item.text)):
            continue
        yield item, " ".join([*lead_in, plain(item.text)]), [*notes, *allowed]


def _descendants(items: list[Item], index: int) -> list[Item]:
    end = next((at for at in range(index + 1, len(items)) if not _is_below(items[at], items[index])), len(items))
    return items[index + 1 : end]


def _is_below(item: Item, parent: Item) -> bool:
    return bool(item.mark) and (not parent.mark or item.indent > parent.indent + 1)


def _allows(item: Item) -> bool:
    return bool(
        re.search(r"^(?:except|exception|unless|but)\b|\b(?:is|are) (?:still )?(?:fine|ok|allowed)\b", item.text, re.I)
    )


def _is_empty_lead(item: Item) -> bool:
    return bool(
        re.search(r"\b(?:the following|these|namely|in particular|specifically)\b[^:]{0,20}:", item.text, re.I)
    ) and not re.match(r"\w+ing\b", item.text)


def _is_struck(item: Item) -> bool:
    return bool(re.match(r"~~.+~~", item.text))
