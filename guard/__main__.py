"""`python -m guard` is the `guard` command."""

from guard.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
