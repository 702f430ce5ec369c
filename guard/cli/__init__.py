"""The `guard` command. Importing this module needs only the standard library, so that a hook starts fast."""

import sys


def main(argv: list[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    from guard.cli.running import run

    return run(sys.argv[1:] if argv is None else argv)
