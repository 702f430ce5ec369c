"""`guard ui`."""

import os
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from guard.cli.opening import open_for_ledger
from guard.cli.options import Json
from guard.cli.terminal import complain, print_json
from guard.core.errors import GuardError, InputError

_EXTRA = ("jinja2", "starlette", "uvicorn")


def ui(
    ctx: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="NUMBER", help="By default, a free one.")] = 0,
    open_browser: Annotated[bool, typer.Option("--open", help="Also open it in your browser.")] = False,
    as_json: Json = False,
) -> None:
    """Review what was stopped, and answer what waits, on a page that only this machine can reach."""
    if not all(map(find_spec, _EXTRA)):
        raise GuardError("`guard ui` needs the ui extra: pip install 'agent-decision-guard[ui]'")
    import threading

    from guard.web.server import Server

    guard = open_for_ledger(ctx)
    try:
        server = Server(guard, port)
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {os.strerror(error.errno or 0)}. See --port") from None
    if as_json:
        print_json({"url": server.link()})
    else:
        print(f"Open {server.link()}\nWhoever has this link can approve calls. Ctrl-C stops the page.")
    sys.stdout.flush()
    if open_browser:  # some browsers do not return until they are closed
        threading.Thread(target=_open, args=(server.link(once=True),), daemon=True).start()
    server.serve()


def _open(link: str) -> None:
    import webbrowser

    if not webbrowser.open(link):
        complain("no browser was found: open the link yourself")
