"""`guard proxy` as a process: its streams, its signals and its exit status."""

import json
import signal
import subprocess
import sys

import pytest

from guard.cli import main
from tests.adapters.mcp.messages import MAIL, call, endings


def start(project, script):
    command = [sys.executable, "-m", "guard", "proxy", "--", sys.executable, "-u", "-c", script, "--root", "its own"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=project.root, text=True, **pipes)


def test_a_server_that_dies_leaves_its_call_unsettled_and_gives_its_status(project, guard):
    project.write(".guard/rules/broken.yaml", "rules: [")
    proxy = start(project, "print('Starting up'); input(); raise SystemExit(7)")
    out, err = proxy.communicate(json.dumps(call(1, "send_email", MAIL)) + "\n", timeout=60)
    assert proxy.returncode == 7
    assert "exited with status 7. The call may have run" in json.loads(out)["error"]["message"]
    assert "Starting up" in err
    assert "last good version" in err
    assert endings(guard) == [None]


def test_a_signal_reaches_the_server(project, guard):
    with start(project, """print('{"jsonrpc": "2.0", "method": "ready"}'); input()""") as proxy:
        assert "ready" in proxy.stdout.readline()
        proxy.terminate()
        assert proxy.wait(60) == 128 + signal.SIGTERM
        assert proxy.stderr.read() == ""


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["--", "./no-such-server"], "cannot start ./no-such-server"),
        (["--header", "A: b", "--", "cat"], "--header is for a URL"),
        (["--name", "a b", "--", "cat"], "--name may hold only"),
        (["--base", "nowhere", "--", "cat"], "is not a folder"),
        (["http://127.0.0.1/mcp", "more"], "give one URL"),
        (["http://127.0.0.1:port/"], "the URL cannot be read"),
        (["http:///mcp"], "the URL needs a host"),
        (["http://127.0.0.1/", "--header", "Bearer hunter2"], "'Name: value'"),
        (["http://127.0.0.1/", "--header", "A: hunter2\nB: c"], "printable ASCII"),
        (["http://127.0.0.1/", "--header", "A: ${NO_SUCH_TOKEN}"], "$NO_SUCH_TOKEN, which is not set"),
    ],
)
def test_bad_arguments_get_one_error_that_shows_no_secret(project, guard, capsys, monkeypatch, arguments, problem):
    monkeypatch.chdir(project.root)
    assert main(["proxy", *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert problem in err
    assert "hunter2" not in err
