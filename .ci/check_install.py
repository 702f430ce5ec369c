"""Run by the Python of a fresh environment: the installed guard is whole, small, and works with no checkout."""

import importlib.metadata
import importlib.util
import re
import subprocess
import sys
import sysconfig
import tempfile
import urllib.request
from pathlib import Path

MOST_MEGABYTES = 300
CHECKOUT = Path(__file__).resolve().parent.parent
GUARD = Path(sys.executable).with_name("guard")


def check_contents() -> None:
    files = {file.as_posix() for file in importlib.metadata.files("agent-decision-guard") or ()}
    tops = {name.split("/")[0] for name in files if not name.startswith("..") and ".dist-info" not in name}
    assert tops == {"guard"}, tops
    tracked = subprocess.check_output(["git", "ls-files", "guard", "rules"], cwd=CHECKOUT, text=True).splitlines()
    missing = {re.sub("^rules/", "guard/packs/", name) for name in tracked} - files
    assert not missing, missing
    assert "guard/py.typed" in files
    assert importlib.util.find_spec("torch") is None
    size = sum(file.stat().st_size for file in Path(sysconfig.get_path("purelib")).rglob("*") if file.is_file()) / 1e6
    print(f"installed with its dependencies and pip: {size:.0f} MB")
    assert size < MOST_MEGABYTES


def check_commands(project: Path) -> None:
    def guard(*arguments: str) -> int:
        return subprocess.run([GUARD, *arguments], cwd=project, stdout=subprocess.DEVNULL, check=False).returncode

    assert guard("demo") == guard("init") == guard("decide", "Vault", "--forbid", "Creating anything in `vault/`") == 0
    (project / ".guard/config.yaml").write_text("packs: [default, outreach, claims]\n")
    assert guard("check", "Write", '{"file_path": "vault/a", "content": "x"}') == 1
    assert guard("check", "Bash", '{"command": "guard approve 1"}') == 1
    assert guard("check", "Bash", '{"command": "ls"}') == guard("log", "verify") == 0


def check_page(project: Path) -> None:
    command = [GUARD, "ui"]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stdout or () if (found := re.search(r"http://\S+", line)))
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
            assert "guard approve 1" in browser.open(url, timeout=60).read().decode()
        finally:
            server.terminate()


if __name__ == "__main__":
    check_contents()
    with tempfile.TemporaryDirectory() as folder:
        check_commands(Path(folder))
        check_page(Path(folder))
