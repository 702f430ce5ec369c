"""`guard holds`."""

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json
from guard.cli.terminal import print_json, say
from guard.cli.views.holds import show_hold


def holds(ctx: typer.Context, as_json: Json = False) -> None:
    """List what is on hold, what it waits for, and since when."""
    guard = open_for_ledger(ctx)
    waiting = guard.holds()
    if as_json:
        print_json([hold.to_dict() for hold in waiting])
        return
    for number, hold in enumerate(waiting):
        if number:
            say()
        show_hold(hold, guard.engine.now())
    if not waiting:
        say("Nothing is on hold.")
