"""Puts the readings of one sentence together."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from guard.core.decision import Clause, Prohibition
from guard.sources.prose import lists, places
from guard.sources.prose.carve import Parts, carve, without_cue
from guard.sources.prose.clauses import address, clauses, qualified_names
from guard.sources.prose.literals import literals
from guard.sources.prose.meaning import meaning
from guard.sources.prose.spans import Kind, Spans, any_of

LONGEST = 2000
"""Characters of one sentence that are read. A longer one gets no clauses, since its end may hold a condition."""

_T = TypeVar("_T")


def read_sentence(text: str, source: str, *, instead: str = "", allowed: Sequence[str] = ()) -> Prohibition:
    """Read one item of a forbidden list.

    `instead` is its entry's advice. A bare name that the advice also uses is the setting, not the banned thing.
    `allowed` holds exceptions that were written apart from the sentence.
    """
    spans = Spans(text[:LONGEST])
    parts = carve(spans.masked)
    parts.exceptions += (without_cue(spans.mask(exception)) for exception in allowed)
    exempt = _unique(place for exception in parts.exceptions for place in places.exempt_places(exception, spans))
    certain = _clauses(parts, spans, exempt) if len(text) <= LONGEST else ()
    people = [span for ban in parts.bans for span in spans.within(ban, Kind.PERSON, Kind.CHANNEL, Kind.DOMAIN)]
    prohibition = Prohibition(
        source=source,
        text=text,
        clauses=certain,
        meaning=meaning(parts, spans, paths_are_patterns=any(clause.path for clause in certain)),
        literals=_literals(parts, spans, certain, instead),
        places=_places(parts, spans),
        people=_unique(address(span.kind, span.text) for span in people),
        exceptions=_unique(spans.restore(piece) for piece in [*parts.exceptions, *parts.replacements]),
        exempt_places=exempt,
    )
    if prohibition.understood:
        return prohibition
    # In "removing anything from a.txt" the path is all there is to go by.
    paths = [span.text for ban in parts.bans for span in spans.within(ban, Kind.FILE, Kind.FOLDER)]
    return replace(prohibition, literals=_unique(paths))


def _clauses(parts: Parts, spans: Spans, exempt: tuple[str, ...]) -> tuple[Clause, ...]:
    """The clauses that can carry every exception. One that cannot would block what the sentence allows."""
    found = () if parts.limits else _unique(clause for ban in parts.bans for clause in clauses(ban, spans))
    if not parts.exceptions:
        return found
    if all(map(places.only_places, parts.exceptions)):
        return tuple(replace(clause, exceptions=(Clause(path=exempt),)) for clause in found if clause.path)
    members = [member for exception in parts.exceptions for member in lists.items(exception)]
    if all(re.fullmatch(any_of(Kind.PERSON), member) for member in members):
        people = Clause(recipient=tuple(spans[member].text.lower() for member in members))
        return tuple(replace(clause, exceptions=(people,)) for clause in found if clause.recipient)
    return ()


def _places(parts: Parts, spans: Spans) -> tuple[str, ...]:
    return _unique(place for piece in [*parts.bans, *parts.limits] for place in places.places(piece, spans))


def _literals(parts: Parts, spans: Spans, certain: tuple[Clause, ...], instead: str) -> tuple[str, ...]:
    named = [literal for ban in parts.bans for literal in literals(ban, spans)]
    named += [literal for example in parts.examples for literal in literals(example, spans, example=True)]
    named = [literal for literal in named if not _only_setting(literal, spans, instead)]
    named += [package for clause in certain for package in clause.package]
    if any(clause.recipient and clause.exceptions for clause in certain):
        return ()  # the domain is part of the address that is exempt
    if any(clause.path and not clause.new_file for clause in certain):
        # A file that may not be changed may still be spoken of, imported and run.
        paths = {span.text for span in spans.within(spans.masked, Kind.FILE, Kind.FOLDER, Kind.ROUTE)}
        named = [literal for literal in named if not any(literal in path for path in paths)]
    if not certain:
        named += [name for ban in parts.bans for name in qualified_names(ban, spans)]
    return tuple(name for index, name in enumerate(named) if name.lower() not in map(str.lower, named[:index]))


def _only_setting(literal: str, spans: Spans, instead: str) -> bool:
    return literal in spans.masked and bool(re.search(rf"(?<!\w){re.escape(literal)}(?!\w)", instead))


def _unique(values: Iterable[_T]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(values))
