"""Looks for crashes: samples with pieces cut out, put in, or changed for another type."""

from collections.abc import Iterator
from functools import reduce

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from fuzz.bounds import cpu_limit
from fuzz.targets import Target

_HANG_SECONDS = 10
_FRAGMENTS = st.sampled_from(
    [
        *"\0\t\n\r \"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\x85\xa0\u2028\ufeff\ud800²٣İß😀",
        *"``` <!-- --> --- ** ## $( ${ << ../ &a *a !!set \\x \\u \\ud800 \\777 %s {1..3} -- -1 1e999 nan null".split(),
        *["0000-00-00", "9999-12-31", "0001-01-01T00:00+23:59", "http://[", "9" * 30, "9" * 5000, "a" * 300],
    ]
)
_EDITS = st.lists(
    st.tuples(st.integers(0, 9999), st.sampled_from([0, 0, 0, 1, 2, 5, 20, 9999]), st.just("") | _FRAGMENTS),
    min_size=1,
    max_size=5,
)
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | _FRAGMENTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["id", "name", "text", "type"]), inner),
    max_leaves=3,
)

Steps = tuple[str | int, ...]


def parts_of(value: object, steps: Steps = ()) -> Iterator[tuple[Steps, object]]:
    """The value and everything within it, each with the way to it."""
    yield steps, value
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from parts_of(child, (*steps, key))


def replaced(value, steps: Steps, new: object) -> object:
    if not steps:
        return new
    copy = value.copy()
    copy[steps[0]] = replaced(value[steps[0]], steps[1:], new)
    return copy


def _edited(text: str, edit: tuple[int, int, str]) -> str:
    place, cut, fragment = edit
    start = place % (len(text) + 1)
    return text[:start] + fragment + text[start + cut :]


@st.composite
def _damaged(draw, samples):
    value = draw(st.sampled_from(samples))
    if isinstance(value, str):
        return reduce(_edited, draw(_EDITS), value)
    for _ in range(draw(st.integers(1, 2))):
        steps, part = draw(st.sampled_from(list(parts_of(value))[::-1]))
        as_text = isinstance(part, str) and draw(st.booleans())
        value = replaced(value, steps, reduce(_edited, draw(_EDITS), part) if as_text else draw(_JSON))
    return value


def damage(target: Target, round_seed: int, examples: int) -> None:
    """Raises what the reader raised, with the input in a note."""

    @seed(round_seed)
    @settings(
        max_examples=examples,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(_damaged(target.samples))
    def survives(value):
        with cpu_limit(_HANG_SECONDS):
            target.read(value)

    survives()
