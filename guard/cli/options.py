"""Options that several commands take."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

_ROOT = "guard.root"


def _remember_root(ctx: typer.Context, value: str | None) -> None:
    if value is not None:
        ctx.meta[_ROOT] = Path(value).expanduser()


def given_root(ctx: typer.Context) -> Path | None:
    """The folder that `--root` named, before or after the command's name."""
    root: Path | None = ctx.meta.get(_ROOT)
    return root


def as_typed(argument: str) -> str:
    """An argument as text. In an ASCII locale, Python hands over what was typed in UTF-8 as undecoded bytes."""
    if any("\udc80" <= char <= "\udcff" for char in argument):
        with suppress(UnicodeError):
            return os.fsencode(argument).decode()
    return argument


Root = Annotated[
    str | None,
    typer.Option(
        "--root",
        metavar="DIR",
        help="The project. By default it is found from the current folder.",
        callback=_remember_root,
        expose_value=False,
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]
