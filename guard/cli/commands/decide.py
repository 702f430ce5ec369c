"""`guard decide`."""

from typing import Annotated

import typer

from guard.cli import notices
from guard.cli.opening import open_as_written
from guard.cli.options import Json, as_typed
from guard.cli.terminal import print_json, say


def decide(
    ctx: typer.Context,
    title: Annotated[str, typer.Argument(metavar="TITLE", help="The decision in a few words.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. The agent reads it when refused.")] = "",
    forbid: Annotated[
        list[str] | None,
        typer.Option("--forbid", "--forbidden", metavar="TEXT", help="One ban; repeat for more. By default, TITLE."),
    ] = None,
    instead: Annotated[str, typer.Option(metavar="TEXT", help="What to do instead.")] = "",
    summary: Annotated[str, typer.Option(metavar="TEXT", help="What was decided.")] = "",
    supersedes: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="The id or title of a decision to retire; repeatable.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="WHEN", help="When it ends: a date, or a duration such as 30d.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Add a decision to the log, and show how it was read."""
    from guard.cli.views.decisions import describe, show_decision

    with notices.held() as held:
        guard = open_as_written(ctx, download=False)
        held.clear()  # they are about the files as they were before this entry
        decision = guard.decide(
            as_typed(title),
            as_typed(reason),
            [as_typed(sentence) for sentence in forbid or ()],
            as_typed(instead),
            summary=as_typed(summary),
            supersedes=[as_typed(name) for name in supersedes or ()],
            until=until,
        )
        held += guard.notices
        described = describe(decision, guard.engine.now())
        if as_json:
            print_json(described)
        else:
            say(f"Recorded in {guard.root / guard.engine.policy().rulebook.log}")
            say()
            show_decision(described)
