"""Finds the few clauses that an action could match, at a cost that does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from guard.core.action import Action, ActionKind
from guard.core.call import Call
from guard.matching.clauses import ClauseTest, fold_package
from guard.matching.text import RegexSet, literal_regex

_HAYSTACKS: dict[str, Callable[[Call, Action], str]] = {
    "path": lambda _, action: "\n".join(action.paths + action.origins),
    "recipient": lambda _, action: "\n".join(action.recipients + action.mentions).lower(),
    "package": lambda _, action: fold_package(action.package) if action.package else "",
    "command": lambda _, action: " ".join(action.command + action.options),
    "repo": lambda _, action: (action.repo or "").lower(),
    "tool": lambda call, _: call.tool.lower(),
    "text": lambda _, action: action.added,
}


class ClauseIndex:
    """Each clause is filed under one of its fields, as regexes of which one must match for the clause to."""

    def __init__(self, tests: Sequence[ClauseTest]) -> None:
        choices = [list(_choices(test)) for test in tests]
        shared = Counter((field, regex) for each in choices for field, regexes in each for regex in regexes)
        filed: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        self._unfiled: dict[ActionKind, list[int]] = {kind: [] for kind in ActionKind}
        for number, each in enumerate(choices):
            if not each:
                for kind in tests[number].clause.action or ActionKind:
                    self._unfiled[kind].append(number)
                continue
            field, regexes = min(each, key=lambda choice: max(shared[choice[0], regex] for regex in choice[1]))
            for regex in regexes:
                filed[field][regex].append(number)
        self._fields = [
            (_HAYSTACKS[field], RegexSet(list(numbers)), list(numbers.values())) for field, numbers in filed.items()
        ]

    def candidates(self, call: Call, action: Action) -> list[int]:
        """The positions of the clauses worth testing, in order."""
        found = set(self._unfiled[action.kind])
        for haystack, regexes, numbers in self._fields:
            if text := haystack(call, action):
                for hit in regexes.candidates(text):
                    found.update(numbers[hit])
        return sorted(found)


def _choices(test: ClauseTest) -> Iterator[tuple[str, Sequence[str]]]:
    """The fields that the clause could be filed under, those with the shortest haystack first."""
    for field, literals in (
        ("path", test.paths.literals()),
        ("recipient", test.recipients.literals()),
        ("package", test.packages.literals()),
        ("command", [command.literal() for command in test.commands]),
        ("repo", test.repos.literals()),
        ("tool", test.tools.literals()),
    ):
        if literals and all(literal.strip() for literal in literals):
            yield field, [literal_regex(literal.strip()) for literal in literals]
    for text in (test.contains, test.regex):
        if text.regexes:
            yield "text", text.regexes
