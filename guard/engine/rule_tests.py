"""Runs the `tests` that rules carry."""

from dataclasses import dataclass
from typing import Any

from guard.core.call import Call
from guard.core.decision import Decision, RuleTest, Status
from guard.core.outcome import Outcome, strongest
from guard.engine.engine import Engine
from guard.engine.faults import is_fault


@dataclass(frozen=True, slots=True)
class Result:
    decision: Decision
    test: RuleTest
    outcome: Outcome
    """What the test's own rule gave the call."""
    problem: str
    """Empty for a test that passed."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "decision_id": self.decision.id,
            "source": self.test.source,
            "tool": self.test.tool,
            "expect": [outcome.value for outcome in self.test.expect],
            "outcome": self.outcome.value,
            "passed": not self.problem,
            "problem": self.problem,
        }


@dataclass(frozen=True, slots=True)
class Report:
    results: tuple[Result, ...]
    skipped: int
    """How many tests belong to rules that are not in force."""

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.problem]

    def to_dict(self) -> dict[str, Any]:
        return {
            "passed": len(self.results) - len(self.failures),
            "failed": len(self.failures),
            "skipped": self.skipped,
            "tests": [result.to_dict() for result in self.results],
        }


def run_rule_tests(engine: Engine, *, packs: bool = False) -> Report:
    """Preview each test's call. Give an engine with an empty ledger, so that past calls change no result."""
    rulebook, now = engine.policy().rulebook, engine.now()
    decisions = rulebook.decisions + rulebook.pack_rules * packs
    active = [decision for decision in decisions if decision.status_at(now) is Status.ACTIVE]
    results = tuple(_run(engine, decision, test) for decision in active for test in decision.tests)
    return Report(results, skipped=sum(len(decision.tests) for decision in decisions) - len(results))


def _run(engine: Engine, decision: Decision, test: RuleTest) -> Result:
    """Findings are judged rather than the verdict, since they are the same in shadow mode."""
    findings = engine.preview(Call(test.tool, test.args, session="test"), judge=False).findings
    own = [finding for finding in findings if finding.decision_id == decision.id]
    outcome = strongest(finding.outcome for finding in own)
    expected = f"expected {' or '.join(test.expect)}"
    problem = ""
    if fault := next(filter(is_fault, findings), None):
        problem = f"{expected}, but {fault.title}: {fault.evidence}"
    elif own and outcome not in test.expect:
        problem = f"{expected}, got {outcome} (matched: {own[0].evidence})"
    elif not own and findings and not {Outcome.ALLOW, findings[0].outcome} <= set(test.expect):
        other = findings[0]
        problem = f"{expected}; this rule did not match, but {other.decision_id} ({other.source}) gave {other.outcome}"
    elif outcome not in test.expect:
        problem = f"{expected}, got allow (nothing matched)"
    return Result(decision, test, outcome, problem)
