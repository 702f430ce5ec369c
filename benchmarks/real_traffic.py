"""Every recorded call must get a verdict: python benchmarks/real_traffic.py FOLDER

FOLDER holds traffic/*.jsonl, with one {"tool", "args"} a line, and nl2bash.txt, with one shell command a line.
The calls are checked against the demo's decisions and some pattern rules. None of them is run.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from guard import Guard, Outcome
from guard.demo import copy_project

RULES = r"""
rules:
  - {id: no-forced-push, forbid: {command: git push --force}}
  - {id: no-open-modes, forbid: {command: chmod 777}}
  - {id: no-secrets, forbid: {action: [file.read, file.write], path: [.env, "*.pem"]}}
  - {id: no-vendored-edits, forbid: {path: vendor/}}
  - {id: no-moment, forbid: {action: package.add, package: moment}}
  - {id: no-piped-install, forbid: {regex: 'curl [^|]*\| *(ba)?sh'}}
  - {id: no-filler, forbid: {fuzzy: lorem ipsum dolor}}
  - {id: large-amounts, outcome: ask, forbid: {args: {amount: "> 500"}}}
"""


def read_calls(path: Path) -> Iterator[tuple[int, str, Any]]:
    for number, line in enumerate(path.read_text("utf-8").split("\n"), 1):
        if line.strip() and path.suffix == ".jsonl":
            call = json.loads(line)
            yield number, call["tool"], call["args"]
        elif line.strip():
            yield number, "Bash", {"command": line}


def measure(guard: Guard, path: Path) -> int:
    """Print one row, and give the number of calls that got no true verdict."""
    outcomes: Counter[Outcome] = Counter()
    seconds, faults = [], 0
    for number, tool, args in read_calls(path):
        started = time.perf_counter()
        try:
            # A session each, so that no call counts as the retry of another.
            verdict = guard.check(tool, args, session=f"{path.name}:{number}")
            outcomes[verdict.outcome] += 1
            causes = [finding.evidence for finding in verdict.findings if finding.matcher == "error"]
        except Exception as error:  # noqa: BLE001 - counting these is the point
            causes = [repr(error)]
        seconds.append(time.perf_counter() - started)
        if causes:
            faults += 1
            print(f"{path}:{number}: {causes[0]!a}", file=sys.stderr)
    times = [f"{1000 * summary(seconds or [0]):.1f}" for summary in (statistics.median, max)]
    print_row(path.name, len(seconds), *(outcomes[outcome] for outcome in Outcome), faults, *times)
    return faults


def print_row(name: str, *cells: object) -> None:
    print(f"{name:<22}" + "".join(f"{cell!s:>8}" for cell in cells), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    paths = [*sorted(folder.glob("traffic/*.jsonl")), *folder.glob("nl2bash.txt")]
    if not paths:
        parser.error(f"{folder} holds neither traffic/*.jsonl nor nl2bash.txt")
    os.environ.pop("GUARD_MODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        copy_project(root)
        (root / ".guard/rules/patterns.yaml").write_text(RULES, encoding="utf-8")
        with Guard.open(root, root / "ledger.sqlite3") as guard:
            print_row("file", "calls", *Outcome, "faults", "p50 ms", "max ms")
            faults = sum(measure(guard, path) for path in paths)
    print(f"{faults} calls got no verdict." if faults else "Every call got a verdict.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
