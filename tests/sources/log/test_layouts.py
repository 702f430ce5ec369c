"""Logs without forbidden lists, in the layouts that people use."""

from datetime import UTC, datetime

import pytest

from guard.core.decision import Status
from guard.sources.log import read_log


def read(text):
    return read_log(text, "DECISIONS.md")[0]


def bans(text):
    return [ban.text for each in read(text) if each.status is Status.ACTIVE for ban in each.prohibitions]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("**Rejected:** Kafka (too heavy), Celery (needs a broker)", ["Using Kafka", "Using Celery"]),
        ("**Alternatives:** Kafka, Celery or Postgres", ["Using Kafka", "Using Celery"]),
        ("**Alternatives considered:**\n- **Kafka**: too heavy\n  - Needs Zookeeper", ["Using Kafka"]),
        ("- Rejected:\n  - Polling a folder — slow\n- Checked by: the load test", ["Polling a folder"]),
        ("**Options:**\n1. Kafka\n2. PostgreSQL with one table\n3. Do nothing", ["Using Kafka"]),
        ("### Alternatives\n#### Option A: Kafka\n- Fast\n\n**Rejected:** Costly cluster", ["Using Kafka"]),
        ("### Alternatives\n| Option | Why not |\n|---|---|\n| Kafka | heavy |", ["Using Kafka"]),
        ("**Why not Kafka?** Nobody can run it.", ["Using Kafka"]),
        ("**Rejected for now:** Kafka", ["Using Kafka"]),
        ("**Alternatives:**\n- Kafka (deferred to next year)", []),
        ("**Alternatives:** None were worth a look.", []),
        ("**Options:**\n- Kafka\n- Celery", []),
        ("**Consequences:**\n- ❌ No fan-out\n- ✅ One server", []),
    ],
)
def test_only_the_losing_options_are_inferred(body, expected):
    assert bans(f"## D-004: Job queue\n**Decision:** Use Postgres.\n{body}") == expected


@pytest.mark.parametrize("choice", ["Option 2", "2.", "方案 2"])
def test_a_choice_may_be_given_by_number(choice):
    assert bans(f"## D-1: Queue\n**Options:**\n1. Kafka\n2. Celery\n\n**Decision:** {choice}") == ["Using Kafka"]


def test_a_name_that_the_winner_shares_is_not_banned():
    options = "**Rejected:**\n- Svelte + Vite\n- Postgres triggers with `pg_notify`"
    (decision,) = read(f"## D-1: Stack\n**Decision:** Use Preact + Vite on Postgres.\n{options}")
    assert {name for ban in decision.prohibitions for name in ban.literals} == {"Svelte", "pg_notify"}


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Postgres over MySQL", ["Using MySQL"]),
        ("Use Vitest instead of Jest", ["Using Jest"]),
        ("Use Kafka instead of Celery (Rejected)", ["Use Kafka"]),
        ("Do not ship a desktop app", ["Do not ship a desktop app"]),
        ("JSON over HTTP", []),
        ("Keep the monolith (Rejected)", []),
        ("Never deploy without a green build", []),
    ],
)
def test_a_title_can_carry_the_verdict(title, expected):
    assert bans(f"## D-001: {title}\n**Why:** Measured.") == expected


TABLE = """\
# Decisions

| # | Date | Decision | Rationale | Alternatives | Status |
|---|---|---|---|---|---|
| D-1 | 2026-02-03 | Store sessions in SQLite | One file | Redis, Memcached | Accepted |
| D-2 | 2026-02-04 | No tracking pixels | Privacy | — | Superseded by D-4 |
| D-3 | 2026-02-05 | Add a chat widget | Nobody answers | | Rejected |
| D-4 | 2026-02-06 | Never pipe `curl | sh` | Unsafe | | Proposed |
"""


def test_each_row_of_a_decision_table_is_an_entry():
    first, second, _, fourth = read(TABLE)
    assert (first.title, first.reason, first.source) == ("Store sessions in SQLite", "One file", "DECISIONS.md:5")
    assert (first.date, second.status) == (datetime(2026, 2, 3, tzinfo=UTC), Status.SUPERSEDED)
    assert (fourth.reason, fourth.status) == ("Unsafe", Status.PROPOSED)
    assert bans(TABLE) == ["Using Redis", "Using Memcached", "Add a chat widget"]


def test_a_table_inside_an_entry_holds_data():
    text = "## D-1: Cache\n**Why:** Speed.\n\n| Item | Decision |\n|---|---|\n| Avatars | No caching |"
    assert [(each.title, each.prohibitions) for each in read(text)] == [("Cache", ())]


TOPICS = """\
# Decisions
- Never delete an entry.

## Storage
- **Database:** SQLite (NOT Postgres, MySQL) — one file to back up
- Backups run nightly
- No cloud sync
  - Why: Patient data stays here.

## Rejected
- Dark mode: nobody asked

## Superseded
- No mobile layout

## Open questions
- No ads?
"""


def test_bullets_under_topics_are_entries_with_the_status_of_their_heading():
    assert bans(TOPICS) == ["Using Postgres", "Using MySQL", "No cloud sync", "Dark mode"]
    assert [each.reason for each in read(TOPICS)[:3]] == [
        "one file to back up",
        "Patient data stays here.",
        "nobody asked",
    ]


def test_a_new_bullet_changes_no_id():
    longer = TOPICS.replace("## Storage\n", "## Storage\n- No FTP\n")
    assert {each.id for each in read(longer)} == {"no-ftp", *(each.id for each in read(TOPICS))}


def test_entries_under_a_retiring_heading_are_not_in_force():
    assert bans("## Superseded\n### D-1: Ads\n**Forbidden:** Banners\n## Active\n### D-2: No popups") == ["No popups"]


def test_a_bare_until_date_lasts_through_that_day():
    (decision,) = read("## Freeze\n**Forbidden:** Running `make deploy`\n**Until:** 2026-06-01")
    assert decision.status_at(datetime(2026, 6, 1, 23, 59, tzinfo=UTC)) is Status.ACTIVE
    assert decision.status_at(datetime(2026, 6, 2, tzinfo=UTC)) is Status.EXPIRED


def test_a_fence_may_hold_many_lines_that_look_like_headings():
    fenced = "".join(f"## [2026-01-0{day}] Fenced: REJECTED\n" for day in range(1, 8))
    assert bans(f"## D-1: Notes\n```\n{fenced}```\n## D-2: No popups") == ["No popups"]


def test_a_legend_of_statuses_is_no_decision():
    legend = "- **Accepted**: in force\n- **Rejected**: turned down\n"
    assert bans(f"# Decisions\n{legend}## Status legend\n{legend}## D-1: No popups") == ["No popups"]


def test_options_may_be_subheadings_and_a_refusal_never_names_the_winner():
    text = "## 2. Bundler\n### Options\n#### Vite\n#### Webpack\n### Decision\nVite. We will not write Vite plugins."
    (decision,) = read(text)
    assert [(ban.text, ban.literals) for ban in decision.prohibitions] == [
        ("We will not write Vite plugins.", ()),
        ("Using Webpack", ("Webpack",)),
    ]
