"""`guard test`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from guard.cli.opening import open_as_written
from guard.cli.options import Json
from guard.cli.terminal import counted, print_json, say

if TYPE_CHECKING:
    from guard.engine.rule_tests import Report


def test(
    ctx: typer.Context,
    packs: Annotated[bool, typer.Option("--packs", help="Also run the tests of the packs that are on.")] = False,
    as_json: Json = False,
) -> None:
    """Run the tests that are written in the rules.

    Nothing is recorded, and shadow mode is ignored. Exits with 1 if a test fails.
    """
    from guard.engine.rule_tests import run_rule_tests

    report = run_rule_tests(open_as_written(ctx, store=":memory:").engine, packs=packs)
    if as_json:
        print_json(report.to_dict())
    else:
        _show(report)
    raise typer.Exit(1 if report.failures else 0)


def _show(report: Report) -> None:
    if not report.results and not report.skipped:
        say("There are no tests. Give a rule a `tests` list of calls, each with `tool`, `args` and `expect`.")
        return
    for result in report.failures:
        say(("FAIL ", "bold red"), (result.test.source, "bold"), f" {result.decision.id}: {result.problem}", hang=5)
    failed = len(report.failures)
    counts = f"{len(report.results) - failed} passed, {failed} failed"
    skipped = f"; {counted(report.skipped, 'test')} skipped in rules that are not in force" if report.skipped else ""
    say((counts, "bold red" if failed else "bold green"), skipped)
