"""Scripts made of harmless pieces are run by bash, and the shell reader must have foreseen what they did."""

import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from guard.actions.paths import Workspace
from guard.actions.shell import read_shell
from tests.properties.seeded import seeded

BASH = shutil.which("bash")
pytestmark = pytest.mark.skipif(not BASH, reason="needs bash")

STUB = '#!{bash}\nprintf "%s\\0" "${{0##*/}}" "$@" > "$CALLS/$$"\n'
PRELUDE = "v=one; w='two words'; e=; p=beta; all=(x 'y z')\n"
WORDS = [
    *r"""a -x --k=v 'a;b' "a|b" \; \> '' "" a#b \#a 'it'\''s' "q\"q" "a\b" '$v' \$v é "é" $'a\tb' $'\x41\101' $"a" $v
    "$v" ${v}s $w "$w" x$w"y" $e "$e" ${e:-d} "${e:-a;b}" ${v:-d} {a,b} x{1..3} '{a,b}' {} a=b if done } { ! ] [[ % @
    `echo` "'" '"' \\ a, 2 case esac in time '<<E' "#" '`' {a,a} {3..1} {a..c} {01..03} ${v:+alt} ${e:+alt} ${e-d}
    ${e:-$w} $'\0101' ${v%e} ${w##*o} ${w%%w*} ${v/o/x} "${w//o}" ${v^^} "${all[@]}" ${all[1]}""".split(),
    *["a\\ b", '"$(echo hi)"', "$(printf %s 'a)b')", "'a\nb'", "a\\\nb", "\\\n a"],
]
words = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join)
programs = st.sampled_from(
    ["alpha", "beta", "'alpha'", "al\\pha", 'a"lph"a', "$p", "K=1 alpha", "K='a b' beta", "command alpha", "$e beta"]
)
files = st.sampled_from(["f", "'g h'", "$v", '"$w"', "sub/f", "./f2", "é", "f\\;", "1", "${v}.txt", "sub/../f3"])
writes = st.builds("{}{}".format, st.sampled_from([">", "> ", ">>", "2>", "&> ", ">| ", "3> ", "&>>", "<> "]), files)
redirects = writes | st.sampled_from(["", "", "2>&1", ">/dev/null", "<<< a", "</dev/null", ">&2", "3>&-", ">&both"])
simple = st.one_of(
    st.builds("{} {} {}".format, programs, words, redirects),
    st.builds("{} alpha {}".format, redirects, words),
    st.builds("beta {} {} {}".format, words, redirects, words),
    st.builds("echo {} {}".format, words, writes),
    st.sampled_from(["v=other", "v+=more", "export v=set", "w=$v", ": # alpha ' \"\n:", "exec 4>held", "> bare"]),
)
PAIRS = [
    *["@; @", "@ && @", "! @ || @", "@ | @", "@ |& @", "@\n@", "@ &&\n@", "@ |\n@", "@ & wait; @", "@ # it's\n@"],
    *["if @; then @; fi", "if ! @; then :; else @; fi", "while @; do @; break; done", "( @ ); @", "{ @; @; } > out"],
    *["case a in a) @;; b) @;; esac", "case $v in (x|*) @ ;; esac; @", "for v in i 'j k'; do @; done; @"],
    *["( cd sub; @ ); @", "fn() { @; }; fn; @", "function fn { @; }\nfn\n@", "time @; @", "[[ a < b ]] && @; @"],
    *["x=$( @ ); @", ': "$( @ )"; @', ": <( @ ); wait $!; @", ": ${e:-$( @ )}; @", "(( 1 << 2 )); @; @"],
    *[
        "alpha <<E >doc\n$( @ )\nE\n@",
        "alpha <<'E' && beta\n$(\nE\n@; @",
        "beta <<-E\n\t'\n\tE\n@; @",
        ": $((1<<2)); @; @",
    ],
    *["alpha <<A <<B\n'\nA\n\"\nB\n@; @", "x=(a $( @ )); @", "[ -n a ] && @; @", "for ((i=0;i<1;i++)); do @; done; @"],
]


def fill(template, first, second):
    before, between, after = template.split("@")
    return before + first + between + second + after


@st.composite
def scripts(draw, depth=2):
    if not depth or (depth < 2 and draw(st.booleans())):
        return draw(simple)
    template, first = draw(st.sampled_from(PAIRS)), draw(scripts(depth - 1))
    # Within a substitution, bash 5.2 loses the first semicolon after a heredoc.
    assume(not (re.search(r"[$<]\( @", template) and "<<" in first))
    return fill(template, first, draw(scripts(depth - 1)))


@pytest.fixture(scope="module")
def stubs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stubs")
    for name in ("alpha", "beta"):
        (folder / name).write_text(STUB.format(bash=BASH))
        (folder / name).chmod(0o755)
    return folder


def unforeseen(stubs, script):
    """The commands that bash ran and the files that it wrote, less those among the actions."""
    with TemporaryDirectory() as scratch:
        work, calls = Path(scratch).resolve() / "work", Path(scratch) / "calls"
        (work / "sub").mkdir(parents=True)
        calls.mkdir()
        actions = read_shell(script, Workspace(work))
        environment = {"PATH": str(stubs), "CALLS": str(calls), "HOME": str(work)}
        subprocess.run(
            [BASH, "--norc", "-c", script], cwd=work, env=environment, input=b"", capture_output=True, timeout=60
        )
        ran = {tuple(call.read_text().split("\0")[:-1]) for call in calls.iterdir()}
        written = {file.relative_to(work).as_posix() for file in work.rglob("*") if file.is_file()}
    assert ("alpha", "first") in ran
    return (ran - {action.command for action in actions}) | (
        written - {action.path for action in actions if action.kind == "file.write"}
    )


@seeded(70)
@given(scripts())
def test_every_command_run_and_file_written_was_among_the_actions(stubs, script):
    assert not unforeseen(stubs, f"alpha first\n{PRELUDE}{script}")


@pytest.mark.parametrize(
    "script",
    [
        'save() { alpha "$@" > "$1"; shift; beta $1; }; save f \'g h\'',
        "enter() { cd sub; }; enter; alpha > f",
        "cd sub && alpha > f & wait; beta > g",
        "if :; then cd sub && alpha > f & wait; beta > g; fi",
        'all+=(w); for f in "${all[@]}"; do alpha > "${f%z}.md"; done',
        "set -- a 'b c'; beta \"$@\"; : ${n:=q}; alpha $n",
        "time { alpha a; }; time for f in a; do beta $f; done",
        "function fn { alpha a; }\nfn\nbeta <> f",
        "coproc alpha a; wait",
        "beta " + " ".join(WORDS),
    ],
    ids=range(10),
)
def test_forms_that_are_easy_to_misread(stubs, script):
    assert not unforeseen(stubs, f"alpha first\n{PRELUDE}{script}")


def test_what_cannot_be_foreseen_is_noticed(stubs):
    assert unforeseen(stubs, "alpha first; beta $((1 + 1)) > $((2 + 2))") == {("beta", "2"), "4"}
