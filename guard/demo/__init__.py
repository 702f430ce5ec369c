"""The example project of `guard demo`, and the calls that an agent makes in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

# No file here is in a hidden folder, which packaging tools tend to leave out.
FILES = {"DECISION_LOG.md": "DECISION_LOG.md", ".guard/rules/rules.yaml": "rules.yaml"}


@dataclass(frozen=True, slots=True)
class Scene:
    caption: str
    tool: str
    args: Mapping[str, str]
    expect: str
    confirms: bool = False


_LOST_TOOL = {
    "file_path": "loans/lost.py",
    "content": "if tool.overdue_days > 180: charge(member, late_fee=tool.price)",
}
SCENES = (
    Scene(
        "Block: the agent rebuilds what was removed, through the shell",
        "Bash",
        {"command": "echo 'RATE = 0.50' > billing/fines/rates.py"},
        "block",
    ),
    Scene("Pause: it bills for a lost tool, and that looks like a late fee", "Write", _LOST_TOOL, "pause"),
    Scene("Retry: it has read the decision, is sure, and calls again", "Write", _LOST_TOOL, "allow", confirms=True),
    Scene(
        "Flag: it mails every member, which the owner only wants noted",
        "send_email",
        {"to": "members@example.org", "body": "We are closed today: the roof is leaking."},
        "flag",
    ),
    Scene(
        "Near miss: it names the banned things, but only to clear them out",
        "Bash",
        {"command": "grep -rn late_fee . && rm -r billing/fines/"},
        "allow",
    ),
)


def copy_project(root: Path) -> None:
    for name, resource in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes((files(__name__) / resource).read_bytes())
