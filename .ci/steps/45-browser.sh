# The review page, in headless Chromium.
command -v "${GUARD_TEST_CHROMIUM:-chromium}" >/dev/null || apt_install chromium fonts-inter
run_make .venv/installed
.venv/bin/pip install --quiet playwright pillow
.venv/bin/pytest -q --no-skips -m browser tests/web
