"""`guard received`."""

from typing import Annotated

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json, as_typed
from guard.cli.views.holds import show_ended
from guard.core.errors import InputError


def received(
    ctx: typer.Context,
    sender: Annotated[str, typer.Argument(metavar="[SENDER]", help="The address or handle that wrote.")] = "",
    thread: Annotated[str, typer.Option(metavar="ID", help="The thread that they wrote in.")] = "",
    at: Annotated[str, typer.Option(metavar="TIME", help="When they wrote, if not just now.")] = "",
    subject: Annotated[str, typer.Option(metavar="TEXT", help="The subject, which may show an auto-reply.")] = "",
    automatic: Annotated[bool, typer.Option("--automatic", help="It is an auto-reply, and ends nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Report a reply, which ends the holds that wait for it."""
    from guard.actions.replies import read_moment

    written = read_moment(at) if at else None
    if at and written is None:
        raise InputError(f"--at is `{at}`: give a time such as 2027-03-31T17:00+01:00, or a mail's Date header")
    ended = open_for_ledger(ctx).received(
        as_typed(sender), as_typed(thread), at=written, automatic=automatic, headers={"Subject": as_typed(subject)}
    )
    show_ended(ended, as_json, "The reply is noted. It ended no hold.")
