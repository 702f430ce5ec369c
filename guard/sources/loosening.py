"""Whether a write to a decision file only adds to it. The file is loaded as it would be, and compared."""

from dataclasses import replace
from functools import lru_cache

from guard.core.decision import Decision, Hints
from guard.core.errors import ConfigError
from guard.sources import layout
from guard.sources.layout import Role
from guard.sources.rulebook import Rulebook, load_rulebook
from guard.sources.snapshot import Snapshot
from guard.sources.text import decode


class Edits:
    def __init__(self, snapshot: Snapshot, rulebook: Rulebook) -> None:
        self._snapshot = snapshot
        self._rulebook = rulebook
        self.files = rulebook.files
        self.role = lru_cache(maxsize=4096)(self._role)

    def loosens(self, name: str, content: str | None, *, appends: bool) -> str | None:
        """How writing this to the root-relative file would loosen the guard, in words that follow "it"."""
        role = self.role(name)
        if role is None:
            return None
        if role in (Role.CONFIG, Role.RULES):
            return f"would change the guard's {role.value}"
        if content is None:
            return f"would put text that cannot be seen in {name}" if name in self._snapshot.files else None
        try:
            present = decode(self._snapshot.files.get(name, b""), name) if appends else ""
            files = {**self._snapshot.files, name: (present + content).encode("utf-8", "replace")}
            after = load_rulebook(replace(self._snapshot, files=files))
        except ConfigError as error:
            return f"would leave a file that does not load: {error}"
        later = {decision.id: decision for decision in (*after.decisions, *after.pack_rules)}
        earlier = (*self._rulebook.decisions, *self._rulebook.pack_rules)
        return next(filter(None, (_loss(decision, later.get(decision.id)) for decision in earlier)), None)

    def _role(self, name: str) -> Role | None:
        if any(layout.covers(source, name) for source in self._rulebook.config.sources):
            return layout.listed_role(name)
        role = layout.usual_role(name)
        return None if role is Role.STRAY else role


def _loss(before: Decision, after: Decision | None) -> str | None:
    if after is None:
        return f'would remove the decision "{before.title}"'
    if after.status is not before.status:
        return f'would make the decision "{before.title}" {after.status}'
    if before.hints != Hints() and after.hints != before.hints:
        return f'would change the hints of "{before.title}"'
    if replace(after, hints=before.hints).digest() != before.digest():
        return f'would rewrite the decision "{before.title}"'
    return None
