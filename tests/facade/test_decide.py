import pytest

from guard import ConfigError, InputError
from tests.calls import write


@pytest.fixture
def guard(project):
    project.config("model: off")
    return project.open()


def test_a_decision_is_in_force_at_once_and_until_superseded(project, guard):
    other = project.open()
    decision = guard.decide("Paywall", reason="It leaked.", forbidden=["Creating anything in `pay/`"], instead="Ask.")
    assert (decision.id, decision.reason, decision.instead) == ("paywall", "It leaked.", "Ask.")
    assert other.check(*write("pay/a.js")).outcome == "block"
    before = (project.root / "DECISION_LOG.md").read_text()
    assert guard.decide("Paywall", reason="We need the money.", supersedes="Paywall").id == "paywall-2"
    assert other.check(*write("pay/a.js")).outcome == "allow"
    assert (project.root / "DECISION_LOG.md").read_text().startswith(before)


def test_a_decision_can_end(guard, clock):
    guard.decide("Freeze", forbidden="Creating anything in `pay/`", until="2d")
    clock.advance(days=1)
    assert guard.check(*write("pay/a.js")).outcome == "block"
    clock.advance(days=1)
    assert guard.check(*write("pay/a.js")).outcome == "allow"


@pytest.mark.parametrize(
    "entry", [{"title": " "}, {"supersedes": "Nothing"}, {"until": "soon"}, {"until": "2020-01-01"}, {"forbidden": [3]}]
)
def test_a_bad_entry_writes_nothing(project, guard, entry):
    with pytest.raises(InputError):
        guard.decide(**{"title": "Paywall", **entry})
    assert not (project.root / "DECISION_LOG.md").exists()


def test_an_entry_made_while_the_rules_are_broken_is_kept_and_says_it_is_not_in_force(project, guard):
    project.rules("{id: [}")
    with pytest.raises(ConfigError, match="not in force"):
        guard.decide("Paywall")
    assert "Paywall" in (project.root / "DECISION_LOG.md").read_text()
