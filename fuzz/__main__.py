"""Fuzzes the readers in turn until the time is up, and exits 1 if any crashed, hung or was not linear."""

import argparse
import logging
import random
import sys
import time
import traceback
from collections import Counter

from fuzz.bounds import Hang
from fuzz.damage import damage
from fuzz.growth import stretch
from fuzz.targets import open_targets

_EXAMPLES = 60


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", help="the readers to fuzz (default: all)")
    parser.add_argument("--seconds", type=float, default=60, help="start nothing new after this long")
    parser.add_argument("--rounds", type=int, help="stop after this many turns for each reader")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="the same seed gives the same input")
    parser.add_argument("--growth", action="store_true", help="try long runs, and not damaged samples")
    parser.add_argument("--longest", type=int, default=1_024_000, help="characters in the longest run")
    options = parser.parse_args()
    logging.disable()
    with open_targets() as targets:
        if unknown := set(options.targets) - set(targets):
            parser.error(f"no target {', '.join(sorted(unknown))}: choose from {', '.join(targets)}")
        return _run({name: targets[name] for name in options.targets or targets}, options)


def _run(targets, options) -> int:
    """The next turn goes to the reader that has had the least time, so that a slow one starves no other."""
    end, found = time.monotonic() + options.seconds, set()
    turns, spent = Counter(), Counter()
    while time.monotonic() < end:
        waiting = [name for name in targets if options.rounds is None or turns[name] < options.rounds]
        if not waiting:
            break
        name, start = min(waiting, key=spent.__getitem__), time.monotonic()
        chance = random.Random(f"{options.seed} {name} {turns[name]}")
        try:
            if options.growth:
                stretch(targets[name], chance, options.longest)
            else:
                damage(targets[name], chance.getrandbits(64), _EXAMPLES)
        except (Hang, Exception) as error:  # noqa: BLE001 - each is a finding
            _report(name, error, found)
        turns[name] += 1
        spent[name] += time.monotonic() - start
    inputs = f"{turns.total()} long runs" if options.growth else f"{turns.total()} turns of {_EXAMPLES} inputs"
    print(f"seed {options.seed}: {inputs} on {len(turns)} readers, {len(found)} findings")
    return bool(found)


def _report(name: str, error: BaseException, found: set[object]) -> None:
    """Once for each place in the guard."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "/guard/" in frame.filename]
    place = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else name
    if (place, type(error)) not in found:
        found.add((place, type(error)))
        notes = "".join(f"\n  {note[:1500]!a}" for note in getattr(error, "__notes__", ()))
        print(f"{name}: {place}: {type(error).__name__}: {str(error)[:500]!a}{notes}", flush=True)


if __name__ == "__main__":
    sys.exit(main())
