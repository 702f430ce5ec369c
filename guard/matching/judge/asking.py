"""One prompt to the configured language model, and its answer."""

from pathlib import Path

from guard.matching.judge.command import ask_command
from guard.matching.judge.endpoint import ask_endpoint
from guard.sources.config import JudgeConfig


def ask(config: JudgeConfig, prompt: str, *, timeout: float, cwd: Path | None = None) -> str:
    """The answer's text, within `timeout` seconds in all. A command runs in `cwd`. Raises `JudgeError`."""
    if config.url and config.model:
        return ask_endpoint(config.url, config.model, config.key_env, prompt, timeout)
    return ask_command(config.command or "", prompt, timeout, cwd)
