"""Grades a summary against everything that it should have kept."""

from dataclasses import asdict, dataclass

from guard.continuity import lines
from guard.continuity.proposals.undone import propose_undone
from guard.continuity.survival import Grade, grade
from guard.core.decision import Decision, Status
from guard.engine.engine import Engine


@dataclass(frozen=True, slots=True)
class Graded:
    id: str
    """A decision's id, `hold:N` or `proposal:N`."""
    grade: Grade
    restore: str
    """The line that would put it back in a context."""

    def to_dict(self) -> dict[str, str]:
        return asdict(self)


def check_summary(engine: Engine, summary: str) -> list[Graded]:
    policy, now = engine.policy(), engine.now()
    propose_undone(engine.ledger())
    with engine.ledger().read() as tables:
        holds, proposals = tables.holds.open(now), tables.proposals.open()
    decisions = [each for each in policy.rulebook.decisions if each.status_at(now) is Status.ACTIVE]
    standing = [
        *(
            (f"hold:{each.id}", f"Hold off on {each.target} until {each.end}. {each.reason}", lines.of_hold(each))
            for each in holds
        ),
        *((each.id, _gist(each), lines.of_decision(each)) for each in decisions),
        *((f"proposal:{each.id}", each.text, lines.of_proposal(each)) for each in proposals),
    ]
    return [Graded(name, grade(text, summary, policy.embedder), line) for name, text, line in standing]


def _gist(decision: Decision) -> str:
    """As somebody would say it. A summary need not repeat every prohibition."""
    ban = next((each.text for each in decision.prohibitions if each.text), "")
    said = decision.summary or (f"Not allowed: {ban}" if ban else "")
    return " ".join(f"{part.rstrip('.')}." for part in (decision.title, said, decision.reason) if part)
