"""Claude Code's plugin, and the settings that switch its hooks off."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from guard.adapters.hooks import settings
from guard.adapters.hooks.host import InstallableHost
from guard.adapters.hooks.settings import InstalledHook
from guard.service.doctor.report import Result, Setting, at, problem

PLUGIN = "decision-guard"
MANAGED = (
    Path("/etc/claude-code/managed-settings.json"),
    Path("/Library/Application Support/ClaudeCode/managed-settings.json"),
)
_PLUGIN_SCRIPT = re.compile(r"/hooks/guard\.sh\b")


def traps(host: InstallableHost, hooks: Sequence[InstalledHook], setting: Setting) -> Iterator[Result]:
    root = setting.guard.root
    disabled, file = _in_force(host, root, "disableAllHooks")
    if disabled:
        yield problem(host.name, f"`disableAllHooks` in {file} switches every hook off", "remove that setting")
    for file in MANAGED:
        if settings.load(file).get("allowManagedHooksOnly"):
            mend = "ask your administrator to add the guard's hooks to that file"
            yield problem(host.name, f"`allowManagedHooksOnly` in {file} switches your own hooks off", mend)
    bare = _in_force(host, root, "env", "CLAUDE_CODE_SIMPLE")[0] or os.environ.get("CLAUDE_CODE_SIMPLE")
    if str(bare).lower() in ("1", "true"):
        yield problem(host.name, "CLAUDE_CODE_SIMPLE is set, so hooks are skipped, as with --bare", "unset it")


def plugin_hooks(host: InstallableHost, root: Path) -> list[InstalledHook]:
    files = [file for name, file in _plugins(host, root).items() if _is_enabled(host, root, name)]
    return [hook for file in files for hook in settings.hooks_in(host, file, _PLUGIN_SCRIPT)]


def idle_plugins(host: InstallableHost, root: Path) -> Iterator[Result]:
    for name, file in _plugins(host, root).items():
        if not _is_enabled(host, root, name):
            yield problem(host.name, f"the plugin {name} is disabled", f"run `claude plugin enable {name}`")
        elif not file.is_file():
            yield problem(host.name, f"the plugin's {file} has gone", f"run `claude plugin install {name}`")


def environment(host: InstallableHost, hook: InstalledHook, root: Path) -> dict[str, str]:
    """Of the settings' `env`, only the mode: the rest could make a cloned project's code run."""
    env = {"CLAUDE_PROJECT_DIR": str(root), "CLAUDE_PLUGIN_ROOT": str(hook.file.parent.parent)}
    mode = _in_force(host, root, "env", "GUARD_MODE")[0]
    return {**env, "GUARD_MODE": mode} if isinstance(mode, str) else env


def _plugins(host: InstallableHost, root: Path) -> dict[str, Path]:
    """The hooks file of each installation that applies here, by `plugin@marketplace`."""
    known = settings.load(host.user_settings().parent / "plugins" / "installed_plugins.json").get("plugins")
    return {
        name: Path(str(at(copy, "installPath")), "hooks", "hooks.json")
        for name, copies in (known.items() if isinstance(known, dict) else ())
        if name.startswith(f"{PLUGIN}@") and isinstance(copies, list)
        for copy in copies
        if root.is_relative_to(str(at(copy, "projectPath") or root))
    }


def _is_enabled(host: InstallableHost, root: Path, name: str) -> bool:
    return bool(_in_force(host, root, "enabledPlugins", name)[0])


def _in_force(host: InstallableHost, root: Path, *keys: str) -> tuple[object, Path | None]:
    for file in (*MANAGED, *reversed(settings.files_of(host, root))):
        if (value := at(settings.load(file), *keys)) is not None:
            return value, file
    return None, None
