import pytest

from guard.service.channel import socket_path
from tests.service.residents import runtime_folder


@pytest.mark.parametrize("config", ["judge:\n  key_env: MY_KEY  # a note\n", 'judge: {"key_env":"MY_KEY", model: m}'])
def test_hooks_share_a_process_only_if_they_have_the_same_key_for_the_judge(project, monkeypatch, config):
    project.config(config)

    def path_with(name, value):
        monkeypatch.setenv(name, value)
        return socket_path(str(project.root))

    with runtime_folder() as runtime:
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(runtime))
        assert path_with("MY_KEY", "old") == path_with("ANOTHER_KEY", "x") != path_with("MY_KEY", "new")
