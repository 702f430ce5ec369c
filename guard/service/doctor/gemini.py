"""What makes Gemini CLI skip a hook."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from guard.adapters.hooks import settings
from guard.adapters.hooks.host import InstallableHost
from guard.adapters.hooks.settings import InstalledHook
from guard.service.doctor.report import Result, Setting, at, problem, warning


def traps(host: InstallableHost, hooks: Sequence[InstalledHook], setting: Setting) -> Iterator[Result]:
    root = setting.guard.root
    switches = {file: at(settings.load(file), "hooksConfig") for file in settings.files_of(host, root)}
    last = next((file for file in reversed(switches) if at(switches[file], "enabled") is not None), None)
    if last and not at(switches[last], "enabled"):
        yield problem(host.name, f"`hooksConfig.enabled` in {last} switches every hook off", "remove that setting")
    for file, switch in switches.items():
        disabled = at(switch, "disabled")
        if isinstance(disabled, list) and any(hook.options.get("name", hook.command) in disabled for hook in hooks):
            yield problem(host.name, f"`hooksConfig.disabled` in {file} lists the guard", "take it off that list")
    if setting.start != root and all(hook.file != host.user_settings() for hook in hooks):
        message = f"started in {setting.start}, Gemini CLI does not read the project's hooks"
        yield problem(host.name, message, f"start it in {root}, or run `guard install gemini`")
    if not _is_trusted(host, setting.start):
        message = f"{setting.start} is not among Gemini CLI's trusted folders, and it runs hooks only in those"
        yield warning(host.name, message, "start Gemini CLI there, and say that you trust the folder")


def _is_trusted(host: InstallableHost, folder: Path) -> bool:
    """The rule with the longest path decides."""
    user = host.user_settings()
    if os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true":
        return True
    if at(settings.load(user), "security", "folderTrust", "enabled") is False:
        return True
    rules = settings.load(
        Path(os.environ.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or user.with_name("trustedFolders.json"))
    )
    for path in sorted(rules, key=len, reverse=True):
        covered = Path(path).parent if rules[path] == "TRUST_PARENT" else Path(path)
        if folder.is_relative_to(os.path.realpath(covered)):
            return bool(rules[path] != "DO_NOT_TRUST")
    return False
