"""The index is held to a plain loop over every clause."""

from hypothesis import given, settings
from hypothesis import strategies as st

from guard.core.action import Action, ActionKind, Effect
from guard.core.call import Call
from guard.core.decision import Clause
from guard.matching.clauses import ClauseTest
from guard.matching.index import ClauseIndex


def some(*values):
    return st.lists(st.sampled_from(values), min_size=1, max_size=2).map(tuple)


def one(*values):
    return st.sampled_from((None, *values))


FIELDS = {
    "tool": some("Write", "w*", "{send,post}_mail", "[sp]*"),
    "path": some("a/**", "/a/b", "*.js", "**/b/*.{js,py}", "a/[bc]/x.py", "[id]", "./a//b/", "?", "**", "É.js", "a b"),
    "recipient": some("ann@x.org", "@x.org", "*@y.org", "#ops", "Ann <ANN@x.org>"),
    "repo": some("o/r", "r", "O/*"),
    "package": some("a_b", "@s", "a.*", "g.org/m"),
    "command": some("git push -f", "rm ./a/", "pip3 install", "git push +main", "X=1 go", "g?t"),
    "contains": some("Foo Bar", "é", " x"),
    "regex": some("^foo", r"b.r$", "(?i)É"),
}
CLAUSES = (
    st.lists(st.sampled_from(list(FIELDS)), min_size=1, max_size=2)
    .flatmap(lambda names: st.fixed_dictionaries({name: FIELDS[name] for name in names}))
    .map(lambda fields: Clause(**fields))
)
ACTIONS = st.builds(
    Action,
    kind=st.sampled_from(ActionKind),
    effect=st.sampled_from([Effect.ADD, Effect.ADD, Effect.READ]),
    path=one("a", "a/b", "a/b/x.py", "/a/b/c.js", "z/[id]/p", "i", "É.js", "q/a b"),
    recipients=some("ann@x.org", "ann+t@x.org", "bo@m.x.org", "c@y.org", "#ops"),
    repo=one("o/r", "p/r"),
    package=one("a-b", "a.b", "@s/p", "g.org/m/v2"),
    command=st.sampled_from([(), ("git", "push", "-f", "main"), ("rm", "a"), ("pip", "install"), ("go",)]),
    added=st.sampled_from(["", "foo\nbar", "X=1 go É", "a x"]),
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(CLAUSES, max_size=8), ACTIONS, st.sampled_from(["Write", "mcp__m__send_mail", "x"]))
def test_the_index_misses_no_clause_that_matches(clauses, action, tool):
    tests, call = [ClauseTest(clause) for clause in clauses], Call(tool, {})
    matching = {number for number, test in enumerate(tests) if test.evidence(call, action) is not None}
    assert matching <= set(ClauseIndex(tests).candidates(call, action))


def test_the_index_passes_over_clauses_that_cannot_match():
    clauses = [Clause(path=("src/**",), contains=(f"word{n}x",)) for n in range(200)]
    clauses += [Clause(path=(f"src/part{n}x/**",)) for n in range(200)]
    action = Action(ActionKind.FILE_WRITE, path="src/part7x/a.py", added="word9x")
    assert ClauseIndex([ClauseTest(clause) for clause in clauses]).candidates(Call("Write", {}), action) == [9, 207]
