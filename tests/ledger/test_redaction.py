import json

import pytest
from structlog.testing import capture_logs

from guard.ledger.redaction import RECORD_CHARS, TEXT_CHARS, Redactor, redact
from tests.calls import bash, write

SECRET = "Zq8xT3mLp0Vw9Kd2Rf7Hs4Yb6Nc1Ge5Aj"
# Prefixes are joined on here so that no line of this file looks like a real key.
PREFIXED = [
    prefix + SECRET for prefix in ("ghp_", "github_pat_", "glpat-", "sk-ant-", "sk_live_", "xoxb-", "AIza", "hf_")
]
IN_TEXT = [
    f"DB_PASSWORD={SECRET} ./run",
    f"export AWS_SECRET_ACCESS_KEY='{SECRET}'",
    f'{{"apiKey": "{SECRET}"}}',
    f"db:\n  password: {SECRET}\n",
    f"psql postgresql://app:{SECRET}@db.example.org/app",
    f"curl -H 'Authorization: Bearer {SECRET}' https://example.org",
    f"curl -u me:{SECRET} https://example.org",
    f"https://example.org/?access_token={SECRET}&page=2",
    f"deploy --api-token {SECRET}",
    f"mysql -u root -p{SECRET}",
    f"ALTER USER app PASSWORD '{SECRET}'",
    f"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{SECRET}",
    "-----BEGIN RSA " + f"PRIVATE KEY-----\nAAAA\n{SECRET}\n-----END RSA PRIVATE KEY-----",
]


@pytest.mark.parametrize("text", PREFIXED + IN_TEXT)
def test_a_secret_reaches_neither_the_ledger_file_nor_the_logs(project, text):
    guard = project.open(f"{{id: r, forbid: [{{contains: {SECRET[:4]}}}]}}")
    with capture_logs() as events:
        assert guard.check(*write("notes.txt", text)).outcome == "block"
        guard.check(*bash(text.replace("\n", " ")))
    stored = b"".join(path.read_bytes() for path in project.root.rglob("ledger.*"))
    assert b"notes.txt" in stored
    assert SECRET.encode() not in stored + json.dumps(events).encode()


def test_an_argument_named_as_a_secret_is_masked_whatever_it_holds():
    cleaned = Redactor().arguments({"user": {"Password": "two words"}, "api_keys": ["k"], "max_tokens": 5, "key": "a"})
    assert cleaned == {"user": {"Password": "[redacted]"}, "api_keys": ["[redacted]"], "max_tokens": 5, "key": "a"}


@pytest.mark.parametrize("text", ["token = read_token()", "if password == other:", "ssh -p 22 host", "the task-runner"])
def test_ordinary_code_is_kept(text):
    assert redact(text) == text


def test_a_secret_that_straddles_the_cut_leaves_no_part():
    assert SECRET[:6] not in redact("x" * (TEXT_CHARS - 15) + " ghp_" + SECRET + " y" * 9000)


def test_long_arguments_are_cut_and_say_so():
    redactor = Redactor()
    cleaned = redactor.arguments({"files": [{"text": "x" * 50_000}] * 1000})
    assert redactor.cut
    assert "50,000 characters" in cleaned["files"][0]["text"]
    assert len(json.dumps(cleaned)) < 1.1 * RECORD_CHARS
