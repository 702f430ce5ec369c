"""Keeps one engine loaded: `worker.py ENGINE ROOT`. Answers each line of writes with a line of results, in JSON."""

import json
import logging
import resource
import sys
from pathlib import Path

import engines


def main() -> None:
    answers, sys.stdout = sys.stdout, sys.stderr  # an engine may print
    logging.getLogger("guard").setLevel(logging.ERROR)  # that it starts a ledger is no news
    watch = engines.Stopwatch()
    refuses = getattr(engines, sys.argv[1])(Path(sys.argv[2]), watch)
    for line in sys.stdin:
        refused, seconds = [], []
        for path, text in json.loads(line):
            watch.seconds = 0.0
            refused.append(refuses(path, text))
            seconds.append(watch.seconds)
        print(json.dumps({"refused": refused, "seconds": seconds, "peak": _peak_bytes()}), file=answers, flush=True)


def _peak_bytes() -> int:
    if sys.platform == "linux":  # where `ru_maxrss` starts at the parent's
        return 1024 * int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    main()
