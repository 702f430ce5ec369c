"""Writes the plugin's hooks.json from the events that `guard install claude-code` registers."""

import json
from pathlib import Path

from guard.adapters.hooks import HOSTS

FILE = Path(__file__).parent / "plugin" / "hooks" / "hooks.json"


def hooks_json() -> str:
    host, script = HOSTS["claude-code"], 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh"'
    hooks = {event: [host.entry(f"{script} {event}", moment)] for event, moment in host.moments.items()}
    return json.dumps({"hooks": hooks}, indent=2) + "\n"


if __name__ == "__main__":
    FILE.write_text(hooks_json(), encoding="utf-8")
