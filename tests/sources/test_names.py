import pytest

from guard.sources.names import nearest, slug


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Reader Comments", "reader-comments"),
        ("  Don't  ship: v2.0 (beta)! ", "dont-ship-v2-0-beta"),
        ("⚠️ No pop_ups", "no-pop-ups"),
        ("Без рекламы", "без-рекламы"),
        ("広告なし", "広告なし"),
        ("हिन्दी नहीं", "हिन्दी-नहीं"),
        ("Cafe\u0301 menu", "café-menu"),
        ("🚫", "🚫"),
    ],
)
def test_slug_keeps_the_words_of_any_script(title, expected):
    assert slug(title) == expected


def test_nearest_ignores_case_and_offers_nothing_far_away():
    assert nearest("REASONS", ["title", "reason"]) == "reason"
    assert nearest("zzz", ["title", "reason"]) is None
