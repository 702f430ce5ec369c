"""`guard journal`."""

from pathlib import Path
from typing import Annotated

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json, as_typed
from guard.cli.terminal import print_json, say


def journal(
    ctx: typer.Context,
    session: Annotated[str, typer.Option(metavar="NAME", help="By default, the one that made the last call.")] = "",
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="Append the entry to this file.")] = "",
    as_json: Json = False,
) -> None:
    """Write a session's entry in Markdown: done, deliberately not done, waiting, owed."""
    from guard.continuity.journal import journal_entry

    entry = journal_entry(open_for_ledger(ctx).engine, as_typed(session))
    added = bool(output) and _append(Path(output).expanduser(), entry.markdown.encode())
    if as_json:
        print_json(entry.to_dict())
    elif output:
        say(f"Added the entry to {output}." if added else f"{output} has this entry already.")
    else:
        print(entry.markdown, end="")


def _append(path: Path, entry: bytes) -> bool:
    before = path.read_bytes() if path.is_file() else b""
    if entry in before:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.write(b"\n" * (bool(before) + (before[-1:] not in b"\n")) + entry)
    return True
