"""Decisions looked up by id or title, as people write them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from guard.core.decision import Decision
from guard.sources.names import file_of, nearest, slug

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_RECORD_ID = re.compile(r"(?:.*-)?adr-?0{0,9}(\d{1,12})\b|0{0,9}(\d{1,12})-")


class Catalog:
    def __init__(self, decisions: Iterable[Decision]) -> None:
        self._by_id = {decision.id: decision for decision in decisions}
        self._by_slug: dict[str, list[Decision]] = defaultdict(list)
        for decision in self._by_id.values():
            for name in {slug(decision.id), slug(decision.title)}:
                self._by_slug[name].append(decision)
            if (number := _RECORD_ID.match(decision.id)) and decision.id in slug(file_of(decision)):
                self._by_slug[f"adr-{number[1] or number[2]}"].append(decision)

    def find(self, name: str, eligible: Callable[[Decision], bool] = lambda _: True) -> list[Decision]:
        """The one decision with this id, or else all that have this title. A date in the name narrows them."""
        exact = self._by_id.get(name)
        if exact and exact.title != name and eligible(exact):
            return [exact]
        undated = _DATE.sub(" ", name)
        for spelling in (name, undated, undated.strip(" :").partition(":")[0], _as_record(name)):
            if found := [decision for decision in self._by_slug.get(slug(spelling), ()) if eligible(decision)]:
                # `C++` and `C#` share a slug, and must not stand for each other.
                found = [each for each in found if each.title.casefold() == spelling.casefold()] or found
                return [each for each in found if each.date and each.date.date().isoformat() in name] or found
        return []

    def unknown(self, name: str) -> str:
        """The problem and the mend for a name that finds nothing."""
        guess = nearest(name, (each for decision in self._by_id.values() for each in (decision.id, decision.title)))
        mend = f"did you mean `{guess}`?" if guess else "`guard rules` lists them"
        return f"no decision has the id or title `{name}`; {mend}"


def _as_record(name: str) -> str:
    """`ADR 007` as `adr-7`, under which a record is found by the number in its file's name."""
    return re.sub(r"(?i)^adr\W*0*(\d+)\b.*", r"adr-\1", name)
