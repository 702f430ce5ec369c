"""`guard deny`."""

from typing import Annotated

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json
from guard.cli.terminal import print_json, say


def deny(
    ctx: typer.Context,
    record_id: Annotated[int, typer.Argument(metavar="ID", help="The call's id, from `guard approvals`.")],
    as_json: Json = False,
) -> None:
    """Turn down a request, or take back an approval."""
    record = open_for_ledger(ctx).deny(record_id)
    if as_json:
        print_json({"denied": record.to_dict()})
    else:
        say(f"Call {record.id} ({record.tool}) is denied.")
