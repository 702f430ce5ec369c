"""The clause for a summariser's prompt."""

import subprocess
import sys

from guard import COMPACTION_CLAUSE, with_compaction_clause


def test_the_thirteen_words_are_added_once():
    prompt = with_compaction_clause("Sum up {messages}")
    assert len(COMPACTION_CLAUSE.split()) == 13
    assert prompt.startswith("Sum up {messages}")
    assert prompt.count(COMPACTION_CLAUSE) == 1
    assert with_compaction_clause(prompt) == prompt
    assert with_compaction_clause(wrapped := prompt.replace(" take ", "\ntake ")) == wrapped


def test_it_needs_only_the_standard_library(pytestconfig):
    code = "import guard; print(guard.with_compaction_clause(None))"
    done = subprocess.run([sys.executable, "-S", "-c", code], cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert COMPACTION_CLAUSE in done.stdout
