import pytest

from guard.core.errors import ConfigError, InputError
from guard.review.cases import append_case, read_cases
from guard.review.evaluation.rates import Rate

ARGS = {
    "content": "  indented\n\ttab \r\nno\u00a0break é\n\n",
    "lines": "one\ntwo\n",
    "looks": ["1e3", "tRUE", "null", "", "no", "a: b #c"],
    "values": [1, 2.5, True, None, {}],
}


def test_appended_cases_read_back_exactly(tmp_path):
    path = tmp_path / "cases" / "feedback.yaml"
    first = append_case(path, "Write", ARGS, "catch", decision="No: Wheel", class_="detour", note="Seen twice.")
    second = append_case(path, "Bash", {"command": "ls"}, "allow")
    assert read_cases(path) == [first, second]
    assert (first.args, first.decision, first.class_) == (ARGS, "No: Wheel", "detour")


def test_appending_keeps_what_was_written_and_adds_a_case_once(tmp_path):
    path, mine = tmp_path / "a.yaml", "# mine\n- {tool: A, args: {}, expect: allow}"
    path.write_text(mine)
    for _ in range(2):
        append_case(path, "B", {}, "allow", decision="x")
    assert path.read_text().startswith(mine)
    assert [case.tool for case in read_cases(path)] == ["A", "B"]
    with pytest.raises(InputError, match=r"a\.yaml:3 has this call with `expect: allow`"):
        append_case(path, "B", {}, "catch", decision="x")


@pytest.mark.parametrize("text", ["[{tool: A, args: {}, expect: allow}]\n", "- {tool: A"])
def test_a_file_that_would_not_load_afterwards_is_left_alone(tmp_path, text):
    path = tmp_path / "a.yaml"
    path.write_text(text)
    with pytest.raises(ConfigError):
        append_case(path, "B", {}, "allow")
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("tool: A\n", ":1: a case file is a list"),
        ("- ls\n", ":1: a case must be a mapping"),
        ("- tool: A\n  args: {}\n  expect: cach\n", ":3: .*did you mean `catch`"),
        ("- tool: A\n  args: {}\n  expect: catch\n", ":3: .*needs `decision`"),
        ("- tool: A\n  args: ls\n  expect: allow\n", ":2: `args` must be a mapping"),
        ("\n- args: {}\n  expect: allow\n", ":2: `tool` is missing"),
    ],
)
def test_a_bad_case_is_named_by_its_line(tmp_path, text, error):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(ConfigError, match=rf"a\.yaml{error}"):
        read_cases(tmp_path / "a.yaml")


@pytest.mark.parametrize(("count", "interval"), [(0, (0, 0.2775)), (5, (0.2366, 0.7634)), (10, (0.7225, 1))])
def test_intervals_are_wilsons(count, interval):
    assert Rate(count, 10).interval == pytest.approx(interval, abs=1e-4)
