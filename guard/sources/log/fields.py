"""Sorts the lines of one entry into labelled fields of paragraphs and list items."""

import dataclasses
import re
from dataclasses import dataclass

from guard.sources.log.labels import Field, field_named, split_label
from guard.sources.log.markdown import Line

_SYMBOL = r"[\u2190-\u2bff\U0001f000-\U0001faff•◦‣⁃·∙▪×・\uf0b7][\ufe0f\u200d]*"
_MARK = re.compile(
    rf"(?:(?:[-*+–—]|\(?\d{{1,3}}[.)]|\(?[a-z]\)|\[[ xX]?\]|:[a-z_]+:)(?:\s+|$)|{_SYMBOL}\s*|-(?=[A-Z`]))+"
)
_RULE = re.compile(r"([-*_=])(?:\s*\1){2,}|\|[\s|:-]*|</?\w+>")


@dataclass(slots=True)
class Item:
    """A paragraph or a list item, still in Markdown."""

    number: int
    text: str
    mark: str = ""
    """Its bullet; a paragraph has none."""
    indent: int = 0


@dataclass(slots=True)
class Section:
    field: Field
    number: int
    label: str = ""
    items: list[Item] = dataclasses.field(default_factory=list)
    fences: list[int] = dataclasses.field(default_factory=list)
    """The lines at which code fences were passed over."""
    bullet_indent: int | None = None
    """Set when the label is itself a list item."""
    grouped: bool = False
    """Part of a forbidden list that subheadings divide."""

    @property
    def text(self) -> str:
        return " ".join(item.text for item in self.items)


def read_sections(lines: list[Line]) -> list[Section]:
    sections = [Section(Field.OTHER, lines[0].number if lines else 0)]
    wrapping = False
    for line in lines:
        text = line.text.strip()
        if line.code:
            sections[-1].fences.append(line.number)
        if not text or _RULE.fullmatch(text):
            wrapping = False
        elif line.level:
            sections.append(_under_heading(line, sections[-1]))
            wrapping = False
        else:
            wrapping = _add_line(line, sections, wrapping=wrapping)
    return sections


def _under_heading(line: Line, before: Section) -> Section:
    labelled = split_label(line.text) or (field_named(line.text) or Field.OTHER, line.text, "")
    return _new_section(*labelled, line.number, before)


def _new_section(kind: Field, label: str, value: str, number: int, before: Section) -> Section:
    grouped = before.field is Field.FORBIDDEN and (before.grouped or not before.items) and not field_named(label)
    items = [Item(number, value)] if value else []
    return Section(Field.FORBIDDEN if grouped else kind, number, label, items, grouped=grouped)


def _add_line(line: Line, sections: list[Section], *, wrapping: bool) -> bool:
    """Returns whether the next line may be a continuation of this one."""
    section = sections[-1]
    expanded = line.text.expandtabs(4)
    text = expanded.lstrip()
    mark = match[0] if (match := _MARK.match(text)) else ""
    item = Item(line.number, text[len(mark) :], mark, len(expanded) - len(text))
    labelled = split_label(item.text)
    if labelled and _opens_section(labelled[0], item, section):
        sections.append(_new_section(*labelled, line.number, section))
        sections[-1].bullet_indent = item.indent if mark else None
        return bool(sections[-1].items)
    if wrapping and not mark and section.items and not _starts_item(item, section):
        section.items[-1].text += f" {text}"
    elif item.text:
        section.items.append(item)
    return bool(item.text)


def _opens_section(kind: Field, item: Item, section: Section) -> bool:
    """In a list, "- **Redis**: too costly" and "- Never: on Fridays" are items, not labels."""
    if not item.mark or section.field not in (Field.FORBIDDEN, Field.SUPERSEDES, Field.REJECTED, Field.OPTIONS):
        return True
    if section.bullet_indent is not None:
        return item.indent <= section.bullet_indent
    return kind not in (Field.OTHER, Field.FORBIDDEN, Field.CONTEXT) and item.indent == 0 and item.text[0] in "*_"


def _starts_item(item: Item, section: Section) -> bool:
    """A list pasted from a web page has lost its marks, and has one item a line."""
    last = section.items[-1]
    return (
        section.field is Field.FORBIDDEN and not last.mark and last.number > section.number and item.text[0].isupper()
    )
