from hypothesis import given
from hypothesis import strategies as st

from tests.calls import bash, mail, read, write
from tests.properties.seeded import seeded

CALLS = [
    write("vault/a.txt", "the price list"),
    write("vault/open/a.txt"),
    read("vault/a.txt"),
    bash("git push --force && npm i left-pad"),
    bash("rm -rf vault"),
    mail("ann@example.org", "the price list"),
]
BANS = [
    "forbid: {path: vault/}",
    "forbid: {path: vault/, except: {path: vault/open/}}",
    "forbid: {action: [file.read, file.delete], path: vault}",
    "forbid: {contains: price list}",
    "forbid: {contains: price, except: {recipient: ann@example.org}}",
    "forbid: {fuzzy: the prize list}",
    "forbid: {regex: 'rm -\\w+'}",
    "forbid: {command: git push --force}",
    "forbid: {package: left-pad}",
    "forbid: {recipient: '*@example.org'}",
    "forbid: 'Creating anything in `vault/`, except `vault/open/`'",
    "limit: {action: email.send, max: 5}",
]
TERMS = [
    "",
    "outcome: flag",
    "outcome: pause",
    "outcome: ask",
    "mode: shadow",
    "until: 2020-01-01",
    "fine: [price list]",
]
rules = st.builds("{}, {}".format, st.sampled_from(BANS), st.sampled_from(TERMS))


def verdicts(project, rules):
    with project.open(*(f"{{id: rule-{name}, {rule}}}" for name, rule in rules)) as guard:
        return [guard.preview(*call) for call in CALLS]


def certain(verdict):
    return {(each.decision_id, each.outcome) for each in verdict.findings if each.matcher == "pattern"}


@seeded(20)
@given(st.lists(rules, min_size=1, max_size=4), rules, st.integers(0, 4))
def test_adding_a_rule_never_weakens_a_certain_verdict(quiet_project, rules, new, place):
    named = list(enumerate(rules))
    before = verdicts(quiet_project, named)
    after = verdicts(quiet_project, [*named[:place], ("new", new), *named[place:]])
    for old, now in zip(before, after, strict=True):
        assert certain(old) <= certain(now)
        assert now.outcome.rank >= old.outcome.rank or not certain(old)
