"""Hints: world knowledge about decisions, kept apart from them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from pydantic import Field

from guard.core.decision import Decision, Hints
from guard.sources.catalog import Catalog
from guard.sources.document.fields import Many, Name
from guard.sources.document.spec import Spec
from guard.sources.document.tree import Document
from guard.sources.document.versioned import FileSpec


class HintsSpec(Spec):
    """World knowledge about one decision."""

    example = "{signs: [disqus, giscus]}"

    signs: Many[Name] = Field((), description="Literals that suggest the rejected thing, such as product names.")
    examples: Many[Name] = Field((), description="What doing the rejected thing looks like.")
    fine: Many[Name] = Field((), description="Text that is on the topic, but allowed. It never softens a block.")

    def added_to(self, hints: Hints) -> Hints:
        return Hints(
            signs=_joined(hints.signs, self.signs),
            examples=_joined(hints.examples, self.examples),
            fine=_joined(hints.fine, self.fine),
        )


class HintsFile(FileSpec):
    """Hints for the project's decisions."""

    example = "`hints:` with each decision's title below it"
    advice: ClassVar = {"rules": "rules go in .guard/rules/*.yaml"}

    hints: dict[Name, HintsSpec | None] = Field(default_factory=dict, description="Keyed by decision id or title.")

    @classmethod
    def mend(cls, key: str, value: object) -> str:
        is_entry = isinstance(value, dict) and not value.keys().isdisjoint(HintsSpec.model_fields)
        return "put each decision's hints under a top-level `hints:`" if is_entry else super().mend(key, value)


def attach_hints(decisions: Iterable[Decision], documents: Iterable[Document]) -> tuple[list[Decision], list[str]]:
    """The decisions with their hints, and a warning for each key that names none."""
    by_id = {decision.id: decision for decision in decisions}
    catalog = Catalog(by_id.values())
    warnings = []
    for document in documents:
        for name, spec in HintsFile.read(document).hints.items():
            named = catalog.find(name)
            if not named:
                warnings.append(f"{document.source('hints', name)}: these hints are unused: {catalog.unknown(name)}")
            # A later entry of the same title that forbids nothing has lifted the ban, and must not inherit its signs.
            for decision in [each for each in named if each.prohibitions] or named:
                current = by_id[decision.id]
                by_id[decision.id] = replace(current, hints=spec.added_to(current.hints)) if spec else current
    return list(by_id.values()), warnings


def _joined(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*first, *second)))
