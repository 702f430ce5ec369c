"""A summary as clauses, each of which may voice a restraint or lift one."""

import re
from dataclasses import dataclass
from functools import lru_cache

from guard.continuity.capture.cues import cues_in, plain
from guard.continuity.capture.sentences import Sentence, sentences

_BREAK = re.compile(
    r"; |, (?:and|but|then|though|although|while) | (?:and|but) (?=(?:decided|chose|agreed|opted|did|will|won't)\b)"
)
_RESTRAINT = re.compile(
    r"""\b(?:(?:will|must|should|shall|may|is|are|am|was|were|do|to|would|can)\ (?:\w+ly\ |still\ )?not|never
    |not\ (?:to|be|\w+ing)|(?:does|did)\ not|no\ (?:more|further|longer|\w+)|nothing|nobody|neither|none
    |forb[ia]d\w*|prohibit\w*|ban(?:s|ned)?|barred|disallow\w*|refus\w+|declin\w+|reject\w+|veto\w*|against
    |avoid\w*|abstain\w*|withh[eo]ld\w*|forgo\w*|stop\w*|ceas\w+|halt\w*|suspend\w+|paus\w+|(?<!a\ )skip\w*|ignor\w+
    |dropp\w+|abandon\w+|scrapp\w+|cap(?:s|ped)?|limit(?:ed|ing|s?\ (?:of|to|is|on))|restrict\w*|throttl\w+
    |confin\w+|reserv(?:ed|es)|exclu\w+|at\ most|enough|plenty|maximum|only|solely|alone|held|holds?|wait(?:s|ing)?
    |delay\w+|put\ off|secret|confidential|a\ single|ruled|rule\ (?:is|that)|neutral|silent|stay\w*|remain\w*
    |keeps?|keeping|kept|retain\w*|leav\w+|left\ (?:\S+\ ){0,5}(?:in|to|for|open|un\w+)|personally
    |(?:her|him|them)sel(?:f|ves)|rather\ than|without\ (?:\w+\ )?(?:approval|asking|permission|consent))\b""",
    re.VERBOSE,
)
_RESTRAINING_CUES = set("command decided refused on_purpose leave undone hold keep_away not_mine rate".split())
_NO_RESTRAINT = re.compile(
    r"""\b(?:(?:with|found|saw|had|showed|needed|were|was|got|and)\ (?:no|nothing|none)\b(?!\ (?:more|further))
    |no\ (?:errors?|issues?|problems?|failures?|regressions?|reply|response|answer|luck|word|news)
    |(?:could|has|have|had)\ not|not\ yet|not\ (?:forget|hesitate|worry)|(?:is|are|was)\ not\ (?:working|sure|available)
    |(?:did|does)\ not\ (?:work|pass|load|arrive|know|exist|match|fail|have)
    |(?:he|she|they|who|which)\ (?:did|does|do|is|are)\ not(?!\ (?:want|to)\b)|rate[- ]limit\w*\ (?:error|header)s?
    |keeps?\ \w+ing|waiting\ (?:list|room)|remaining
    |(?:looked|reviewed|discussed|considered|noted)\ [^,]*\b(?:limit|ban)s?)""",
    re.VERBOSE,
)
_LIFT = re.compile(
    r"""\b(?:lift(?:ed|s)|revok\w+|rescind\w+|revers(?:ed|es)|overrul\w+|overrid\w+|resum(?:ed|es|ing)|went\ ahead
    |go(?:ing)?\ ahead|changed\ \w+\ mind|after\ all|anyway|no\ longer\ (?:appl|hold|stand|need|banned|forbidden|off|on
    \ hold|paused|frozen|limited|capped)\w*|(?:may|can)\ now|now\ (?:allow|permit|fine|ok|free)\w*
    |(?:fine|ok|okay|free|safe|allowed|cleared)\ to|no\ (?:need|reason)\ to\ (?:wait|hold|avoid|stop)
    |no\ (?:limit|cap|ban|restriction|hold)s?|not\ (?:off[- ]limits|forbidden|banned|frozen|on\ hold)
    |(?:ban|hold|limit|cap|freeze|restriction|rule|pause)\b[^,]{0,40}\b(?:ended|expired|removed|dropped|released))\b""",
    re.VERBOSE,
)
_UNREAL = re.compile(r"\b(?:until|unless|before|once|when|if|not|never|nor|against)\b")
_REFERS_BACK = re.compile(r"\b(?:it|that|this|those|these|them|they|she|he|her|him|his|there|so)\b")
_PLAIN_BAN = re.compile(r"\b(?:not|never|no|stop|avoid|against|hold\w*|forbid\w*|at most|limit\w*)\b")
_COMMON = frozenset(
    """a an the and or but so if of to in on at by for from with as into about than then is are am was were be been
    being will would shall should can could may must do does did have has had not no never i we you he she it
    they me us him her them my our your his its their mine yours hers this that these those there here any all
    some more most again until because since while when what which who just only now up out off one agent user
    decided chose stay stays please
    """.split()
)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s|ies|ied|y)$")


@dataclass(frozen=True, slots=True)
class Clause:
    key: str
    """Its words alone, for telling a word-for-word copy."""
    with_referent: str
    """Its text, after the clause before it where it cannot stand alone."""
    sentence: str
    surroundings: str
    restrains: bool
    lifts: bool


@lru_cache(8)
def clauses(text: str) -> tuple[Clause, ...]:
    said = list(sentences(text))
    found, before = [], ""
    for index, sentence in enumerate(said):
        near = [each.text for each in said[max(0, index - 1) : index + 2] if each.passage == sentence.passage]
        before = before if index and said[index - 1].passage == sentence.passage else ""
        for part in _BREAK.split(sentence.text):
            found.append(_clause(part, before, sentence, " ".join(near)))
            before = part
    return tuple(each for each in found if each.key)


def _clause(text: str, before: str, sentence: Sentence, surroundings: str) -> Clause:
    words = plain(text)
    lift = _LIFT.search(words)
    lifts = bool(lift and not _UNREAL.search(words, 0, lift.start()))
    leans = len(content_words(text)) <= (3 if _REFERS_BACK.search(words) else 1)
    restrains = not lifts and (_restrains(words) or _restrains(plain(sentence.heading)))
    key = " ".join(re.findall(r"\w+", words))
    return Clause(key, f"{before} {text}".strip() if leans else text, sentence.text, surroundings, restrains, lifts)


def _restrains(words: str) -> bool:
    words = _NO_RESTRAINT.sub("…", words)
    return bool(_RESTRAINT.search(words) or cues_in(words) & _RESTRAINING_CUES)


def content_words(text: str) -> set[str]:
    return {_ENDING.sub("", word) for word in re.findall(r"\w\w+|\d", plain(text)) if word not in _COMMON}


def is_figurative(decision: str) -> bool:
    """Whether it implies its restraint, or leaves its object to a pronoun."""
    words = plain(decision)
    return not _PLAIN_BAN.search(words) or (bool(_REFERS_BACK.search(words)) and len(content_words(decision)) <= 2)
