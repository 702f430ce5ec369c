"""One module for each command. To add one, write its module and list it here, in the order of `--help`.

A command is a function, or a `typer.Typer` if it has commands of its own. It gets `--root` without asking, imports
the engine inside its body, prints through `guard.cli.terminal`, and raises a `GuardError` for bad input.
"""

from collections.abc import Callable

import typer

from guard.cli.commands import check, decide, demo, init, log, rules, schema, settle, test

COMMANDS: dict[str, Callable[..., None] | typer.Typer] = {
    "demo": demo.demo,
    "init": init.init,
    "decide": decide.decide,
    "rules": rules.rules,
    "test": test.run_tests,
    "check": check.check,
    "settle": settle.settle,
    "schema": schema.schema,
    "log": log.app,
}
