"""`guard signal`."""

from typing import Annotated

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json, as_typed
from guard.cli.views.holds import show_ended


def signal(
    ctx: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The event, as in `--until event:NAME`.")],
    as_json: Json = False,
) -> None:
    """Report an event, which ends the holds that wait for it."""
    guard = open_for_ledger(ctx)
    ended = guard.signal(as_typed(name))
    others = ", ".join(sorted({hold.until_event for hold in guard.holds() if hold.until_event}))
    show_ended(ended, as_json, "No hold waits for that event." + f" Some wait for: {others}." * bool(others))
