"""Looks for time that grows faster than the input: samples with one long run put in."""

import random
import re
import time

from fuzz.bounds import Hang, cpu_limit
from fuzz.damage import parts_of, replaced
from fuzz.targets import Target

_UNITS = [
    *"aA0 \t\n\r\"'`\\/.,:;-_*#@<>()[]{}|&$=+",
    *"a@ a. a/ a- +a $( <a <!-- [a]( a,".split(),
    "a ",
    "a\n",
    "- a\n",
]
_STEP = 4
_ALLOWED_GROWTH = 10
"""For a run `_STEP` times as long. Linear time gives 4, and quadratic 16."""
_NOISE_SECONDS = 0.1
_SHORTEST = 4_000


def stretch(target: Target, chance: random.Random, longest: int) -> None:
    """Raises `Hang`, with the input in a note, if a longer run takes far more than its share of time."""
    sample = chance.choice(target.samples)
    steps, text = chance.choice([(steps, part) for steps, part in parts_of(sample) if isinstance(part, str)])
    at = chance.choice([0, len(text), *(edge.start() for edge in re.finditer(r"\b|\W", text))])
    unit = chance.choice([chance.choice(_UNITS), chance.choice(_UNITS), text[at : at + chance.randint(2, 40)] or " "])
    size, limit = _SHORTEST, 5.0
    while size <= longest:
        value = replaced(sample, steps, text[:at] + unit * (size // len(unit)) + text[at:])
        try:
            limit = _NOISE_SECONDS + _ALLOWED_GROWTH * _seconds(target, value, limit)
        except (Hang, Exception) as error:
            error.add_note(f"{size} characters of {unit!r} after {text[:at][-60:]!r} at {steps}")
            raise
        size *= _STEP


def _seconds(target: Target, value: object, limit: float) -> float:
    """Tried twice, since an import or a garbage collection may fall into one try."""
    try:
        return _timed(target, value, limit)
    except Hang:
        return _timed(target, value, limit)


def _timed(target: Target, value: object, limit: float) -> float:
    start = time.process_time()
    with cpu_limit(limit):
        target.read(value)
    return time.process_time() - start
