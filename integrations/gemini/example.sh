#!/bin/sh
# What Gemini CLI is told when its model tries a forbidden write. Needs `guard` on PATH.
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

guard install gemini --project --no-model
GUARD_RESIDENT=off guard hook gemini <<'END'
{"hook_event_name": "BeforeTool", "session_id": "example", "tool_name": "write_file",
 "tool_input": {"file_path": "archive/login.js", "content": "checkPassword()"}}
END
echo
