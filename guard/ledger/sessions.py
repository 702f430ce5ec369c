"""What each agent has been told in its present context: pauses, its confirmations of them, and reminders."""

from dataclasses import dataclass
from datetime import datetime

from guard.core.call import Call
from guard.ledger.database import Sql, from_micros, to_micros

_OF_AGENT = "session = ? AND agent = ? AND decision_id = ?"


@dataclass(frozen=True, slots=True)
class Pause:
    """One refusal that a retry may confirm."""

    text: str
    at: datetime
    turn: str | None
    call_id: str | None


class Sessions:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def pause(self, call: Call, decision_id: str, target: str, text: str, at: datetime) -> None:
        row = (call.session, call.agent, decision_id, target, call.tool, text, to_micros(at), call.turn, call.call_id)
        self._sql("INSERT INTO guard_pauses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)

    def pauses(self, call: Call, decision_id: str, target: str, since: datetime) -> list[Pause]:
        """The open pauses of this agent on this target, by this call's tool."""
        rows = self._sql(
            f"SELECT text, at, turn, call_id FROM guard_pauses WHERE {_OF_AGENT}"
            " AND target = ? AND tool = ? AND at >= ?",
            *(call.session, call.agent, decision_id, target, call.tool, to_micros(since)),
        )
        return [Pause(text, from_micros(at), turn, call_id) for text, at, turn, call_id in rows]

    def close_pauses(self, call: Call, decision_id: str, target: str, text: str) -> None:
        key = (call.session, call.agent, decision_id, target, text)
        self._sql(f"DELETE FROM guard_pauses WHERE {_OF_AGENT} AND target = ? AND text = ?", *key)

    def confirm(self, call: Call, decision_id: str, target: str, record_id: int) -> None:
        row = (call.session, call.agent, decision_id, target, record_id)
        self._sql("INSERT INTO guard_confirmations VALUES (?, ?, ?, ?, ?)", *row)

    def is_confirmed(self, call: Call, decision_id: str, target: str) -> bool:
        key = (call.session, call.agent, decision_id, target)
        return bool(self._sql(f"SELECT 1 FROM guard_confirmations WHERE {_OF_AGENT} AND target = ? LIMIT 1", *key))

    def confirmations(self, session: str, decision_id: str) -> int:
        """How many calls in the session have confirmed a pause of this decision."""
        statement = "SELECT COUNT(DISTINCT record_id) FROM guard_confirmations WHERE session = ? AND decision_id = ?"
        return int(self._sql(statement, session, decision_id)[0][0])

    def remind(self, call: Call, decision_id: str) -> None:
        row = (call.session, call.agent, decision_id)
        self._sql("INSERT INTO guard_reminders VALUES (?, ?, ?) ON CONFLICT DO NOTHING", *row)

    def was_reminded(self, call: Call, decision_id: str) -> bool:
        return bool(
            self._sql(f"SELECT 1 FROM guard_reminders WHERE {_OF_AGENT}", call.session, call.agent, decision_id)
        )

    def forget(self, session: str) -> None:
        for table in ("guard_pauses", "guard_confirmations", "guard_reminders"):
            self._sql(f"DELETE FROM {table} WHERE session = ?", session)
