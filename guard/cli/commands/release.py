"""`guard release`."""

from typing import Annotated

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json
from guard.cli.views.holds import show_ended


def release(
    ctx: typer.Context,
    hold_id: Annotated[int, typer.Argument(metavar="ID", help="The hold's id, from `guard holds`.")],
    as_json: Json = False,
) -> None:
    """End a hold now, whatever it waits for."""
    show_ended([open_for_ledger(ctx).release(hold_id)], as_json)
