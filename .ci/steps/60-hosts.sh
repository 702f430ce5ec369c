# The real Claude Code, Codex and Gemini CLI, against a scripted model on loopback.
command -v npm >/dev/null || apt_install nodejs npm
command -v ps >/dev/null || apt_install procps
run_make .venv/installed
npm install --prefix .venv/hosts --no-audit --no-fund --loglevel error \
    @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0
GUARD_TEST_HOSTS=$PWD/.venv/hosts/node_modules/.bin .venv/bin/pytest -q --no-skips -m hosts
