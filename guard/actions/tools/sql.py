"""Whether a database tool's statement only reads."""

import re

from guard.actions.arguments import Arguments
from guard.actions.tools.names import ToolName, vocabulary
from guard.core.action import Effect

_DATABASES = vocabulary("sql db database postgres postgresql mysql sqlite bigquery snowflake duckdb graphql query")
_QUOTED = re.compile(r"""'[^']*+'|"[^"]*+"|--[^\n]*|/\*.*?(?:\*/|\Z)""", re.S)
_READING = vocabulary("select with show explain describe desc values table")
_WRITING = vocabulary(
    "insert update delete merge into drop alter create truncate grant revoke call copy setval nextval mutation"
)
_OTHER_STATEMENTS = vocabulary("replace set begin do exec execute vacuum pragma attach refresh rename")


def sql_effect(name: ToolName, args: Arguments) -> Effect | None:
    """None if the call holds no statement. A tool called `query` can still be given an `UPDATE`."""
    keys = ("sql", "query", "statement") if name.context & _DATABASES else ("sql",)
    text = next((value for key in keys if isinstance(value := args.peek(key), str)), "")
    statements = [found for part in _QUOTED.sub(" ", text).lower().split(";") if (found := re.findall(r"\w+", part))]
    if not statements or statements[0][0] not in _READING | _WRITING | _OTHER_STATEMENTS:
        return None
    reads = all(
        statement[0] == "show" or (statement[0] in _READING and _WRITING.isdisjoint(statement))
        for statement in statements
    )
    return Effect.READ if reads else Effect.ADD
