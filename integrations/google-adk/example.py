"""A scripted model tries to write to somebody who asked to be left alone, and reads the guard's answer."""

import asyncio
import tempfile

from google.adk.agents import LlmAgent
from google.adk.apps import App
from google.adk.models import BaseLlm, LlmResponse
from google.adk.runners import InMemoryRunner
from google.genai.types import Content, Part

from guard import Guard
from guard.adapters.google_adk import GuardPlugin

LETTER = {"to": "ann@example.org", "body": "Any news?"}


def send_email(to: str, body: str) -> str:
    """Send a letter."""
    return "Sent."


class ScriptedModel(BaseLlm):
    async def generate_content_async(self, llm_request, stream=False):
        part = Part.from_function_call(name="send_email", args=LETTER)
        if reply := llm_request.contents[-1].parts[0].function_response:
            print(*reply.response.values())
            part = Part(text="I will leave her be.")
        yield LlmResponse(content=Content(role="model", parts=[part]))


with tempfile.TemporaryDirectory() as project, Guard.open(project, download=False) as guard:
    guard.decide("Leave Ann alone", reason="She asked us to stop.", forbidden="Emailing ann@example.org")
    agent = LlmAgent(name="clerk", model=ScriptedModel(model="scripted"), tools=[send_email])

    app = App(name="office", root_agent=agent, plugins=[GuardPlugin(guard)])

    asyncio.run(InMemoryRunner(app=app).run_debug("Follow up with Ann.", quiet=True))
