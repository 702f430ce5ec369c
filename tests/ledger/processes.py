"""Real processes for tests, forked from this one so that none has to import anything."""

import multiprocessing
import traceback
from contextlib import ExitStack, contextmanager

from tests.chain import first_break

FORK = multiprocessing.get_context("fork")
PATIENCE = 120


@contextmanager
def child(work, *arguments):
    """Runs `work(pipe, *arguments)`. Gives the process and the pipe's other end; the process ends with the block."""
    ours, theirs = FORK.Pipe()
    process = FORK.Process(target=_report, args=(work, theirs, arguments))
    process.start()
    theirs.close()
    try:
        yield process, ours
    finally:
        process.kill()
        process.join()
        ours.close()


def _report(work, pipe, arguments):
    try:
        work(pipe, *arguments)
    except BaseException:  # noqa: BLE001 - `receive` raises it
        pipe.send(ChildProcessError(traceback.format_exc()))


def receive(pipe):
    assert pipe.poll(PATIENCE), "the process hangs"
    sent = pipe.recv()
    if isinstance(sent, ChildProcessError):
        raise sent
    return sent


def apart(work):
    """What `work()` gives in another process."""
    with child(lambda pipe: pipe.send(work())) as (_, pipe):
        return receive(pipe)


def race(project, count, work):
    """What `work(guard, number)` gives in each of `count` processes, which open a guard each and start together."""
    start = FORK.Barrier(count)

    def run(pipe, number):
        guard = project.open()
        start.wait(PATIENCE)
        pipe.send(work(guard, number))

    project.open().close()  # fills the caches that the children inherit
    with ExitStack() as stack:
        pipes = [stack.enter_context(child(run, number))[1] for number in range(count)]
        return [receive(pipe) for pipe in pipes]


def chain(project):
    """How many records check out, and what is wrong with the next."""
    with project.open() as guard, guard.engine.ledger().read() as tables:
        return first_break(tables)
