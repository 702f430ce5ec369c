# The wheel, and an install from a git URL, work outside the checkout.
run_make .venv/installed
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

.venv/bin/pip wheel --quiet --no-deps --wheel-dir "$scratch" .
cd "$scratch"
"$checkout/.venv/bin/python" -m venv env
wheel=(*.whl)
env/bin/pip install --quiet "${wheel[0]}[ui]"
env/bin/python -I "$checkout/.ci/check_install.py"

env/bin/pip uninstall --quiet --yes agent-decision-guard
env/bin/pip install --quiet "git+file://$checkout"
env/bin/python -I "$checkout/.ci/check_install.py"
