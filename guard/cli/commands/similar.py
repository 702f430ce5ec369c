"""`guard similar`."""

from typing import Annotated

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json, as_typed
from guard.cli.terminal import print_json, say


def similar(
    ctx: typer.Context,
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="What you are about to file or send.")],
    limit: Annotated[int, typer.Option("--limit", "-n", metavar="N", help="How many to list.")] = 5,
    repo: Annotated[
        str | None, typer.Option(metavar="OWNER/NAME", help="Only this repository's issues and pull requests.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the earlier issues, pull requests and messages nearest to a text."""
    found = open_for_ledger(ctx).similar(as_typed(" ".join(text)), limit, repo=repo)
    if as_json:
        print_json([{"score": round(each.score, 3), **each.item.to_dict()} for each in found])
        return
    for each in found:
        item = each.item
        place = f"{item.target}#{item.number}" if item.number else item.target
        facts = (f"{item.at:%Y-%m-%d %H:%M}", item.kind.value, place, item.status.value, item.reference)
        say((f"{each.score:.2f}  ", "dim"), (item.title, "bold"), hang=6)
        say("  ".join(filter(None, facts)), indent=6)
    if not found:
        say("Nothing earlier is like it. `guard import issues` loads a repository's issues.")
