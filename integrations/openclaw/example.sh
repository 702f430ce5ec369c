#!/bin/sh
# What the plugin is told when the model tries a forbidden write. Needs `guard` on PATH.
set -eu
workspace=$(mktemp -d)
trap 'rm -rf "$workspace"' EXIT
cd "$workspace"
mkdir .guard
cat >.guard/rules.yaml <<'END'
version: 1
rules:
  - id: open-archive
    reason: The login locked out paying readers.
    forbid: {path: "archive/login.*"}
END

GUARD_RESIDENT=off guard hook openclaw <<'END'
{"hook_event_name": "before_tool_call", "session_id": "example", "tool_use_id": "call-1", "tool_name": "write",
 "tool_input": {"path": "archive/login.js", "content": "checkPassword()"}}
END
echo
