"""`guard schema`."""

from typing import Annotated

import typer

from guard.cli.terminal import print_json


def schema(
    name: Annotated[str, typer.Argument(metavar="NAME", help="rules, config or hints.")],
    as_json: Annotated[bool, typer.Option("--json", help="The output is JSON either way.")] = False,
) -> None:
    """Print a YAML file's JSON Schema, for editors."""
    from guard.sources.schema import json_schema

    print_json(json_schema(name), indent=2)
