"""What makes Cursor ignore a whole hooks.json."""

from collections.abc import Iterator, Sequence

from guard.adapters.hooks import settings
from guard.adapters.hooks.host import InstallableHost
from guard.adapters.hooks.settings import InstalledHook
from guard.service.doctor.report import Result, Setting, at, problem


def traps(host: InstallableHost, hooks: Sequence[InstalledHook], setting: Setting) -> Iterator[Result]:
    for file in dict.fromkeys(hook.file for hook in hooks):
        content, ignored = settings.load(file), f"Cursor ignores {file}"
        if file.is_symlink():
            yield problem(host.name, f"{ignored}, which is a symbolic link", "put a copy in the link's place")
        if type(content.get("version")) is not int:
            yield problem(host.name, f"{ignored}, which has no version number", 'set `"version": 1` in it')
        for event, entries in content["hooks"].items():
            if not isinstance(entries, list) or not all(map(_is_well_formed, entries)):
                mend = "make it a list of objects, each with a `command` and any `timeout` as a number"
                yield problem(host.name, f"{ignored}, since `hooks.{event}` is malformed", mend)


def _is_well_formed(entry: object) -> bool:
    action = at(entry, "prompt" if at(entry, "type") == "prompt" else "command")
    return isinstance(action, str) and bool(action) and isinstance(at(entry, "timeout"), int | float | None)
