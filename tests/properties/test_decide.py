from hypothesis import given
from hypothesis import strategies as st

from tests.calls import write
from tests.properties.seeded import seeded

MARKUP = [*"#*_`~|:>-[]()\\&é中 \n", "```", "<!--", "-->", "**Forbidden:**", "word", "REJECTED", "2026-01-02", "Maps"]
texts = st.lists(st.sampled_from(MARKUP), max_size=6).map("".join)
filled = texts.filter(str.strip)
EARLIER = [
    "# Decisions",
    "## [2026-01-02] Maps: REJECTED\n**Forbidden:**\n- Creating anything in `maps/`",
    "## Café: REJECTED",
    "### D-1: Charts",
    "## Superseded",
    "# Proposed",
    "# Archive",
    "# [2026-01-03] Polls: REJECTED",
    "## Options",
    "## Template",
    "## Context\nWhy.\n## Decision\nWe will not draw.",
    "| Date | Decision |\n|---|---|\n| 2026-01-02 | No maps |",
    "- 2026-01-02: Dropped the maps.",
    "---\ntitle: Log\n---",
    *["---", "```", "~~~~", "<!--", "-->", "<details>", "> quoted", "- item\n  ```", "**Forbidden:**", "`", ""],
]
logs = st.builds(
    lambda parts, end, encoding: "\n".join(parts).replace("\n", end).encode(encoding),
    st.lists(st.sampled_from(EARLIER), max_size=5),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)


def fold(text):
    return " ".join(text.split())


def in_force(guard):
    return {(each.title, ban.text) for each in guard.decisions for ban in each.prohibitions if not ban.inferred}


@seeded(30)
@given(logs, filled, texts, st.lists(filled, min_size=1, max_size=2), texts)
def test_a_fresh_guard_reads_what_was_decided(quiet_project, log, title, reason, forbidden, instead):
    file = quiet_project.root / "DECISION_LOG.md"
    file.write_bytes(log)
    with quiet_project.open() as guard:
        earlier = in_force(guard)
        made = guard.decide(title, reason=reason, forbidden=forbidden, instead=instead)
    with quiet_project.open() as fresh:
        (read,) = (each for each in fresh.decisions if each.id == made.id)
        assert earlier <= in_force(fresh)
    assert (read.title, read.reason, read.instead, read.status) == (fold(title), fold(reason), fold(instead), "active")
    assert [ban.text for ban in read.prohibitions if not ban.inferred] == list(map(fold, forbidden))
    assert file.read_bytes().startswith(log)


def test_a_new_decision_does_not_take_the_status_of_the_last_chapter(quiet_project):
    quiet_project.write("DECISION_LOG.md", "# Proposed\n\n## [2026-01-02] Maps\n**Decision:** Draw none.\n")
    guard = quiet_project.open()
    guard.decide("Polls", forbidden="Creating anything in `polls/`")
    guard.decide("Ads")
    assert guard.check(*write("polls/a.js")).outcome == "block"
    assert (guard.root / "DECISION_LOG.md").read_text().count("# Decisions in force") == 1
