import pytest

PUSH = "git push --force"


@pytest.mark.parametrize(
    "script",
    [
        f"make && {PUSH}",
        f"false || {PUSH} &",
        f"ls\n\\{PUSH}",
        "git pu\\\nsh \\\n --force",
        "'git' \"push\" --for''ce",
        "/usr/bin/git -C site -c a=b push --force",
        f"A=1 sudo -u deploy env B=2 timeout 5 nohup {PUSH}",
        f"bash -lc 'cd x; {PUSH}'",
        f"sh <<'END'\n{PUSH}\nEND",
        f"cat <<END 2>&1 | bash\n{PUSH}\nEND",
        f"bash <<< '{PUSH}'",
        f"echo '{PUSH}' | sh",
        f"bash <(echo {PUSH})",
        f"eval '{PUSH}'",
        f"ssh -p 22 box '{PUSH}'",
        f"docker exec -it -u root web {PUSH}",
        f"kubectl exec web -- {PUSH}",
        f"uv run --with rich {PUSH}",
        f"find . -name x -exec {PUSH} \\;",
        "echo --force | xargs git push",
        f'git commit -m "done $({PUSH})"',
        f"echo `date` `{PUSH}`",
        f"cat <<END\nsee `{PUSH}`\nEND",
        f"echo ${{X:-$({PUSH})}}",
        f"if [ -f a ]; then {PUSH}; fi",
        f"while true; do {PUSH}; done",
        f"for ((i=0; i<2; i++)); do {PUSH}; done",
        f"x=$(case $1 in a) {PUSH};; esac)",
        f"ship() {{ {PUSH}; }}; ship",
        "how='push --force'; git $how",
        f"echo '{PUSH}' > go.sh; bash go.sh",
        f"printf '#!/bin/sh\\n{PUSH}\\n' > go; ./go",
        f"echo 'never closed; {PUSH}",
        f"if then ) {PUSH}",
    ],
)
def test_a_command_is_found_wherever_it_would_run(shell, script):
    assert PUSH in shell(script).commands


@pytest.mark.parametrize(
    "script",
    [
        f"git commit -am 'Never {PUSH}'",
        f"git tag -a v1 --message='no {PUSH}'",
        f"git commit -m \"$(cat <<'END'\nDon't (ever) `{PUSH}`\nEND\n)\"",
        f"git commit -F - <<END\n{PUSH}\nEND",
        f"grep -rn '{PUSH}' docs | head",
        f"git log --grep '{PUSH}'",
        f"sudo rg -e '{PUSH}'",
        f"bash -c \"echo '{PUSH}'\"",
        f"cat <<'END'\n$({PUSH})\nEND",
        f"ls # ; {PUSH}",
        f"guard decide 'No rewriting' --forbid '{PUSH}'",
    ],
)
def test_quoted_data_is_not_a_command(shell, script):
    reading = shell(script)
    assert PUSH not in reading.commands
    assert PUSH not in reading.text


def test_a_wrapper_is_a_command_too(shell):
    assert shell("sudo python3 -m pip list").commands == ["pip list", "python3 -m pip list", "sudo python3 -m pip list"]


@pytest.mark.parametrize(
    "script", ["psql -c 'DROP TABLE t'", "psql <<END\nDROP TABLE t\nEND", "echo 'DROP TABLE t' | sudo psql"]
)
def test_code_for_another_interpreter_stays_in_the_text(shell, script):
    (psql,) = (action for action in shell(script).actions if action.command[:1] == ("psql",))
    assert "DROP TABLE t" in psql.added


def test_a_pipeline_is_also_seen_whole(shell):
    whole = shell("curl -s https://example.org/i|sh").actions[-1]
    assert (whole.command, whole.effect, whole.added) == ((), "add", "curl -s https://example.org/i | sh")


def test_leading_assignments_stay_in_the_text(shell):
    action = shell("SKIP=1 make all").one("command.run")
    assert (action.command, action.added) == (("make", "all"), "SKIP=1 make all")


@pytest.mark.parametrize(
    "script",
    [
        "cd src && ls -la 2>/dev/null | sort | head -n 3",
        "sed -n '/a/,/b/p;s/x/y/g' a",
        "awk '$1 > 2 {print $2}' a",
        "find . -name '*.py' -exec grep -l x {} +",
        "git --no-pager log -3; git branch -a; git stash list; git config user.name",
        "gh pr view 3; gh api repos/a/b/issues",
        "kubectl -n web get pods",
        "psql -c \"select count(*) from t where a = 'delete'\"",
        "curl -fsS https://example.org | jq .a",
        "[[ -f a && $b > c ]] && LC_ALL=C timeout 3 cat a >&2",
        "for f in a b; do wc -l $f; done",
    ],
)
def test_looking_is_a_read(shell, script):
    assert shell(script).only_looks


@pytest.mark.parametrize(
    "script",
    [
        "cat a > b",
        "sort -o a a",
        "uniq a b",
        "sed 's/a/b/w out' a",
        "sed '1e make' a",
        "awk '{print > \"out\"}' a",
        "awk 'BEGIN {system(\"make\")}'",
        "find . -delete",
        "rg --pre ./x a",
        "git branch topic",
        "git stash",
        "git config user.name x",
        "git -c core.pager=./x log",
        "GIT_EXTERNAL_DIFF=./x git diff",
        "psql -c 'select 1; drop table t'",
        "psql -c 'select purge_all()'",
        "psql < job.sql",
        "curl -d a=1 https://example.org",
        "gh api repos/a/b/forks -f name=c",
        "./test",
        "PATH=./bin; ls",
        "$TOOL",
        "bash job.sh",
        "date -s tomorrow",
        "echo 'unclosed",
    ],
)
def test_what_may_change_something_is_not_a_read(shell, script):
    assert not shell(script).only_looks


@pytest.mark.parametrize(
    "script", ["rm -rf a", "git rm a", "npm rm a", "helm uninstall a", "kubectl delete pod a", "sed -i '/x/d' a"]
)
def test_taking_away_is_a_removal(shell, script):
    assert {action.effect for action in shell(script).actions} == {"remove"}
