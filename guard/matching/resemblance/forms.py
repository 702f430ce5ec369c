"""Says what a piece of text is, where its form shows that and its own words do not.

A decision speaks of "prices" or "user counts"; the call that breaks it says "£40" or "500+ teams". A form's names are
read as words of the text. One that is also a name in the glossary shows that concept, as any of its terms would.
"""

import re

_MANY = r"(?:\d[\d,.]{0,12}(?:[km]?\+|\d\d|[km])|(?:dozens|hundreds|thousands|millions) of)"
_PLURAL = r"(?:[a-z]+ ){0,2}(?:[a-z]{2,}[^\Wsui]s|people|men|women|children)\b"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"

_HEAD_COUNT = (
    rf"\b(?:join(?:ing)?|(?:trusted|used|loved|chosen|read) by) (?:\w+ ){{0,2}}{_MANY}"
    rf"|\d\d[km]?\+ {_PLURAL}"
    rf"|\b{_MANY} {_PLURAL} (?:already|use|read|trust|love|rely|agree|have (?:joined|signed))\b"
)
_ATTRIBUTED_QUOTATION = (
    r"""\w \w+[.!]?["”](?:</?\w+>|\s){0,4}(?:[—–-]|&mdash;|<cite>) ?(?-i:[A-Z][a-z]+)\b(?![.(_]\w)"""
)

_FORMS = {
    "price, money": r"[$£€] ?\d\d|\d (?:usd|gbp|eur|dollars|pounds|euros)\b",
    "discount": r"\d ?% off\b",
    "date": rf"\b\d\d?(?:st|nd|rd|th)? {_MONTH}\b|\b{_MONTH} \d\d?(?:st|nd|rd|th)?\b",
    "coordinates, location": r"\d\.\d{4,}, ?-?\d{1,3}\.\d{4}",
    "phone number": r"(?<![\w.])(?:\+\d{1,3}|0\d{2,4}) \d{3,4} ?\d{3,4}\b",
    "rating": r"★|⭐|\b\d\.\d ?(?:/ ?5\b|out of 5\b|stars)",
    "user counts, social proof": _HEAD_COUNT,
    "testimonial, customer quote": _ATTRIBUTED_QUOTATION,
}
_MAY_HAVE_FORM = re.compile(r"""[\d★⭐](?:[\d+%. km]|st|nd|rd|th|(?<=[a-z] \d)\b|(?<=\D))|["”](?:<| ?[—–&]| -)""")
_PATTERNS = [(re.compile(pattern, re.I), names.split(", ")) for names, pattern in _FORMS.items()]


def form_names(text: str) -> list[str]:
    if "s of " not in text and not _MAY_HAVE_FORM.search(text):
        return []
    return [name for pattern, names in _PATTERNS if pattern.search(text) for name in names]
