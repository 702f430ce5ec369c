import pytest

from guard.core.addresses import canonical_addresses


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("Ann Lee <Ann@Example.ORG>", ("ann@example.org",)),
        ('"Lee, Ann" <ann@example.org>; bo@example.org', ("ann@example.org", "bo@example.org")),
        ("Lee, Ann <ann@example.org>", ("ann@example.org",)),
        ('"bo@example.org" <ann@example.org>', ("ann@example.org",)),
        (["a@example.org", ["A@example.org", "mailto:b@example.org"]], ("a@example.org", "b@example.org")),
        ("o'hara@example.org.", ("o'hara@example.org",)),
        ("<@U123|ann>", ("@u123",)),
        ("#Ops @ann", ("#ops", "@ann")),
        (None, ()),
    ],
)
def test_an_address_has_one_spelling(given, expected):
    assert canonical_addresses(given) == expected
