"""`guard import`."""

import sys
from typing import Annotated

import typer

from guard.cli.opening import open_guard
from guard.cli.options import Json
from guard.cli.terminal import complain, print_json, say

app = typer.Typer(help="Load what was done without the guard.", add_completion=False, rich_markup_mode=None)

_PROGRESS_EVERY = 2_000


@app.command()
def issues(
    ctx: typer.Context,
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="JSON from `gh`; - for standard input.")] = None,
    repo: Annotated[
        str | None, typer.Option(metavar="OWNER/NAME", help="By default, those in the config, or else the git origin.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Load a repository's issues and pull requests, so that none is filed again."""
    guard = open_guard(ctx, fallback=True)
    counts = guard.import_issues(sys.stdin.buffer if file == "-" else file, repo=repo, progress=_report)
    if as_json:
        print_json(counts.to_dict())
    else:
        say(
            f"Issues and pull requests: {counts.added:,} added, {counts.updated:,} updated, ",
            f"{counts.unchanged:,} unchanged.",
        )


def _report(done: int, total: int) -> None:
    if done % _PROGRESS_EVERY == 0 and done < total:
        complain(f"{done:,} of {total:,} stored")
