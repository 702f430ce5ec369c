"""Claude Agent SDK: `options = guard_options(ClaudeAgentOptions(...))`.

The SDK's callbacks speak Claude Code's hook JSON, so they are answered by the code that answers its command hooks.
"""

import asyncio
import json
from dataclasses import replace
from typing import Any

from guard.adapters.gate import Gate, needs_extra
from guard.adapters.hooks import HOSTS
from guard.adapters.hooks.host import TIMEOUT
from guard.adapters.hooks.responder import Responder
from guard.facade.guard import Guard

with needs_extra("claude-agent-sdk"):
    from claude_agent_sdk import (
        CanUseTool,
        ClaudeAgentOptions,
        HookMatcher,
        PermissionResultDeny,
        ToolPermissionContext,
    )

_HOST = HOSTS["claude-code"]


def guard_options(
    options: ClaudeAgentOptions | None = None,
    guard: Guard | None = None,
    *,
    session: str | None = None,
    approvals: bool = True,
) -> ClaudeAgentOptions:
    """A copy of the options with the guard's hooks added. With `approvals`, an `ask` goes to their `can_use_tool`."""
    options = options or ClaudeAgentOptions()
    gate = Gate(guard or Guard.open(options.cwd))
    responder, ask = Responder(gate.guard), options.can_use_tool
    overrides = {"session_id": session} if session else {}
    if not (approvals and (ask or options.permission_prompt_tool_name)):
        overrides["permission_mode"] = "dontAsk"

    def respond(payload: Any) -> Any:
        answer = responder.respond(_HOST.name, json.dumps({**payload, **overrides}).encode())
        return json.loads(answer) if answer.startswith("{") else {}

    async def hook(payload: Any, tool_use_id: str | None, context: object) -> Any:
        return await asyncio.to_thread(respond, payload)

    async def begin_turn(payload: Any, tool_use_id: str | None, context: object) -> Any:
        """Turns are told apart by the end of each batch of calls, so an empty one marks off the first."""
        return await hook({**payload, "hook_event_name": "PostToolBatch"}, tool_use_id, context)

    hooks: dict[Any, list[HookMatcher]] = dict((options.hooks or {}).items())
    for event in _HOST.moments:
        ours = HookMatcher(hooks=[hook], timeout=TIMEOUT, on_failure="block" if event == "PreToolUse" else None)
        hooks[event] = [*hooks.get(event, ()), ours]
    for event in ("UserPromptSubmit", "SubagentStart"):
        hooks[event] = [*hooks.get(event, ()), HookMatcher(hooks=[begin_turn], timeout=TIMEOUT)]
    return replace(options, hooks=hooks, can_use_tool=_noting_denials(gate, ask) if ask else None)


def _noting_denials(gate: Gate, ask: CanUseTool) -> CanUseTool:
    """A yes is logged by the hook that follows the call. No hook follows a no."""

    async def can_use_tool(tool: str, args: dict[str, Any], context: ToolPermissionContext) -> Any:
        answer = await ask(tool, args, context)
        if isinstance(answer, PermissionResultDeny) and context.tool_use_id:
            await asyncio.to_thread(gate.deny_where, lambda record: record.body["call_id"] == context.tool_use_id)
        return answer

    return can_use_tool
