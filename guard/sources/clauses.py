"""A clause as it is written in YAML, refused where it could never match or would match everything by accident."""

from __future__ import annotations

import re
import shlex
from typing import Annotated, Any, ClassVar, Self

import re2
from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from guard.core.action import ActionKind
from guard.core.decision import Clause
from guard.sources.document.fields import TEXT_SCHEMA, Boolean, OneOf, Some, Unless, read_text
from guard.sources.document.spec import Spec
from guard.sources.document.tree import Plain

_NUMBER = r"\s*[$€£]?[-+]?([0-9]+(,[0-9]{3})*\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*$"
_NOT_IN_RE2 = re.compile(r"\(\?<?[=!]|\\[1-9k]|\(\?P=")
_TESTS = (
    *("action", "tool", "path", "new_file", "recipient", "repo", "package"),
    *("command", "contains", "regex", "args", "fuzzy", "similar_to"),
)


def _read_pattern(value: object) -> str:
    text = read_text(value)
    if isinstance(value, Plain) and text[0] in "“‘„" and text[-1] in "”’“":
        raise ValueError(f"is {text}, whose curly quotes YAML keeps as text: use straight quotes")
    if re.search("[\a\b\f\v]", text):
        raise ValueError("holds a control character, made by a backslash in double quotes: use single quotes")
    # A block scalar ends in a line break that its author did not mean to match.
    return text.rstrip("\n")


def _check_regex(pattern: str) -> str:
    options = re2.Options()
    options.log_errors = False
    try:
        compiled = re2.compile(pattern, options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        mend = "escape special characters with a backslash, or use `contains` for plain text"
        if _NOT_IN_RE2.search(pattern):
            mend = "lookaround and backreferences are unsupported, so use `except` or a second field"
        raise ValueError(f"`{pattern}` is not a valid RE2 pattern ({cause}): {mend}") from None
    if compiled.search("") and (found := compiled.search("\x01")) and not found.group():
        raise ValueError(f"`{pattern}` matches every text: look for a stray `|`, or a `*` or `?` that should be `+`")
    return pattern


def _check_command(command: str) -> str:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise ValueError(f"`{command}` does not split into words ({error}): quote it as in a shell") from None
    if not words[0] or words[0].startswith("-"):
        raise ValueError(f"`{command}` names no program: start with one, as in `git push --force`")
    if {"|", "||", "&&"} & set(words):
        raise ValueError(f"`{command}` is several commands, but each is matched alone: name one of them")
    return command


def _not_empty(args: dict[str, Any]) -> dict[str, Any]:
    if not args:
        raise ValueError('is empty: name an argument, as in {amount: "> 100"}, or remove it')
    return args


def _needs_one_of(keys: tuple[str, ...]) -> dict[str, Any]:
    return {"anyOf": [{"required": [key]} for key in keys]}


Pattern = Annotated[str, BeforeValidator(_read_pattern), WithJsonSchema(TEXT_SCHEMA)]
Target = Annotated[Pattern, AfterValidator(str.strip)]
_Glob = Annotated[Target, Unless("^!", "would never match: to leave something out, put it under `except`")]
_Repo = Annotated[_Glob, Unless(r":|^[^/]+\.[a-z]+/.+/", "would never match: write it as owner/name")]
_Package = Annotated[_Glob, Unless(r".@|[<>=]|, ", "would never match: write each name alone, with no version")]
_Value = Annotated[
    Pattern,
    Unless(
        rf"^\s*([<>=]|!=)(?!=?{_NUMBER})",
        'compares, but not with a number such as "> 1000": negate text with `except`, and write [<] for a plain <',
    ),
]
_Args = Annotated[
    dict[Target, Some[_Value]],
    AfterValidator(_not_empty),
    Field(json_schema_extra={"minProperties": 1}),
]


class ExceptSpec(Spec):
    """A test of one action. Every field must match; a list means "any of"."""

    example = '{action: file.write, path: "src/**"}'
    advice: ClassVar = {"similar_to": "a resemblance cannot lift a rule, so list allowed text in the rule's `fine`"}
    constraints: ClassVar = _needs_one_of(_TESTS[:-1])

    action: Some[Annotated[ActionKind, OneOf(ActionKind)]] = Field((), description="The kind of action.")
    tool: Some[_Glob] = Field((), description="The tool's name or a glob, with or without its MCP prefix.")
    path: Some[_Glob] = Field((), description="A glob from the root. With no slash it matches at any depth.")
    new_file: Boolean | None = Field(None, description="Whether the write makes a file that is not there yet.")
    recipient: Some[_Glob] = Field((), description="An address, handle, channel, or a glob such as *@example.org.")
    repo: Some[_Repo] = Field((), description="A repository, as owner/name.")
    package: Some[_Package] = Field((), description="A package's name, without a version.")
    command: Some[Annotated[Target, AfterValidator(_check_command)]] = Field(
        (), description="A program, its words in order and its flags in any order, such as git push --force."
    )
    contains: Some[Pattern] = Field((), description="Text that the action adds, in any letter case.")
    regex: Some[Annotated[Pattern, AfterValidator(_check_regex)]] = Field(
        (), description="An RE2 pattern for the added text: case-sensitive and multi-line."
    )
    args: _Args = Field(
        default_factory=dict, description="From an argument's dotted path to a value, a glob or a comparison (> 100)."
    )
    fuzzy: Some[Target] = Field((), description="A phrase, matched despite small changes. It pauses or flags.")
    exceptions: Some[ExceptSpec] = Field(
        (), alias="except", description="The clause does not match where one of these clauses does."
    )

    @classmethod
    def may_be_blank(cls, key: str) -> bool:
        return False  # dropping the field would widen the clause

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if self.model_fields_set.isdisjoint(_TESTS):
            raise ValueError("has an empty clause, which would match every call: add a field such as `action`")
        return self

    def clause(self) -> Clause:
        fields = {name: getattr(self, name) for name in self.model_fields_set.intersection(_TESTS)}
        fields["args"] = tuple(self.args.items())
        return Clause(**fields, exceptions=tuple(exception.clause() for exception in self.exceptions))


class ClauseSpec(ExceptSpec):
    """A test of one action. Every field must match; a list means "any of"."""

    advice: ClassVar = dict.fromkeys(
        ("reason", "instead", "outcome", "until", "tests"), "it belongs to the rule, so indent it level with `id`"
    )
    constraints: ClassVar = _needs_one_of(_TESTS)

    similar_to: Some[Target] = Field((), description="A description, matched by meaning. It pauses or flags.")
