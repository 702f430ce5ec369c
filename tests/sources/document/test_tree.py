import pytest
import yaml

from guard.core.errors import ConfigError
from guard.sources.document import tree
from guard.sources.document.tree import as_json, read_document


@pytest.fixture(autouse=True, params=["CSafeLoader", "SafeLoader"])
def with_and_without_libyaml(request, monkeypatch):
    monkeypatch.setattr(tree, "_LOADER", getattr(yaml, request.param, yaml.SafeLoader))


def read(text):
    return read_document(text.encode(), "f.yaml")


def bomb(template):
    return "a0: &a0 {x: y}\n" + "".join(
        f"a{n}: &a{n} " + template % ", ".join([f"*a{n - 1}"] * 9) + "\n" for n in range(1, 12)
    )


def test_scalars_stay_text():
    assert read("a: [no, 1.10, 2027-01-02, 0x1F, 1:30, null]").data == {
        "a": ["no", "1.10", "2027-01-02", "0x1F", "1:30", "null"]
    }


def test_json_types_are_there_for_the_asking():
    data = read('{a: [3, -1.5, true, null, "3", no, 007, 2027-01-02, !!str 4], b: }').data
    assert as_json(data) == {"a": [3, -1.5, True, None, "3", "no", "007", "2027-01-02", "4"], "b": None}


def test_pasted_spaces_are_plain_ones_unless_escaped():
    text = 'a:\n\u00a0\u00a0b:\u00a0git\u00a0pu\u200bsh\n  c: "\\u00a0"'
    assert read(text).data == {"a": {"b": "git push", "c": "\u00a0"}}


def test_anchors_and_merges_work():
    data = read("a: &a {x: 1, y: 1}\nb: &b {x: 2, z: 2}\nc: {y: 3, <<: [*a, *b]}\nd: *a").data
    assert data["c"] == {"x": "1", "y": "3", "z": "2"}
    assert data["d"] == data["a"]


@pytest.mark.parametrize("text", ["", "\n\n", "# later\n", "---\n", "---\n# later\n...\n"])
def test_a_file_may_be_empty(text):
    assert read(text).data is None


def test_a_closing_separator_is_not_a_second_document():
    assert read("---\na: b\n---\n").data == {"a": "b"}


@pytest.mark.parametrize(
    ("text", "line", "mend"),
    [
        ("a:\n\tb: c\n", 2, "spaces, not tabs"),
        ("a: b\npath: *.py\n", 2, "`*` in quotes"),
        ("a: b\npath: [x, **/y]\n", 2, "`*` in quotes"),
        ("a: b\npath: *draft\n", 2, "put it in quotes"),
        ("a: b\nto: @ann\n", 2, "`@` in quotes"),
        ("a: b\nreason: Note: it broke\n", 2, "holds `: ` in quotes"),
        ("a: b\namount: > 100\n", 2, '"> 100"'),
        ("a: b\nc: {amount: >= 100}\n", 2, '"> 100"'),
        ('a: b\nregex: "\\d+"\n', 2, "single quotes"),
        ('a: b\nc: "open\nd: e\nf: g\n', 2, "close the quote"),
        ("a: b\nc: [x, y\nd: e\nf: g\n", 2, "close the bracket"),
        ("a:\n    b: c\n  d: e\n", 3, "indented like"),
        ("a: b\nc:d\ne: f\n", 2, "space after the colon"),
        ("a: b\n<<<<<<< HEAD\nc: d\n", 2, "merge conflict"),
        ("```yaml\na: b\n```\n", 1, "Markdown fence"),
        ("Our rules\n\na: b\n", 1, "title or comment with `#`"),
        ("a: b\nc: \x1b[0m\n", 2, "U+001B"),
        ("a: b\nc: !important\n", 2, "`!` in quotes"),
        ("a: !!python/object/apply:os.getcwd []\n", 1, "as a tag"),
        ("a: b\nc: {{name}}\n", 2, "key must be text"),
        ("a: 1\nb: 2\na: 3\n", 3, "duplicate key `a`, first at f.yaml:1"),
        ("a: b\n---\nc: d\n", 2, "second YAML document"),
        ("a: &a [*a]\n", 1, "no finished anchor"),
        ("a: b\n<<: c\n", 2, "merges mappings"),
        pytest.param(bomb("[%s]"), 6, "aliases expand", id="alias bomb"),
        pytest.param(bomb("{<<: [%s]}"), 6, "aliases expand", id="merge bomb"),
        pytest.param("a: " + "[" * 100_000, 1, "levels deep", id="deep"),
        pytest.param(
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)),
            40,
            "levels deep",
            id="deep through aliases",
        ),
    ],
)
def test_broken_yaml_names_the_line_and_the_mend(text, line, mend):
    with pytest.raises(ConfigError) as caught:
        read(text)
    assert mend in caught.value.problem
    assert caught.value.source == f"f.yaml:{line}"
