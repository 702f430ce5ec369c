"""`guard log` and `guard log verify`."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json, as_typed
from guard.cli.terminal import counted, print_json, say
from guard.core.errors import InputError
from guard.core.outcome import Outcome
from guard.core.times import parse_duration

if TYPE_CHECKING:
    from guard.facade.guard import Guard
    from guard.ledger.records import Query, Record

_USUAL = 20
_MOST = 2**62

app = typer.Typer(rich_markup_mode=None, subcommand_metavar="[COMMAND]")


@app.callback(invoke_without_command=True)
def log(
    ctx: typer.Context,
    last: Annotated[
        int | None, typer.Option("-n", "--last", min=1, metavar="N", help=f"Only the last N. A table shows {_USUAL}.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every record that matches.")] = False,
    outcome: Annotated[
        list[Outcome] | None,
        typer.Option(case_sensitive=False, metavar="NAME", help="allow, flag, pause, ask or block; repeatable."),
    ] = None,
    decision: Annotated[str | None, typer.Option(metavar="NAME", help="Only matches of this id or title.")] = None,
    tool: Annotated[str | None, typer.Option(metavar="NAME", help="Only calls of this tool.")] = None,
    session: Annotated[str | None, typer.Option(metavar="NAME", help="Only this session.")] = None,
    since: Annotated[str | None, typer.Option(metavar="WHEN", help="From a date, or a duration ago: 24h.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every match, as one JSON object a line.")] = False,
) -> None:
    """Show the audit log, oldest first."""
    if ctx.invoked_subcommand:
        return
    if last and everything:
        raise InputError("give either -n or --all, not both")
    from guard.ledger.records import Query

    guard = open_for_ledger(ctx)
    query = Query(
        outcomes=outcome or (),
        decision=decision and _decision_id(guard, as_typed(decision)),
        tool=tool and as_typed(tool),
        session=session and as_typed(session),
        since=None if since is None else _start(since, guard.engine.now()),
    )
    if as_json:
        for record in _latest(guard, query, last) if last else guard.engine.ledger().records(query):
            print_json(record.to_dict())
    else:
        _show(guard, query, _MOST if everything else last or _USUAL)


@app.command()
def verify(ctx: typer.Context, as_json: Json = False) -> None:
    """Check the log's hash chain. Exits with 1 if it is broken."""
    with open_for_ledger(ctx).engine.ledger().read() as tables:
        count, problem = tables.records.first_break()
    if as_json or (ctx.parent and ctx.parent.params["as_json"]):
        print_json({"intact": problem is None, "verified": count, "problem": problem})
    elif problem:
        say(("The chain is broken: ", "bold red"), f"{problem}. Intact before it: {counted(count, 'record')}.")
    else:
        say(f"The chain is intact: {counted(count, 'record')}." if count else "The audit log is empty.")
    raise typer.Exit(1 if problem else 0)


def _latest(guard: Guard, query: Query, count: int) -> list[Record]:
    with guard.engine.ledger().read() as tables:
        return tables.records.latest(query, min(count, _MOST))


def _show(guard: Guard, query: Query, count: int) -> None:
    from guard.cli.views.records import show_records

    records = _latest(guard, query, count + 1)
    if not records:
        say("The audit log is empty." if query == type(query)() else "No record matches.")
        return
    show_records(records[-count:])
    if len(records) > count:
        say((f"Only the last {count}: `-n N` or `--all` shows more.", "dim"))


def _decision_id(guard: Guard, name: str) -> str:
    """An id in the log comes first, because the log outlives the decisions that it names."""
    from guard.ledger.records import Query
    from guard.sources.catalog import Catalog

    if _latest(guard, Query(decision=name), 1):
        return name
    catalog = Catalog((*guard.decisions, *guard.engine.policy().rulebook.pack_rules))
    ids = [decision.id for decision in catalog.find(name)]
    if not ids:
        raise InputError(catalog.unknown(name))
    if len(ids) > 1 and name not in ids:
        raise InputError(f"several decisions have the title `{name}`: use one of {', '.join(ids)}")
    return name if name in ids else ids[0]


def _start(text: str, now: datetime) -> datetime:
    """A date or time without a zone is local, like the times in the table."""
    if text.strip().lower() in ("today", "yesterday"):
        midnight = now.astimezone().replace(hour=0, minute=0, second=0, microsecond=0)
        return midnight - timedelta(days=text.strip().lower() == "yesterday")
    try:
        return now - parse_duration(text)
    except InputError:
        try:
            return datetime.fromisoformat(text.strip()).astimezone()
        except (ValueError, OverflowError):
            mend = "give a duration such as 24h, a date such as 2027-03-31, or a time such as 2027-03-31T17:00"
            raise InputError(f"--since is `{text}`: {mend}") from None
