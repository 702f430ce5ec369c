"""A scripted model tries to write to somebody who asked to be left alone, and reads the guard's answer."""

import json
import os
import tempfile

from crewai import Agent, BaseLLM, Crew, Task
from crewai.tools import tool

from guard import Guard
from guard.adapters.crewai import guard_crews

LETTER = {"to": "ann@example.org", "body": "Any news?"}
os.environ["CREWAI_DISABLE_TELEMETRY"] = "true"


@tool
def send_email(to: str, body: str) -> str:
    """Send a letter."""
    return "Sent."


class ScriptedModel(BaseLLM):
    def supports_function_calling(self):
        return True

    def call(self, messages, *args, **options):
        if replies := [each["content"] for each in messages if each["role"] == "tool"]:
            print(replies[0])
            return "I will leave her be."
        return [{"id": "c1", "type": "function", "function": {"name": "send_email", "arguments": json.dumps(LETTER)}}]


with tempfile.TemporaryDirectory() as project, Guard.open(project, download=False) as guard:
    guard.decide("Leave Ann alone", reason="She asked us to stop.", forbidden="Emailing ann@example.org")
    model = ScriptedModel(model="scripted")
    agent = Agent(role="clerk", goal="Write letters.", backstory="A clerk.", llm=model, tools=[send_email])
    task = Task(description="Follow up with Ann.", expected_output="A word.", agent=agent)

    with guard_crews(guard):
        Crew(agents=[agent], tasks=[task], tracing=False).kickoff()
