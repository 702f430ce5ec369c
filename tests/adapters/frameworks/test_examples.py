import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.frameworks
INTEGRATIONS = Path(__file__).parents[3] / "integrations"


@pytest.mark.parametrize(
    "name", ["langchain", "openai_agents", "pydantic_ai", "claude_agent_sdk", "crewai", "google_adk", "gptme"]
)
def test_the_example_shows_a_refusal(name, tmp_path):
    pytest.importorskip(f"guard.adapters.{name}", exc_type=ImportError)
    command = [sys.executable, INTEGRATIONS / name.replace("_", "-") / "example.py"]
    done = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stderr
    assert "BLOCKED by a recorded decision: Leave Ann alone" in done.stdout
