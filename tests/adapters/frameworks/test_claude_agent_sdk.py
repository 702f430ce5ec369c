import pytest

pytestmark = pytest.mark.frameworks


def test_a_built_in_tool_is_guarded_and_the_callers_hooks_still_run(load, project):
    driver, seen = load("claude_agent_sdk"), []
    project.config("model: off")
    guard = project.open("{id: open, reason: It locked readers out., forbid: [{path: gate.txt}]}")

    async def own(payload, tool_use_id, context):
        seen.append(payload["tool_name"])
        return {}

    turns = [[("Write", {"file_path": str(project.root / name), "content": "x"})] for name in ("gate.txt", "ok.txt")]
    hooks = {"PreToolUse": [driver.sdk.HookMatcher(hooks=[own])]}
    refusal, _ = driver.play(guard, turns, allowed_tools=["Write"], hooks=hooks)
    assert "It locked readers out." in refusal
    assert ([path.name for path in project.root.glob("*.txt")], seen) == (["ok.txt"], ["Write", "Write"])
