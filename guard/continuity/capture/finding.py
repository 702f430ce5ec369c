"""From turns to proposals."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from guard.continuity.capture.particulars import end_in, kind_of, path_in, recipient_in, thread_in
from guard.continuity.capture.probe import Probe, shipped_probe
from guard.continuity.capture.sentences import Sentence, sentences
from guard.continuity.transcripts import Turn
from guard.core.proposal import Proposal, Speaker
from guard.matching.embedding import Embedder

Scorer = Callable[[str], float]

_MARKER = re.compile(
    r"\W{0,3}(?:(?i:(?:I |we )?decided (?:not to|against)|decision not to|negative decision|deliberately not doing):"
    r"|DECIDED (?:NOT TO|AGAINST)\b|(?:WILL NOT|WON'T DO|NOT DOING):)\W*(?![<.…])(?!(?i:none|nothing|n/a)\W*$)\w"
)
_NO = re.compile(
    r"\W*(?:(?:hm+|oh|ugh|please|actually|god)\W+)?(?:no(?:pe|pe+|o+)?|nah|no thanks|no thank you|no way|not (?:now|yet"
    r"|today|this time)|(?:absolutely|definitely|certainly|better|rather|let'?s|I'?d rather) not|do not|don['’]?t"
    r"|leave it|skip (?:it|that)|hold off)\s*(?:[,.!;:–—-]|$)",
    re.IGNORECASE,
)
_OFFER = re.compile(
    r"\b(?:(?:shall|should|can|may) (?:I|we)|(?:want|like) me to|ok(?:ay)? (?:to|if)|how about|go ahead|I (?:can|could"
    r"|suggest|propose|recommend|plan to)|we could|I(?:['’]ll| will|['’]m going to| am going to))\b",
    re.IGNORECASE,
)
_REFERS_BACK = re.compile(
    r"\b(?:it|that|this|those|these|them|they|she|he|her|him|his|hers|theirs|one)\b", re.IGNORECASE
)
_DECISION = 0.5
_NEAR = 2
"""Restraint that is voiced again within this many sentences is the same decision."""
_REMEMBERED = 4096


def find_proposals(turns: Iterable[Turn], embedder: Embedder | None, probe: Probe | None = None) -> Iterator[Proposal]:
    """The negative decisions in these turns, in order. Without an embedder, words and cues alone decide."""
    scoring = probe or shipped_probe()
    score = lru_cache(_REMEMBERED)(lambda sentence: scoring.score(sentence, embedder))
    offer, user_decided = "", False
    for turn in turns:
        said = list(sentences(turn.text))
        by_user = turn.speaker is Speaker.USER
        found = list(_in_turn(turn, said, score, offer if by_user else "", acknowledges=user_decided and not by_user))
        yield from found
        offer = "" if by_user else _offer_in(said)
        user_decided = by_user and bool(found)


def _offer_in(said: Sequence[Sentence]) -> str:
    """What the agent last offered to do, unless it went on to ask something else."""
    for sentence in reversed(said[-3:]):
        if _OFFER.search(sentence.text):
            return sentence.text
        if sentence.text.endswith("?"):
            break
    return ""


def _in_turn(
    turn: Turn, said: Sequence[Sentence], score: Scorer, offer: str, *, acknowledges: bool
) -> Iterator[Proposal]:
    scores = [1.0 if _MARKER.match(each.text) else _score(each.text, score) for each in said]
    refuses = bool(offer and said and _NO.match(said[0].text))
    if refuses:
        scores[0] = max(scores[0], 0.75)
    for group in _groups(said, scores):
        first = said[group[0]]
        explicit = bool(_MARKER.match(first.text))
        if acknowledges and group[0] <= 1 and not explicit:
            continue
        quote = " ".join(each.text for each in said[group[0] : group[-1] + 1])
        if explicit:
            context = ""
        elif refuses and group[0] == 0:
            context = offer
        else:
            context = _referent(said, group[0], offer)
        yield _proposal(turn, first, quote, context, max(scores[index] for index in group), explicit=explicit)


def _score(sentence: str, score: Scorer) -> float:
    return 0.0 if sentence.endswith("?") or " " not in sentence else score(sentence)


def _groups(said: Sequence[Sentence], scores: Sequence[float]) -> Iterator[list[int]]:
    """The indexes of the sentences that voice each decision."""
    group: list[int] = []
    for index, sentence in enumerate(said):
        if scores[index] < _DECISION:
            continue
        if group and not (index - group[0] <= _NEAR and _goes_on(said[group[-1]], sentence)):
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def _goes_on(before: Sentence, sentence: Sentence) -> bool:
    if before.passage != sentence.passage or _MARKER.match(sentence.text) or _MARKER.match(before.text):
        return False
    targets = [recipient_in(each.text) or thread_in(each.text) or path_in(each.text) for each in (before, sentence)]
    return not all(targets) or targets[0] == targets[1]


def _referent(said: Sequence[Sentence], index: int, offer: str) -> str:
    """The sentence that an "it" or a "her" points to."""
    sentence = said[index]
    if not _REFERS_BACK.search(sentence.text):
        return ""
    if index == 0:
        return offer
    return said[index - 1].text if said[index - 1].passage == sentence.passage else ""


def _proposal(turn: Turn, first: Sentence, quote: str, context: str, score: float, *, explicit: bool) -> Proposal:
    targets = [find(quote) for find in (recipient_in, thread_in, path_in)]
    if not any(targets):
        targets = [find(context) for find in (recipient_in, thread_in, path_in)]
    recipient, thread, path = targets
    until = end_in(quote)
    return Proposal(
        text=f"{quote} (About: {context})" if context else quote,
        kind=kind_of(quote, by_user=turn.speaker is Speaker.USER),
        quote=quote,
        place=turn.place_of(first.line),
        speaker=turn.speaker,
        score=round(score, 3),
        explicit=explicit,
        recipient=recipient,
        thread=thread,
        path=path,
        until=until,
    )
