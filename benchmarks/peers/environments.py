"""Where each engine is installed, and the environment variables that it runs with."""

import os
import subprocess
import sys
import venv
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub.constants import HF_HUB_CACHE

from guard.matching.embedding.arrays import user_cache

_CACHE = user_cache().parent
_NO_TELEMETRY = {"DO_NOT_TRACK": "1", "OTEL_SDK_DISABLED": "true", "HF_HUB_OFFLINE": "1"}


@dataclass(frozen=True)
class Peer:
    name: str
    engine: str
    """Its function in engines.py."""
    package: str
    version: str
    extras: str = ""

    @property
    def programs(self) -> Path:
        return _CACHE / "guard-bench" / f"{self.package}-{self.version}" / "bin"

    def install(self) -> None:
        folder = self.programs.parent
        if (folder / "installed").exists():
            return
        print(f"installing {self.package} {self.version} in {folder}", file=sys.stderr)
        venv.create(folder, clear=True, symlinks=True, with_pip=True)
        requirement = f"{self.package}{self.extras}=={self.version}"
        subprocess.run([self.programs / "pip", "install", "--quiet", requirement], check=True, stdout=sys.stderr)
        (folder / "installed").touch()


TOOLKIT = Peer("Agent Governance Toolkit", "toolkit", "agent-governance-toolkit-core", "5.0.0")
EDICTUM = Peer("Edictum", "edictum", "edictum", "0.19.0", "[yaml]")
AVAKILL = Peer("AvaKill", "avakill", "avakill", "1.2.0")
MNEME = Peer("Mneme", "mneme", "mneme-hq", "0.10.0")
PEERS = (TOOLKIT, EDICTUM, AVAKILL, MNEME)
OWN_PROGRAMS = Path(sys.executable).parent


def clean_environment(home: Path, programs: Path) -> dict[str, str]:
    """None of the user's settings or keys. Only the caches that hold the embedding model are shared."""
    home.mkdir(exist_ok=True)
    return {
        **dict.fromkeys(("HOME", "TMPDIR", "XDG_RUNTIME_DIR"), str(home)),
        "PATH": f"{programs}{os.pathsep}{os.defpath}",
        "PYTHONUTF8": "1",
        "XDG_CACHE_HOME": str(_CACHE),
        "HF_HUB_CACHE": HF_HUB_CACHE,
        **_NO_TELEMETRY,
    }
