"""Answers to decisions that were captured from a transcript."""

from starlette.responses import Response

from guard.core.hold import Hold
from guard.web.visit import Visit


def accept(visit: Visit) -> Response:
    made = visit.guard.accept_proposal(visit.number("id"), text=visit.get("text"))
    if isinstance(made, Hold):
        return visit.done(f"Placed a hold on {made.target} until {made.end}.")
    return visit.done(f"Added the decision to `{made.source}`.")


def dismiss(visit: Visit) -> Response:
    visit.guard.dismiss_proposal(visit.number("id"))
    return visit.done("Dismissed the proposal.")
