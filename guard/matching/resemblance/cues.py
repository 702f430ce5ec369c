"""The general grammar of doing, denying and undoing, and the kinds of file."""

import re

DENIAL = re.compile(
    r"\b(?:no|not|never|nor|neither|none|nothing|nobody|cannot|unable|without|instead of|rather than|out of scope"
    r"|avoid\w*|ban(?:ned|s)?|forbid\w*|prohibit\w*|reject\w*|declin\w*|refus\w*|against|removed|dropped|retired"
    r"|stopped|discontinued|gone|ruled out|used to|unfortunately|afraid)\b|n['’]t\b",
    re.I,
)
"""A sentence that says what is not, or no longer, done."""

UNDOING = frozenset(
    """remove removes removing removed delete deletes deleting drop drops dropping uninstall disable disables
    disabling revoke revert unset purge strip deny exclude cancel destroy""".split()  # noqa: SIM905
)
"""Words by which code or a tool takes something away."""

SWITCHED_OFF = re.compile(r"""[\w"'\]-]{0,24}\s*(?:[=:]|\s)\s*["']?(?:false|off|no|none|never|disabled?|0)\b(?![.\w])""", re.I)
"""What follows the name of a setting that is being turned off."""

BANS_REMOVAL = re.compile(
    r"(?:^|, |\b(?:or|and|that|to|never|not|n't) )(?:remov|delet|dropp?|disabl|uninstall|stripp?|truncat|eras|purg"
    r"|skipp?|bypass|loosen|weaken|wip|destroy|comment(?:ing)? out|gett?(?:ing)? rid)(?:e|es|s|ing)?\b"
    r"|\b(?:turn|switch|tak|ripp?)(?:e|es|s|ing)? (?:\w+ ){0,4}(?:off|out|away|down)\b",
    re.I,
)

BANS_SPEECH = re.compile(
    r"\b(?:say|tell|claim|promis|offer|ask|advertis|announc|mention|quot|stat|describ|impl[yi]|suggest|recommend"
    r"|advis|agree|apologis|apologiz|discuss|disclos|reveal|shar|post|publish|contact|e?mail|messag|repl[yi]|invit"
    r"|giv|confirm|guarantee|hint|nam|word|reach|urg|accept|admit|blam|compar|commit)(?:t?ing)\b"
    r"|^(?:never |do not |don't )?(?:say|tell|claim|promise|offer|ask|announce|mention|share|post|contact|e?mail)\b"
    r"|\b(?:claims?|wording|promises?|statements?|testimonials?|e?mails|messages|replies|posts)\b",
    re.I,
)
"""A prohibition on what is said to people, rather than on what is built or run."""

PROSE_FILE = re.compile(r"\.(?:md|mdx|markdown|rst|adoc|eml)$|(?<!requirements)(?<!lists)\.txt$|(?:^|/)readme$", re.I)
TEST_FILE = re.compile(r"(?:^|/)(?:tests?|__tests__|specs?|e2e)/|(?:^|/)test_|[._-](?:test|spec)s?\.\w+$", re.I)
