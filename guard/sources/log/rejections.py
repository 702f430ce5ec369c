"""Wording that plainly rejects something."""

import re

VERDICT = re.compile(
    r"\W*(?:permanently\s+)?(?:rejected|removed|deleted|banned|forbidden|prohibited|dropped|declined|abandoned|killed"
    r"|stopped|discontinued|never|no\W*$|do not|don't|won't|wontfix|not (?:doing|allowed|offered)|out of scope"
    r"|ruled out)\b",
    re.I,
)
_SENTENCE = re.compile(
    r"(?:(?:we|i|agents?|you)\s+)?(?:(?:will|shall|must|should)\s+(?:not|never)|won['’]t|do\s+not|don['’]t|never"
    r"|are\s+not\s+going\s+to|decided\s+(?:not\s+to|against))"
    r"\s+(?!(?:need|know|have|think|expect|care|yet|be|forget)\b)\S"
    r"|no\s+(?!(?:changes?|need|one|longer|further|action|decision)\b)"
    r"(?!.*\b(?:is|are|was|were|has|have|needed|required)\b)\S",
    re.I,
)


def rejecting(text: str) -> list[str]:
    """The sentences of the text that open with a refusal, such as "We will not" or "No"."""
    return [sentence for sentence in re.split(r"(?<=[.!;])\s+", text) if _SENTENCE.match(sentence)]
