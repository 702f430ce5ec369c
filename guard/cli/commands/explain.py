"""`guard explain`."""

from typing import Annotated

import typer

from guard.cli.glancing import open_for_reading
from guard.cli.options import Json
from guard.cli.terminal import print_json


def explain(
    ctx: typer.Context,
    record_id: Annotated[int, typer.Argument(metavar="ID", help="A record's id, from the log or a refusal's message.")],
    as_json: Json = False,
) -> None:
    """Show a logged call, why it got its verdict, and what followed."""
    from guard.cli.views.explanation import show_explanation
    from guard.review import explanation

    found = explanation.explain(open_for_reading(ctx), record_id)
    if as_json:
        print_json(found.to_dict())
    else:
        show_explanation(found)
