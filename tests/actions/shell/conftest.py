import pytest

from guard.actions.paths import Workspace
from guard.actions.shell import read_shell
from guard.core.action import Effect


class Reading:
    def __init__(self, actions):
        self.actions = actions
        self.commands = [" ".join(action.command) for action in actions if action.command]
        self.text = "\n".join(action.added for action in actions)
        self.only_looks = bool(actions) and all(action.effect is Effect.READ for action in actions)
        self.writes = {action.path: action.added.strip() for action in self.of("file.write")}

    def of(self, kind):
        return [action for action in self.actions if action.kind == kind]

    def one(self, kind):
        (action,) = self.of(kind)
        return action


@pytest.fixture
def shell(tmp_path):
    return lambda script: Reading(read_shell(script, Workspace(tmp_path)))
