"""`guard approvals`."""

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json
from guard.cli.terminal import print_json, say
from guard.cli.views.requests import show_request


def approvals(ctx: typer.Context, as_json: Json = False) -> None:
    """List the calls that wait for a person."""
    pending = open_for_ledger(ctx).approvals()
    if as_json:
        print_json([record.to_dict() for record in pending])
        return
    for record in pending:
        show_request(record)
        say()
    say("Answer with `guard approve ID` or `guard deny ID`." if pending else "No call waits for approval.")
