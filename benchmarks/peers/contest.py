"""Contestants prove that they work, and then take turns, so that a busy machine slows them all alike."""

import json
import random
import statistics
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from peers.environments import clean_environment
from peers.projects import Project, Write

_TURN_SECONDS = 0.05
_MOST_IN_A_TURN = 50
_WARM_UP_TURNS = 3


class Contestant(ABC):
    def __init__(self, name: str, project: Project, size: int = 1024) -> None:
        self.name = name
        self.project = project
        self.seconds: list[float] = []
        self.refusals = 0
        self._writes = project.ordinary(size)
        self._turn = 1

    @abstractmethod
    def ask(self, writes: Sequence[Write]) -> tuple[list[bool], list[float]]:
        """Whether each write was refused, and how long that took to say."""

    @property
    def ms(self) -> float:
        return 1000 * statistics.median(self.seconds)

    def prove(self) -> None:
        violations = self.project.violations
        refused = sum(self.ask(violations)[0])
        if refused < len(violations) / (1 if self.project.certain else 2):
            raise SystemExit(f"{self.name} refused {refused} of {len(violations)} violations, so it cannot be timed")

    def take_turn(self, count: int | None = None) -> None:
        refused, seconds = self.ask(list(islice(self._writes, count or self._turn)))
        if self.project.certain and any(refused):
            raise SystemExit(f"{self.name} refused an ordinary write, so it cannot be timed")
        self.refusals += sum(refused)
        self.seconds += seconds
        self._turn = max(1, min(_MOST_IN_A_TURN, int(_TURN_SECONDS / statistics.median(seconds))))


class InProcess(Contestant):
    """An engine called as a library. It is timed inside a process of its own, which ends with its input."""

    peak_mb = 0.0

    def __init__(self, name: str, programs: Path, engine: str, project: Project, size: int = 1024) -> None:
        super().__init__(name, project, size)
        self._process = subprocess.Popen(
            [programs / "python", "-W", "ignore", Path(__file__).with_name("worker.py"), engine, project.root],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=project.root,
            env=clean_environment(project.root.with_suffix(".home"), programs),
            text=True,
        )

    def ask(self, writes: Sequence[Write]) -> tuple[list[bool], list[float]]:
        with suppress(BrokenPipeError):
            print(json.dumps(writes), file=self._process.stdin, flush=True)
        if not (line := self._process.stdout.readline()):
            raise SystemExit(f"{self.name} has stopped")
        answer = json.loads(line)
        self.peak_mb = answer["peak"] / 1e6
        return answer["refused"], answer["seconds"]

    def close(self) -> None:
        self._process.communicate()


def compete(contestants: Iterable[Contestant], turns: int) -> None:
    order, chance = list(contestants), random.Random(0)
    for contestant in order:
        contestant.prove()
        for _ in range(_WARM_UP_TURNS):
            contestant.take_turn()
        contestant.seconds, contestant.refusals = [], 0
    for _ in range(turns):
        chance.shuffle(order)
        for contestant in order:
            contestant.take_turn()
