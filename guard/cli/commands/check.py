"""`guard check`."""

from typing import Annotated

import typer

from guard.cli.opening import open_guard
from guard.cli.options import Json, as_typed
from guard.cli.terminal import print_json

_SESSION = "cli"
"""The same for every run, so that running a paused call again confirms it."""


def check(
    ctx: typer.Context,
    tool: Annotated[str | None, typer.Argument(metavar="TOOL", help="The tool's name.")] = None,
    args: Annotated[str, typer.Argument(metavar="ARGS_JSON", help="Its arguments.", show_default=False)] = "{}",
    preview: Annotated[bool, typer.Option("--preview", help="Record nothing.")] = False,
    session: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"The session. By default the call's own, else `{_SESSION}`.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Give the verdict on one tool call.

    With no TOOL, reads {"tool": ..., "args": {...}} on standard input.
    Exits with 0 if the call may proceed, 1 if it is refused, and 2 on an error.
    """
    from guard.cli import calls
    from guard.cli.views.verdicts import show_verdict

    call = calls.from_standard_input() if tool is None else calls.from_arguments(as_typed(tool), as_typed(args))
    session = as_typed(session or call.session or _SESSION)
    guard = open_guard(ctx)
    if preview:
        verdict = guard.preview(call.tool, call.args, session, cwd=call.cwd)
    else:
        verdict = guard.check(
            call.tool, call.args, session, call.call_id, agent=call.agent, turn=call.turn, cwd=call.cwd
        )
    if as_json:
        print_json(verdict.to_dict())
    else:
        show_verdict(verdict)
    raise typer.Exit(0 if verdict.proceed else 1)
