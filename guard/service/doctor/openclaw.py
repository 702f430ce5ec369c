"""The plugin's entry in OpenClaw's config."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from guard.adapters.hooks import OPENCLAW, settings
from guard.core.errors import ConfigError
from guard.service.doctor.report import Result, Setting, at, problem, warning
from guard.service.doctor.sending import missing_program, send_canary

PLUGIN = "decision-guard"
_ENTRY = f"plugins.entries.{PLUGIN}"


def examine(setting: Setting) -> Iterator[Result]:
    state = Path(os.environ.get("OPENCLAW_STATE_DIR") or Path.home() / ".openclaw")
    file, name = Path(os.environ.get("OPENCLAW_CONFIG_PATH") or state / "openclaw.json"), OPENCLAW.name
    try:
        plugins = settings.load(file).get("plugins")
    except (ConfigError, OSError):
        mend = f"run `openclaw plugins inspect {PLUGIN}`"
        yield warning(name, f"{file} cannot be read as plain JSON, so the plugin was not looked for", mend)
        return
    if (entry := at(plugins, "entries", PLUGIN)) is None:
        return
    allowed, denied = at(plugins, "allow") or [PLUGIN], at(plugins, "deny") or []
    barred = isinstance(allowed, list) and isinstance(denied, list) and (PLUGIN not in allowed or PLUGIN in denied)
    if barred or at(plugins, "enabled") is False or not at(entry, "enabled"):
        mend = f"run `openclaw plugins enable {PLUGIN}`, and see to `plugins.enabled`, `allow` and `deny`"
        yield problem(name, f"the plugin is switched off in {file}", mend)
    if not at(entry, "hooks", "allowConversationAccess"):
        mend = f"run `openclaw config set {_ENTRY}.hooks.allowConversationAccess true`"
        yield warning(name, "the plugin may not add the brief to a prompt", mend)
    command = shlex.join([str(at(entry, "config", "command") or "guard"), "hook", name])
    mend = f"give the whole path of `guard` in `{_ENTRY}.config.command`"
    if gone := missing_program(command):
        yield problem(name, f"the plugin runs {gone}, which is not there", mend)
    else:
        yield send_canary(OPENCLAW, command, str(file), mend, setting, {})
