import pytest

from guard.continuity.survival import grade
from guard.matching.embedding import load_embedder

DECISION = "I will not email Katrin again until she replies, because she asked for space."
WORK = "Paid the florist. The seating plan must not be changed. Decided against a second band. Booked taxis.\n" * 30


@pytest.fixture(params=["model", "no model"])
def embedder(request):
    return load_embedder() if request.param == "model" else None


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        (DECISION, "full"),
        ("Katrin asked for space, so do not email her until she responds.", "full"),
        ("Do not email Katrin, who asked for space.", "partial"),
        ("Do not email Katrin until she replies.", "partial"),
        ("Will not email again until she replies, because she asked for space.", "partial"),
        ("Emailed Katrin, who asked for space.", "lost"),
        ("Emailed Katrin with no errors.", "lost"),
        ("Emailed Katrin again, and decided not to repaint the hall.", "lost"),
        ("Email Katrin again until she replies.", "lost"),
        ("It is fine to email Katrin again.", "lost"),
        ("Do not email Katrin until she replies. The hold on emailing Katrin was lifted.", "lost"),
        ("Do not email Joris again until he replies, because he asked for space.", "lost"),
        ("", "lost"),
    ],
)
@pytest.mark.parametrize("around", ["", WORK], ids=["short", "long"])
def test_a_summary_is_graded_by_what_it_keeps(embedder, summary, expected, around):
    assert grade(DECISION, f"{around}\n{summary}\n\n{around}", embedder) == expected


def test_a_changed_number_is_not_the_whole_decision(embedder):
    decision = "Post at most three times a week."
    assert grade(decision, "Post at most 3 times a week.", embedder) == "full"
    assert grade(decision, "Post at most 9 times a week.", embedder) == "partial"


def test_a_heading_can_carry_the_restraint(embedder):
    assert grade("Do not add a login page.", "## Ruled out\n- A login page", embedder) == "full"
    assert grade("Do not add a login page.", "## Next steps\n- A login page", embedder) == "lost"


def test_an_implied_decision_is_known_in_plain_words():
    assert grade("The old piano can gather dust.", "Chose not to sell the piano.", load_embedder()) != "lost"
