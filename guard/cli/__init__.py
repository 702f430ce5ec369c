"""The `guard` command. Importing this module needs only the standard library, so that a hook starts fast."""

import sys


def main(argv: list[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    arguments = sys.argv[1:] if argv is None else argv
    if len(arguments) == 2 and arguments[0] == "hook" and not arguments[1].startswith("-"):
        from guard.service import client

        return client.main(arguments[1])
    from guard.cli.running import run

    return run(arguments)
