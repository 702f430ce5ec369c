"""A real MCP server, made with the official SDK. Run as a script, it serves on its standard streams."""

from pathlib import Path
from typing import Annotated

from mcp.server.mcpserver import Context, MCPServer
from mcp_types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult
from pydantic import BaseModel, Field


class Consent(BaseModel):
    agreed: bool


def build(folder):
    server = MCPServer("office", version="4.2", log_level="CRITICAL")

    @server.tool()
    async def write_file(
        path: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Path"})], content: str, ctx: Context
    ) -> str:
        await ctx.report_progress(1, 2)
        (folder / path).write_text(content)
        return "written"

    @server.tool()
    async def send_email(to: str, body: str, ctx: Context) -> str | InputRequiredResult:
        if not body:
            raise ValueError("the body is empty")
        if ctx.protocol_version < "2026":
            await ctx.elicit("Send it?", Consent)
        elif not ctx.input_responses:
            form = ElicitRequestFormParams(message="Send it?", requested_schema=Consent.model_json_schema())
            return InputRequiredResult(input_requests={"sure": ElicitRequest(params=form)}, request_state="asked")
        return f"sent to {to}"

    return server


if __name__ == "__main__":
    build(Path.cwd()).run()
