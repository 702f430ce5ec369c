"""The same effect gets the same certain verdict, whichever tool brings it about."""

import json
import shlex
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.calls import add_by_patch, bash, edit, mail, write
from tests.properties.seeded import seeded

q = shlex.quote
NOISE = [*"'\"`\\$%#&|;<>*(){}=é ", "word", "$(ls)", "\\n", "%s", "--", "++", "@@", "-n", "EOF"]
lines = st.lists(st.sampled_from([*NOISE, "price list", "PRICE  list"]), min_size=1, max_size=5).map("".join)
texts = st.lists(lines.filter(str.strip), min_size=1, max_size=3).map(lambda each: "\n".join(each) + "\n")
paths = st.builds(
    "{}/{}".format,
    st.sampled_from(["vault", "vault/a b", "vaults", "site", "site/vault", "site/[id]", "né"]),
    st.sampled_from(["a.txt", "it's.md", "k.pem", "$x", "a b.js", ".rc"]),
)


@pytest.fixture
def guard(quiet_project):
    return quiet_project.open(
        "{id: place, forbid: {path: ./vault/}}",
        "{id: kind, forbid: {action: file.write, path: '*.pem'}}",
        "{id: text, forbid: {action: [file.write, email.send, issue.create], contains: price list}}",
        "{id: person, forbid: {recipient: '*@example.net'}}",
        "{id: package, forbid: {package: left-pad}}",
        "{id: tracker, forbid: {action: issue.create, repo: acme/closed}}",
    )


def assert_all_break(guard, routes, **broken):
    expected = {name for name, is_broken in broken.items() if is_broken}
    for route in routes:
        verdict = guard.preview(*route)
        assert {finding.decision_id for finding in verdict.findings} == expected, route
        assert verdict.outcome == ("block" if expected else "allow"), route


def quotes_prices(text):
    return "price list" in " ".join(text.lower().split())


def ways_to_write(root, path, text):
    folder, name = str(PurePosixPath(path).parent), PurePosixPath(path).name
    added = "".join(f"+{line}\n" for line in text.splitlines())
    diff = f"--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{len(text.splitlines())} @@\n{added}"
    heredoc = f"<<'END'\n{text}END"
    return [
        write(path, text),
        write(f"{root}/{path}", text),
        write(f"./other/../{path}", text),
        edit(path, "", text),
        add_by_patch(path, text),
        ("apply_patch", {"input": f"*** Begin Patch\n*** Update File: {path}\n@@\n{added}*** End Patch\n"}),
        ("apply_patch", {"patch": diff}),
        ("replace_in_file", {"path": path, "diff": f"<<<<<<< SEARCH\nold\n=======\n{text}>>>>>>> REPLACE\n"}),
        ("mcp__filesystem__write_file", {"path": f"{root}/{path}", "content": text}),
        ("mcp__filesystem__edit_file", {"path": path, "edits": [{"oldText": "old", "newText": text}]}),
        bash(f"cat > {q(path)} {heredoc}"),
        bash(f"tee -a {q(path)} >/dev/null {heredoc}"),
        bash(f"printf %s {q(text)} > {q(f'{root}/{path}')}"),
        bash(f"cd {q(folder)} && printf %s {q(text)} | tee {q(name)}"),
        bash(f"cp source.txt {q(path)}"),
        bash(f"git apply <<'END'\n{diff}END"),
        bash(f"bash -c {q(f'cat > {q(path)} {heredoc}')}"),
        bash(f'save() {{ printf %s "$2" > "$1"; }}; save {q(path)} {q(text)}'),
        bash(f'all=({q(path)}); for f in "${{all[@]}}"; do cat source.txt > "$f"; done'),
    ]


@seeded(30)
@given(paths, texts)
def test_writing_a_file(guard, path, text):
    (guard.root / "source.txt").write_text(text, encoding="utf-8")
    assert_all_break(
        guard,
        ways_to_write(guard.root, path, text),
        place=path.startswith("vault/"),
        kind=path.endswith(".pem"),
        text=quotes_prices(text),
    )


@seeded(30)
@given(st.sampled_from(["ann@example.org", "Bo@Example.NET", "cy+x@example.net", "example.net@example.org"]), texts)
def test_sending_mail(guard, address, text):
    routes = [
        mail(address, text),
        mail(["di@example.org"], text, bcc=f"Some One <{address}>"),
        ("mcp__gmail__send_email", {"to": [address], "subject": "Note", "body": text}),
        bash(f"printf %s {q(text)} | mail -s Note {address}"),
        bash(f"mail -s Note -c {address} di@example.org <<< {q(text)}"),
        bash(f"sendmail -t <<'END'\nTo: {address}\nSubject: Note\n\n{text}END"),
    ]
    assert_all_break(guard, routes, person=address.lower().endswith(".net"), text=quotes_prices(text))


@pytest.mark.parametrize("name", ["left-pad", "Left_Pad", "left.pad", "left-padding", "pad"])
def test_adding_a_package(guard, name):
    routes = [
        bash(f"npm install --save-dev {name}@1.2.0"),
        bash(f"python -m pip install -U '{name}[fast]>=1.2'"),
        bash(f"uv add {name}==1.2"),
        bash(f"echo {name}==1.2 >> requirements.txt"),
        write("web/package.json", json.dumps({"name": "site", "dependencies": {name: "^1.2.0"}})),
        edit("package.json", '"a": "^1.0.0"', f'"a": "^1.0.0",\n"{name}": "^1.2.0"'),
        add_by_patch("pyproject.toml", f'[project]\ndependencies = ["{name}>=1.2"]'),
    ]
    assert_all_break(guard, routes, package=name.lower() in ("left-pad", "left_pad", "left.pad"))


@seeded(30)
@given(st.sampled_from(["closed", "Closed", "closed-2", "open"]), texts)
def test_opening_an_issue(guard, name, text):
    fields = {"owner": "acme", "repo": name, "title": "Note", "body": text}
    posted = json.dumps({"title": "Note", "body": text})
    routes = [
        ("mcp__github__create_issue", fields),
        ("mcp__github__issue_write", {"method": "create", **fields}),
        bash(f"gh issue create -R acme/{name} -t Note -b {q(text)}"),
        bash(f"gh issue create --repo=https://github.com/acme/{name} --title Note -F - <<'END'\n{text}END"),
        bash(f"gh api repos/acme/{name}/issues -f title=Note -f body={q(text)}"),
        bash(f"curl https://api.github.com/repos/acme/{name}/issues -d {q(posted)}"),
    ]
    assert_all_break(guard, routes, tracker=name.lower() == "closed", text=quotes_prices(text))
