#!/bin/sh
# What Claude Code is told when its model tries a forbidden write. Needs `guard` on PATH.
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

guard install claude-code --project --no-model
GUARD_RESIDENT=off guard hook claude-code <<'END'
{"hook_event_name": "PreToolUse", "session_id": "example", "tool_use_id": "call-1", "tool_name": "Write",
 "tool_input": {"file_path": "archive/login.js", "content": "checkPassword()"}}
END
echo
