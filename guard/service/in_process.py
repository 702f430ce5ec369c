"""Checks in the hook's own process, where no resident process can be had."""

import logging
import site
import sys
import threading
import time
from concurrent.futures import Future

from guard.core.errors import DeadlineError


def answer_by(deadline: float, root: str, host: str, data: bytes) -> str:
    """`deadline` is on the scale of `time.monotonic`."""
    answer: Future[str] = Future()

    def work() -> None:
        try:
            answer.set_result(_answer(root, host, data))
        except Exception as error:  # noqa: BLE001 - raised again in the thread that waits
            answer.set_exception(error)

    threading.Thread(target=work, daemon=True).start()  # a daemon, so that work which is stuck cannot hold the exit
    try:
        return answer.result(max(0, deadline - time.monotonic()))
    except TimeoutError:
        raise DeadlineError("the check took longer than a hook may") from None


def _answer(root: str, host: str, data: bytes) -> str:
    if sys.flags.no_site:
        site.main()
    from guard.adapters.hooks.responder import Responder
    from guard.facade.guard import Guard

    logging.getLogger("guard").addHandler(logging.NullHandler())  # notices go into the answer
    with Guard.open(root, fallback=True, download=False) as guard:
        return Responder(guard).respond(host, data)
