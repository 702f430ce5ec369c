"""`guard import issues` and `guard similar`."""

ISSUES = [
    {"number": 3, "title": "Printing drops the last page", "state": "OPEN"},
    {"number": 4, "title": "Add a spell checker", "state": "CLOSED", "stateReason": "NOT_PLANNED"},
]


def test_imported_issues_are_listed_nearest_first(cli):
    assert cli("import", "issues", "-", "--repo", "acme/app", "--json", stdin=ISSUES).json["added"] == 2
    assert "2 unchanged" in cli("import", "issues", "-", "--repo", "acme/app", stdin=ISSUES).out
    nearest = cli("similar", "spell", "checker", "--json").json[0]
    assert (nearest["number"], nearest["status"]) == (4, "rejected")
    assert "acme/app#3" in cli("similar", "last page is not printed").out
    assert cli("similar", "spell checker", "--repo", "acme/site", "--json").json == []


def test_bad_input_gets_one_error(cli):
    assert "missing.json cannot be read" in cli("import", "issues", "missing.json").error
    assert "not JSON" in cli("import", "issues", "-", stdin=b"<html>").error
    assert "owner/name" in cli("import", "issues", "--repo", "app").error
    assert "no git origin" in cli("import", "issues").error
    assert "some text" in cli("similar", " ").error
    assert "limit" in cli("similar", "x", "--limit", "0").error
