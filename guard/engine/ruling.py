"""From one attempt's findings to its verdict. `check` and `preview` both come through here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from guard.core.attempt import Attempt
from guard.core.decision import Status
from guard.core.outcome import Outcome, strongest
from guard.core.verdict import Finding, Verdict
from guard.engine import faults, messages
from guard.engine.audit import Entry
from guard.engine.pauses import NOISY_AFTER, Pauses
from guard.ledger.redaction import Redactor
from guard.ledger.store import Tables


@dataclass(slots=True)
class Ruling:
    attempt: Attempt
    findings: list[Finding] = field(default_factory=list)
    shadow: bool = False
    retry_delay: timedelta = timedelta(seconds=1)
    stale: str = ""
    """Why the decisions in force are not those in the files, if they are not."""

    def preview(self) -> Verdict:
        """The verdict that a first check would give."""
        return self._verdict(self._ranked(self.findings), None, None)[0]

    def record(self, tables: Tables, entry: Entry) -> Verdict:
        """Decide in the light of the session so far, and write down the verdict and what follows from it."""
        call, record_id = self.attempt.call, tables.records.next_id()
        pauses = Pauses(tables.sessions, self.attempt, self.retry_delay)
        findings = self._ranked(self.findings, entry.redactor)
        if not self.shadow:
            findings = _by_strength([pauses.lift(finding) for finding in findings])
        verdict, shown = self._verdict(findings, tables, record_id)
        noisy = pauses.confirm(record_id) if verdict.proceed else []
        verdict = replace(verdict, notices=(*verdict.notices, *map(_noisy_notice, noisy))) if noisy else verdict
        entry.write(tables, verdict, self.attempt.now)
        if verdict.outcome is Outcome.PAUSE:
            pauses.open(findings, {finding.decision_id for finding in shown})
        for finding in shown:
            tables.sessions.remind(call, finding.decision_id)
        for finding in noisy:
            body = {"decision_id": finding.decision_id, "message": _noisy_notice(finding)}
            tables.records.append(self.attempt.now, "noisy_decision", body, session=call.session)
        return verdict

    def _ranked(self, findings: Sequence[Finding], redactor: Redactor | None = None) -> list[Finding]:
        """The strongest finding for each decision and action, strongest first, with no secret in its evidence."""
        best: dict[tuple[str, int], Finding] = {}
        for finding in _by_strength(findings):
            if finding.decision.status_at(self.attempt.now) is Status.ACTIVE:
                best.setdefault((finding.decision_id, id(finding.action)), finding)
        if best and redactor is None:
            redactor = Redactor()
            redactor.arguments(self.attempt.call.args)
        return [replace(each, evidence=redactor.text(each.evidence, 600)) for each in best.values() if redactor]

    def _verdict(
        self, findings: Sequence[Finding], tables: Tables | None, record_id: int | None
    ) -> tuple[Verdict, list[Finding]]:
        """The verdict, and the findings that its message shows."""
        enforced = [] if self.shadow else [finding for finding in findings if not finding.shadow]
        outcome = strongest(finding.outcome for finding in enforced)
        unshadowed = strongest(finding.outcome for finding in findings)
        if outcome is Outcome.FLAG:
            shown = messages.headline([each for each in enforced if self._needs_reminder(each, tables)])
        else:
            shown = messages.headline([finding for finding in enforced if not finding.outcome.proceeds])
        verdict = Verdict(
            outcome=outcome,
            message=messages.compose(shown, self.stale),
            findings=tuple(findings),
            actions=tuple(self.attempt.actions),
            id=record_id,
            shadowed=unshadowed if unshadowed is not outcome else None,
            notices=tuple(self.attempt.notices),
        )
        return verdict, shown

    def _needs_reminder(self, finding: Finding, tables: Tables | None) -> bool:
        if finding.outcome is not Outcome.FLAG:
            return False
        if tables is None or faults.is_fault(finding):
            return True
        return not tables.sessions.was_reminded(self.attempt.call, finding.decision_id)


def _by_strength(findings: Sequence[Finding]) -> list[Finding]:
    """Within one outcome: a decision before a fault, certain evidence before a resemblance, then by score."""
    return sorted(
        findings,
        key=lambda each: (-each.outcome.rank, faults.is_fault(each), -(2 if each.score is None else each.score)),
    )


def _noisy_notice(finding: Finding) -> str:
    return (
        f'"{finding.title}" ({finding.source}) is noisy: {NOISY_AFTER} of its pauses were confirmed in one session, '
        "so its further file matches there only flag. Make it more specific, or give it `fine` hints"
    )
