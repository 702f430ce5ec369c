"""Compares one passage with one decision, and describes the likeliest lines by named features."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from guard.matching.embedding import Vectors
from guard.matching.resemblance import structure
from guard.matching.resemblance.names import Hit
from guard.matching.resemblance.passage import Passage
from guard.matching.resemblance.segments import Role
from guard.matching.resemblance.space import Space
from guard.matching.resemblance.subject import Ban, Subject
from guard.matching.resemblance.words import split_words

Features = dict[str, float]

_LINES_PER_BAN = 2
_NAMED_LINES = 6
_UNRELATED_WORDS = 0.3
"""The cosine up to which two words have nothing to do with each other."""
_SAME_SPELLING = 86
_SLIGHT_PHRASE = 0.6
"""Added to each phrase's weight, so that matching all of a phrase that says little is not a full match."""


@dataclass(slots=True)
class Candidate:
    """A line that may break a ban."""

    subject: Subject
    ban: Ban
    passage: Passage
    segment: int
    features: Features


def compare(
    subject: Subject, bans: Sequence[Ban], passage: Passage, hits: Sequence[Hit], space: Space
) -> Iterator[Candidate]:
    """`bans` are those of the subject's that apply to the action, and `hits` the places where its names stand."""
    sketch = subject.best_per_group(subject.sketch_gauge.read(passage.sketches))
    gist = subject.best_per_group(subject.sketch_gauge.read(passage.gist))[0].tolist()
    vectors, table = subject.term_table
    shares = table / (table.sum(axis=0) + _SLIGHT_PHRASE)
    likeness = _word_likeness(subject, vectors, passage)
    in_line = passage.best_per_segment(likeness)
    nearby = np.maximum(in_line, in_line[0])
    nearby[1:] = np.maximum(nearby[1:], in_line[:-1])
    nearby[:-1] = np.maximum(nearby[:-1], in_line[1:])
    line = subject.best_per_group(in_line @ shares)
    near = subject.best_per_group(nearby @ shares)
    exact = subject.best_per_group((nearby > 0.95) @ shares)
    anywhere = in_line.max(axis=0)
    whole = subject.best_per_group(anywhere @ shares).tolist()
    was_there = np.array([root in passage.removed_stems for root in subject.stems], np.float32)
    before = subject.best_per_group(was_there @ shares).tolist()
    fresh = subject.best_per_group((nearby * (1 - was_there)) @ shares)
    named: dict[int, list[Hit]] = {}
    for hit in hits:
        named.setdefault(passage.segment_of(hit), []).append(hit)
    strength = {hit.name: name_strength(hit.name, space) for hit in hits}
    most_named = sorted(named, key=lambda index: -max(strength[hit.name] for hit in named[index]))[:_NAMED_LINES]
    signs = sum(value for name, value in strength.items() if name in subject.signs)
    literals = sum(value for name, value in strength.items() if any(name in ban.literals for ban in subject.bans))
    count = len(subject.bans)
    TITLE, STORY, EXAMPLES, INSTEAD, FINE = range(count, count + 5)
    shared = sketch[:, TITLE] * 0.3 + sketch[:, EXAMPLES] * 0.5 + line[:, EXAMPLES] * 3
    for group, ban in enumerate(subject.bans):
        if not any(ban is each for each in bans):
            continue
        promise = sketch[:, group] + 6 * line[:, group] + shared
        for index in dict.fromkeys([*np.argsort(-promise)[:_LINES_PER_BAN].tolist(), *most_named]):
            own = [hit for hit in named.get(index, ()) if hit.name in ban.literals or hit.name in subject.signs]
            s, l, n, x = sketch[index].tolist(), line[index].tolist(), near[index].tolist(), exact[index].tolist()
            sign = max((strength[hit.name] for hit in own if hit.name in subject.signs), default=0)
            literal = max((strength[hit.name] for hit in own if hit.name in ban.literals), default=0)
            features = {
                "literal": literal,
                "literal_any": literal > 0,
                "more_literals": math.log1p(literals - literal),
                "sign": sign,
                "sign_any": sign > 0,
                "more_signs": math.log1p(signs - sign),
                "hinted": subject.hinted,
                "sk_ban": s[group], "sk_title": s[TITLE], "sk_story": s[STORY], "sk_ex": s[EXAMPLES],
                "sk_instead": max(0, s[INSTEAD] - s[group]), "sk_fine": max(0, s[FINE] - max(s[EXAMPLES], s[group])),
                "gist_ban": gist[group], "gist_title": gist[TITLE], "gist_story": gist[STORY], "gist_ex": gist[EXAMPLES],
                "gist_instead": max(0, gist[INSTEAD] - gist[group]), "gist_fine": max(0, gist[FINE] - max(gist[EXAMPLES], gist[group])),
                "line_ban": l[group], "line_title": l[TITLE], "line_story": l[STORY], "line_ex": l[EXAMPLES],
                "near_ban": n[group], "near_title": n[TITLE], "near_story": n[STORY], "near_ex": n[EXAMPLES],
                "near_instead": max(0, n[INSTEAD] - n[group]), "near_fine": max(0, n[FINE] - max(n[EXAMPLES], n[group])),
                "exact_ban": x[group], "exact_ex": x[EXAMPLES],
                "whole_ban": whole[group], "whole_title": whole[TITLE], "whole_story": whole[STORY], "whole_ex": whole[EXAMPLES],
                "whole_instead": whole[INSTEAD], "whole_fine": whole[FINE],
                "was_there": max(before[: count + 1]),
                "kept": n[group] - float(fresh[index, group]),
                "sk_generic": float(np.sort(space.unrelated[0].read(passage.sketches[index]))[-5:].mean()),
                **structure.describe(ban, passage, index, own),
            }
            yield Candidate(subject, ban, passage, index, features)


def deepen(candidate: Candidate, space: Space) -> None:
    """Add the features that need the whole model, which takes a millisecond or more for each line."""
    subject, passage = candidate.subject, candidate.passage
    group = next(at for at, ban in enumerate(subject.bans) if ban is candidate.ban)
    count = len(subject.bans)
    TITLE, STORY, EXAMPLES, INSTEAD, FINE = range(count, count + 5)
    for name, text in (("m", passage.line(candidate.segment)), ("ctx", passage.surroundings(candidate.segment)), ("all", passage.text[:400])):
        vector = space.embed(text)
        z = subject.best_per_group(subject.gauge.read(vector)).tolist()
        candidate.features |= {
            f"{name}_ban": z[group], f"{name}_title": z[TITLE], f"{name}_story": z[STORY], f"{name}_ex": z[EXAMPLES],
            f"{name}_instead": max(0, z[INSTEAD] - z[group]), f"{name}_fine": max(0, z[FINE] - max(z[EXAMPLES], z[group])),
            f"{name}_generic": float(np.sort(space.unrelated[1].read(vector))[-5:].mean()),
        }


def name_strength(name: str, space: Space) -> float:
    """How unlikely a name is to turn up by chance, from 0 to 1."""
    marks = sum(not (char.isalnum() or char.isspace()) for char in name)
    return math.tanh(sum(max(0.1, space.word(word)[0]) for word in split_words(name)) + 0.1 * marks)


def _word_likeness(subject: Subject, vectors: Vectors, passage: Passage) -> Vectors:
    """From 0 to 1, a row for each word of the passage and a column for each term of the decision."""
    related = (passage.vectors @ vectors.T - _UNRELATED_WORDS) / (1 - _UNRELATED_WORDS)
    spelt = process.cdist(passage.stems, subject.stems, scorer=fuzz.ratio, score_cutoff=_SAME_SPELLING)
    return np.maximum(related, spelt / 100)
