"""The official MCP client talks through `guard proxy` to a small file server. Needs `pip install mcp`."""

import asyncio
import sys
import tempfile
from pathlib import Path

from mcp import Client, StdioServerParameters
from mcp.server.mcpserver import MCPServer

RULES = """\
version: 1
rules:
  - id: open-archive
    reason: The login locked out paying readers.
    forbid: {path: "login.*"}
"""


def serve() -> None:
    server = MCPServer("files", log_level="WARNING")

    @server.tool()
    def write_file(path: str, content: str) -> str:
        Path(path).write_text(content)
        return f"Wrote {path}"

    server.run()


async def converse(project: Path) -> None:
    (project / ".guard").mkdir()
    (project / ".guard/rules.yaml").write_text(RULES)
    (project / ".guard/config.yaml").write_text("model: off\n")
    server = [sys.executable, str(Path(__file__).resolve()), "serve"]
    guarded = StdioServerParameters(command=sys.executable, args=["-m", "guard", "proxy", "--", *server], cwd=project)
    async with Client(guarded) as client:
        for path in ("login.js", "index.html"):
            result = await client.call_tool("write_file", {"path": path, "content": "..."})
            print(f"write_file {path}\n{result.content[0].text}\n")
    print("Files written:", [each.name for each in project.iterdir() if each.is_file()])


if __name__ == "__main__":
    if sys.argv[1:] == ["serve"]:
        serve()
    else:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(converse(Path(folder)))
