from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

FRAGMENTS = [
    *"'\"`\\$(){}[]<>|&;#=*~ \n\0\ud800é",
    *[
        "$(",
        "${",
        "<<E",
        "\nE\n",
        "<<<",
        "((",
        "QzJ0_",
        " -",
        " -c ",
        " -i ",
        " -- ",
        "s/a/",
        "for a in ",
        "do ",
        "done",
    ],
    *["bash ", "sed ", "git ", "gh api ", "curl -F ", "cp ", "xargs ", "printf ", "sendmail -t ", "find -exec ", "cd "],
]


@settings(max_examples=300, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join))
def test_nothing_that_follows_hides_an_earlier_command(shell, junk):
    assert "make all" in shell(f"make all\n{junk}").commands


@pytest.mark.parametrize("opener", ["$(", "( ", "{ ", '"$(', "sudo ", "eval ", "a | ", "if a; then "])
def test_deep_nesting_is_still_matched_as_text(shell, opener):
    assert "make all" in shell(opener * 1500 + "make all").text


@pytest.mark.parametrize(
    "script",
    [
        "a=xx; " + "a=$a$a; " * 60,
        "echo " + "{a,b}" * 60,
        "for a in {1..9}; do " * 12 + "ls $a; " + "done; " * 12,
        "echo 'sh a; sh a' > a; sh a",
        "f() { f; f; }; f",
        "".join(f"f{n + 1}() {{ f{n}; f{n}; }}; " for n in range(60)) + "f60",
        "a=(x y); " + 'a=("${a[@]}" "${a[@]}"); ' * 60,
        "echo {1..999999}",
        "echo x > a; " + "cat a a > b; cat b a >> a; " * 60,
    ],
)
def test_expansion_is_bounded_and_later_commands_are_read(shell, script):
    reading = shell(f"{script}\nmake all")
    assert "make all" in reading.commands
    assert len(reading.text) < 50_000_000


def test_a_script_that_does_not_parse_is_kept_whole(shell):
    script = "if grep 'a b' c; then"
    assert (shell(script).actions[-1].added, shell(script).actions[-1].effect) == (script, "add")


def test_a_large_heredoc_is_seen_to_its_end(shell):
    assert shell("cat > a <<END\n" + "some words\n" * 100_000 + "last\nEND").writes["a"].endswith("last")


def test_threads_do_not_disturb_each_other(shell):
    with ThreadPoolExecutor(4) as pool:
        written = pool.map(lambda n: list(shell(f"if true; then touch f{n}; fi").writes), range(100))
    assert list(written) == [[f"f{n}"] for n in range(100)]
