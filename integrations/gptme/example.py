"""gptme's offline model echoes a prompt that saves a forbidden file, and gptme prints the guard's answer."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from guard import Guard

PROMPT = "Here it is.\n\n```save letters/ann.txt\nAny news?\n```\n"

with tempfile.TemporaryDirectory() as home:
    project = Path(home, "project")
    project.mkdir()
    with Guard.open(project, download=False) as guard:
        guard.decide("Leave Ann alone", reason="She asked us to stop.", forbidden="Creating `letters/ann.txt`")

    command = [sys.executable, "-m", "gptme", "--model", "mock/echo", "--non-interactive", "--tools", "save", PROMPT]
    offline = {"HOME": home, "PATH": os.defpath, "GPTME_MAX_STEPS": "1", "GPTME_TIKTOKEN_TIMEOUT": "0"}
    subprocess.run(command, cwd=project, env=offline, stdin=subprocess.DEVNULL, check=True)
