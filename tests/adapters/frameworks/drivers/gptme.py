"""gptme's own command line, with its offline model made to play the replies in a JSON file. Run as a program."""

import json
import sys
from pathlib import Path

from gptme.cli.main import main
from gptme.llm import llm_mock
from gptme.logmanager import LogManager

script = Path(sys.argv[1])
replies, read, requests = iter(json.loads(script.read_text())), [], []


def reply(messages, model):
    if not any(each.role == "user" and each.content == "Go." for each in messages):
        return "A title"
    said = [place for place, each in enumerate(messages) if each.role == "assistant"]
    requests.append("\n".join(each.content for each in messages))
    script.with_name("requests.json").write_text(json.dumps(requests))
    if said and len(requests) > 1:
        read.append("\n".join(each.content for each in messages[said[-1] + 1 :]))
        script.with_name("read.json").write_text(json.dumps(read))
    text = next(replies, "Done.")
    if text.startswith("COMPACT"):
        compact(LogManager.get_current_log())
    return text


def compact(manager):
    """As gptme's own compaction ends: with a shorter view of the log."""
    manager.create_view("compacted-001", [each for each in manager.log if "# Guard brief" not in each.content])
    manager.switch_view("compacted-001")


llm_mock._generate = reply
main(["--model", "mock/static", "--non-interactive", "--name", "scripted", *sys.argv[2:], "Go."])
