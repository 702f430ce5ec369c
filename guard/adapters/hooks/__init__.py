"""The coding agents that run a command around each tool call.

The hosts' modules need only the standard library, so that a broken installation can still refuse in each one's way.
"""

from guard.adapters.hooks.claude_code import ClaudeCode
from guard.adapters.hooks.codex import Codex
from guard.adapters.hooks.cursor import Cursor
from guard.adapters.hooks.gemini import Gemini
from guard.adapters.hooks.host import Host, InstallableHost, Payload
from guard.adapters.hooks.openclaw import OpenClaw
from guard.core.errors import InputError

HOSTS: dict[str, InstallableHost] = {host.name: host for host in (ClaudeCode(), Codex(), Gemini(), Cursor())}
OPENCLAW = OpenClaw()


def host_named(name: str) -> InstallableHost:
    if name == OPENCLAW.name:
        raise InputError("OpenClaw takes a plugin, which `openclaw plugins` manages: see integrations/openclaw")
    if name not in HOSTS:
        raise InputError(f"{name!r} is not a host with hooks: choose from {', '.join(HOSTS)}")
    return HOSTS[name]


def sender_of(payload: Payload, name: str) -> Host:
    """Cursor also runs the hooks in Claude Code's settings, and sends them its own payloads."""
    if name == OPENCLAW.name:
        return OPENCLAW
    return HOSTS["cursor"] if "cursor_version" in payload else host_named(name)
