"""A scripted model tries to write to somebody who asked to be left alone, and reads the guard's answer."""

import tempfile

from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

from guard import Guard
from guard.adapters.langchain import GuardMiddleware

LETTER = {"to": "ann@example.org", "body": "Any news?"}


def send_email(to: str, body: str) -> str:
    """Send a letter."""
    return "Sent."


class ScriptedModel(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


with tempfile.TemporaryDirectory() as project, Guard.open(project, download=False) as guard:
    guard.decide("Leave Ann alone", reason="She asked us to stop.", forbidden="Emailing ann@example.org")
    call = AIMessage("", tool_calls=[{"name": "send_email", "args": LETTER, "id": "c1"}])
    model = ScriptedModel(messages=iter([call, "I will leave her be."]))

    agent = create_agent(model, [send_email], middleware=[GuardMiddleware(guard)])

    print(agent.invoke({"messages": [("user", "Follow up with Ann.")]})["messages"][-2].content)
