"""`guard approve`."""

from typing import Annotated

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json
from guard.cli.terminal import print_json, say
from guard.cli.views.requests import show_request


def approve(
    ctx: typer.Context,
    record_id: Annotated[int, typer.Argument(metavar="ID", help="The refused call's id, from its message or the log.")],
    until: Annotated[str, typer.Option(metavar="WHEN", help="How long it waits for the call. By default, 24h.")] = "",
    as_json: Json = False,
) -> None:
    """Let a refused call through, once."""
    record = open_for_ledger(ctx).approve(record_id, until)
    if as_json:
        print_json({"approved": record.to_dict()})
    else:
        show_request(record)
        say(("Approved.", "bold green"), f" The same call will now run once; `guard deny {record.id}` takes that back.")
