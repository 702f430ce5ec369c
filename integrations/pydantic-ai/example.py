"""A scripted model tries to write to somebody who asked to be left alone, and reads the guard's answer."""

import tempfile

from pydantic_ai import Agent
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from guard import Guard
from guard.adapters.pydantic_ai import GuardCapability

LETTER = {"to": "ann@example.org", "body": "Any news?"}


def send_email(to: str, body: str) -> str:
    """Send a letter."""
    return "Sent."


def scripted_model(messages, info):
    if len(messages) == 1:
        return ModelResponse([ToolCallPart("send_email", LETTER)])
    print(messages[-1].parts[0].content)
    return ModelResponse([TextPart("I will leave her be.")])


with tempfile.TemporaryDirectory() as project, Guard.open(project, download=False) as guard:
    guard.decide("Leave Ann alone", reason="She asked us to stop.", forbidden="Emailing ann@example.org")

    agent = Agent(FunctionModel(scripted_model), tools=[send_email], capabilities=[GuardCapability(guard)])

    agent.run_sync("Follow up with Ann.")
