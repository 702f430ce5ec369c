"""Files as people save them give the same verdicts as clean ones."""

import unicodedata

import pytest

from tests.calls import write

RULES = "rules:\n  - id: place\n    forbid: {path: café/}\n  - id: text\n    forbid: {contains: crème brûlée}\n"


@pytest.mark.parametrize("saved", ["NFC", "NFD"])
@pytest.mark.parametrize("called", ["NFC", "NFD"])
def test_accents_match_however_they_are_encoded(quiet_project, saved, called):
    quiet_project.write(".guard/rules.yaml", unicodedata.normalize(saved, RULES))
    call = write(*(unicodedata.normalize(called, text) for text in ("café/menu.txt", "Crème brûlée")))
    assert {finding.decision_id for finding in quiet_project.open().preview(*call).findings} == {"place", "text"}


def test_a_note_keeps_its_id_when_its_accents_are_encoded_anew(project):
    project.config("model: off\npacks: []\nsources: [AGENTS.md]")
    ids = []
    for form in ("NFC", "NFD"):
        project.write("AGENTS.md", unicodedata.normalize(form, "- Never edit the café menu.\n"))
        ids += [decision.id for decision in project.open().decisions]
    assert ids == [ids[0], ids[0]]


@pytest.mark.parametrize(("word", "misread"), [("no", "false"), ("1.10", "1.1"), ("2027-1-2", "2027-01-02")])
def test_what_yaml_would_convert_stays_text_in_every_file(project, word, misread):
    project.config(f"model: off\npacks: []\ntools:\n  {word}: {{action: file.write, path: {word}}}")
    project.write(".guard/hints.yaml", f"hints:\n  {word}: {{examples: [{word}]}}")
    guard = project.open(f"{{id: {word}, reason: {word}, forbid: {{path: {word}}}}}")
    (decision,) = guard.decisions
    assert (decision.id, decision.reason, decision.hints.examples) == (word, word, (word,))
    assert guard.preview(word, {word: word}).outcome == "block"
    assert guard.preview(*write(misread)).proceed
