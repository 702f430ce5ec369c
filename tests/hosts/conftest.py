"""`claude`, `codex` and `gemini` are the real programs; `agent` is each in turn. Mark their tests with `hosts`."""

import pytest

from tests.hosts.programs import ClaudeCode, Codex, Gemini
from tests.hosts.scripted_model import ScriptedModel
from tests.service.residents import runtime_folder


@pytest.fixture
def model():
    with ScriptedModel() as model:
        yield model


@pytest.fixture
def start(model, project, tmp_path):
    with runtime_folder() as runtime:
        yield lambda kind: kind(model, project, tmp_path / f"{kind.name} home", runtime)


@pytest.fixture
def claude(start):
    return start(ClaudeCode)


@pytest.fixture
def codex(start):
    return start(Codex)


@pytest.fixture
def gemini(start):
    return start(Gemini)


@pytest.fixture(params=["claude", "codex", "gemini"])
def agent(request):
    return request.getfixturevalue(request.param)
