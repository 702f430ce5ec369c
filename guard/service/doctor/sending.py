"""Sends the canary through a hook's command line, as its host would."""

import json
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress

from guard.adapters.hooks import canary
from guard.adapters.hooks.events import Answer, Moment
from guard.adapters.hooks.host import TIMEOUT, Host, Payload
from guard.core.outcome import Mode
from guard.service.doctor.report import Result, Setting, ok, problem, warning


def missing_program(command: str) -> str | None:
    """The interpreter or script that a plain command line names and that is not there."""
    if re.search(r"[$`~;&|=(]", command):
        return None  # only the shell can tell
    try:
        program, *arguments = shlex.split(command)
    except ValueError:
        return None
    if not shutil.which(program):
        return program
    return next((each for each in arguments if each.endswith("hook.py") and not os.path.isfile(each)), None)


def send_canary(host: Host, command: str, place: str, mend: str, setting: Setting, env: Mapping[str, str]) -> Result:
    """`place` says where the hook is installed, and `env` is what the host adds to its environment."""
    if not setting.guarded:
        return problem(
            host.name, f"its hooks do nothing in {setting.guard.root}, which is not set up", "run `guard init`"
        )
    payload = _payload(host, str(setting.start))
    try:
        done = subprocess.run(
            command,
            shell=True,
            input=json.dumps(payload).encode(),
            capture_output=True,
            cwd=setting.start,
            env={**os.environ, **env},
            timeout=TIMEOUT,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return problem(host.name, f"the hook in {place} gave no answer in {TIMEOUT} s", mend)
    mode = _mode_that_refused(host, payload, done.stdout, setting) if done.returncode == 0 else None
    if mode is None:
        said = " ".join((done.stdout or done.stderr).decode(errors="replace").split())[:600] or "nothing"
        detail = f"it ended with status {done.returncode}, and said {said}"
        return problem(host.name, f"the hook in {place} did not refuse the canary as it should: {detail}", mend)
    if mode is not canary.mode_of(setting.guard.engine):
        mend = "remove GUARD_MODE from the host's settings and the hook's command"
        return warning(host.name, f"the hook in {place} answers, but in {mode.value} mode", mend)
    return ok(host.name, f"the hook in {place} refused the canary")


def before_call(host: Host) -> str:
    return next(name for name, moment in host.moments.items() if moment is Moment.BEFORE_CALL)


def _payload(host: Host, cwd: str) -> Payload:
    call = {"tool_name": canary.TOOL, "tool_input": {}, "tool_use_id": "canary"}
    return {"hook_event_name": before_call(host), "session_id": "guard-doctor", "cwd": cwd, **call}


def _mode_that_refused(host: Host, payload: Payload, output: bytes, setting: Setting) -> Mode | None:
    """The whole output must be the refusal: a host lets the call run if anything else is printed with it."""
    for mode in Mode:
        expected = host.write(host.read(payload), Answer(refusal=canary.refusal(setting.guard.root, mode)))
        with suppress(ValueError):
            if json.loads(output) == json.loads(expected):
                return mode
    return None
