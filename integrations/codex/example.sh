#!/bin/sh
# What Codex is told when its model tries a forbidden write. Needs `guard` on PATH.
set -eu
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"
mkdir .guard
cat >.guard/rules.yaml <<'END'
version: 1
rules:
  - id: open-archive
    reason: The login locked out paying readers.
    forbid: {path: "archive/login.*"}
END

guard install codex --project --no-model
GUARD_RESIDENT=off guard hook codex <<'END'
{"hook_event_name": "PreToolUse", "session_id": "example", "tool_use_id": "call-1", "tool_name": "apply_patch",
 "tool_input": {"command": "*** Begin Patch\n*** Add File: archive/login.js\n+checkPassword()\n*** End Patch\n"}}
END
echo
