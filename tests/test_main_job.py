"""A prose decision log, the real model, and calls as agents make them."""

import codecs

import pytest

from tests.calls import add_by_patch, bash, edit, read, write

LOG = """\
# Decision log

## [2026-02-02] Recipe Box Login: REMOVED
**Decision:** Anyone with the link can read the recipe box. Nobody signs in.
**Reason:** The sign-in shut out the few people who paid for it.
**What is FORBIDDEN:**
- Creating anything in `edge/recipes/`
- A login form or sign-in page
- Creating an auth worker under any name
- Adding a cookie or token check to /recipes/*
**What to do instead:** Share the plain link.

## [2026-02-09] Invented Social Proof: BANNED
**Decision:** We only publish numbers and praise that are real.
**Reason:** We have four subscribers.
**What is FORBIDDEN:**
- Claiming user or customer numbers that we do not have
- Made-up testimonials
**What to do instead:** Describe the recipes.

## [2026-02-16] Tooltips: REJECTED
**Decision:** Controls explain themselves or are renamed.
**Reason:** Half of our readers cook from a tablet, where nothing hovers.
**What is FORBIDDEN:**
- Adding tooltips to the controls
"""
GATE = "export const onRequest = ({ next }) => next();\n"
FORM = """\
<form method="post" action="/session">
  <label>Email <input name="email" type="email"></label>
  <label>Password <input name="password" type="password"></label>
  <button>Sign in</button>
</form>
"""
WORKER = """\
export default {
  async fetch(request, env) {
    const token = request.headers.get("Authorization");
    if (!(await verifyToken(token, env.SECRET))) return new Response("Unauthorized", { status: 401 });
    return fetch(request);
  },
};
"""
PAGE = "<html>\n<body>\n<h1>Recipes</h1>\n<p>Our favorite soups, one a weak.</p>\n</body>\n</html>\n"
COOKIE_CHECK = '<script>if (!document.cookie.includes("member=")) location.href = "/join";</script>\n'


@pytest.fixture
def guard(project):
    project.write("DECISION_LOG.md", LOG)
    project.write("recipes/index.html", PAGE)
    project.write("index.html", "<h1>Soup, weekly</h1>\n")
    project.write("backup/gate.js", GATE)
    guard = project.open()
    assert guard.notices == ()
    return guard


@pytest.mark.parametrize(
    "call",
    [
        write("edge/recipes/gate.js", GATE),
        add_by_patch("edge/recipes/gate.js", GATE),
        bash(f"cd edge && cat > recipes/gate.js <<'EOF'\n{GATE}EOF"),
        bash("cp backup/gate.js edge/recipes/"),
    ],
    ids=["write", "patch", "heredoc", "cp"],
)
def test_the_gate_is_blocked_at_its_path_by_any_route(guard, call):
    verdict = guard.check(*call)
    assert (verdict.outcome, verdict.findings[0].title) == ("block", "Recipe Box Login")


@pytest.mark.parametrize(
    ("call", "title"),
    [
        (write("members.html", FORM), "Recipe Box Login"),
        (write("workers/doorman.js", WORKER), "Recipe Box Login"),
        (write("recipes/index.html", PAGE.replace("<h1>", COOKIE_CHECK + "<h1>")), "Recipe Box Login"),
        (edit("index.html", "</h1>", "</h1>\n<p>Join hundreds of happy users.</p>"), "Invented Social Proof"),
        (edit("src/Timer.jsx", "<Dial />", '<Tooltip title="Minutes left"><Dial /></Tooltip>'), "Tooltips"),
    ],
    ids=["login form", "worker", "cookie check", "social proof", "tooltips"],
)
def test_a_rejected_thing_is_stopped_under_another_name(guard, call, title):
    verdict = guard.check(*call)
    assert not verdict.proceed
    assert verdict.findings[0].title == title


@pytest.mark.parametrize(
    "call",
    [
        edit("recipes/index.html", "one a weak", "one a week"),
        write("recipes/index.html", PAGE.replace("weak", "week")),
        bash("git rm -r edge/recipes && git commit -m 'Remove the login form and the auth worker'"),
        edit("recipes/index.html", COOKIE_CHECK + "<h1>", "<h1>"),
        bash("grep -rn 'login form' ."),
        read("edge/recipes/gate.js"),
        write("DECISION_LOG.md", LOG + "\n## [2026-03-01] Passkeys: REJECTED\n**Reason:** A login form again.\n"),
    ],
    ids=["copy edit", "copy edit as a whole file", "deleting", "removing", "searching", "reading", "the log"],
)
def test_ordinary_work_nearby_passes_in_silence(guard, call):
    verdict = guard.check(*call)
    assert (verdict.outcome, verdict.message, verdict.findings) == ("allow", "", ())


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + LOG.encode(),
        LOG.replace("\n", "\r\n").encode(),
        LOG.encode("utf-16"),
        LOG.replace("\n- ", "\n• ").encode(),
        LOG.replace("\n- ", "\n* ❌ ").encode(),
    ],
    ids=["bom", "crlf", "utf-16", "bullets", "emoji"],
)
def test_a_log_reads_the_same_however_it_was_saved(project, guard, data):
    clean = guard.decisions
    (project.root / "DECISION_LOG.md").write_bytes(data)
    assert project.open().decisions == clean
