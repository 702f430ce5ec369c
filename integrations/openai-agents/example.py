"""A scripted model tries to write to somebody who asked to be left alone, and reads the guard's answer."""

import tempfile

from agents import Agent, RunConfig, Runner, function_tool
from agents.testing import ScriptedModel, assistant_message, function_call

from guard import Guard
from guard.adapters.openai_agents import guard_agent

LETTER = {"to": "ann@example.org", "body": "Any news?"}


@function_tool
def send_email(to: str, body: str) -> str:
    """Send a letter."""
    return "Sent."


with tempfile.TemporaryDirectory() as project, Guard.open(project, download=False) as guard:
    guard.decide("Leave Ann alone", reason="She asked us to stop.", forbidden="Emailing ann@example.org")
    call = function_call("send_email", LETTER, call_id="c1")
    model = ScriptedModel([[call], [assistant_message("I will leave her be.")]])

    agent = guard_agent(Agent("clerk", model=model, tools=[send_email]), guard)

    Runner.run_sync(agent, "Follow up with Ann.", run_config=RunConfig(tracing_disabled=True))
    print(model.last_call.input[-1]["output"])
