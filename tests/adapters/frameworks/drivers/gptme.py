"""gptme's own command line, with its offline model made to play the replies in a JSON file. Run as a program."""

import json
import sys
from pathlib import Path

from gptme.cli.main import main
from gptme.llm import llm_mock

script = Path(sys.argv[1])
replies, read = iter(json.loads(script.read_text())), []


def reply(messages, model):
    if not any(each.role == "user" and each.content == "Go." for each in messages):
        return "A title"
    said = [place for place, each in enumerate(messages) if each.role == "assistant"]
    if said:
        read.append("\n".join(each.content for each in messages[said[-1] + 1 :]))
        script.with_name("read.json").write_text(json.dumps(read))
    return next(replies, "Done.")


llm_mock._generate = reply
main(["--model", "mock/static", "--non-interactive", "--name", "scripted", *sys.argv[2:], "Go."])
