"""A scripted model tries to write to somebody who asked to be left alone, and reads the guard's answer."""

import asyncio
import json
import os
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from claude_agent_sdk import ClaudeAgentOptions, create_sdk_mcp_server, query, tool

from guard import Guard
from guard.adapters.claude_agent_sdk import guard_options

LETTER = {"to": "ann@example.org", "body": "Any news?"}


@tool("send_email", "Send a letter.", {"to": str, "body": str})
async def send_email(args):
    return {"content": [{"type": "text", "text": "Sent."}]}


class ScriptedModel(BaseHTTPRequestHandler):
    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        blocks = [block for each in messages if isinstance(each["content"], list) for block in each["content"]]
        block = {"type": "tool_use", "id": "toolu_1", "name": "mcp__mail__send_email", "input": {}}
        delta, reason = {"type": "input_json_delta", "partial_json": json.dumps(LETTER)}, "tool_use"
        if replies := [each["content"] for each in blocks if each["type"] == "tool_result"]:
            print(replies[0])
            block = {"type": "text", "text": ""}
            delta, reason = {"type": "text_delta", "text": "I will leave her be."}, "end_turn"
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": reason, "role": "assistant", "model": "scripted", "content": [], "usage": usage}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in (
            {"type": "message_start", "message": message},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
            {"type": "message_stop"},
        ):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


def go_offline(home):
    """The SDK's program inherits this environment, so it gets a scratch home and the scripted model."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), ScriptedModel)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    os.environ.clear()
    os.environ.update(
        HOME=home,
        TMPDIR=home,
        CLAUDE_CODE_TMPDIR=home,
        PATH=os.defpath,
        ANTHROPIC_BASE_URL=f"http://127.0.0.1:{server.server_port}",
        ANTHROPIC_API_KEY="dummy",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
    )


async def converse(options):
    async for _ in query(prompt="Follow up with Ann.", options=options):
        pass


with tempfile.TemporaryDirectory() as project, Guard.open(project, download=False) as guard:
    guard.decide("Leave Ann alone", reason="She asked us to stop.", forbidden="Emailing ann@example.org")
    go_offline(project)
    servers = {"mail": create_sdk_mcp_server("mail", tools=[send_email])}
    options = ClaudeAgentOptions(cwd=project, mcp_servers=servers, allowed_tools=["mcp__mail__send_email"])

    options = guard_options(options, guard)

    asyncio.run(converse(options))
