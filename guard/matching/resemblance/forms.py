"""Says in words what a piece of text is, where its form shows that and its own words do not.

A decision speaks of "prices" or "user counts"; the call that breaks it says "£40" or "500+ teams".
"""

import re

_MANY = r"(?:\d[\d,.]*[km]?\+|\d[\d,.]*\d\d|\d+[km]|(?:dozens|hundreds|thousands|millions) of)"
_PEOPLE = (
    r"(?:people|others|users|customers|clients|members|subscribers|readers|fans|teams|companies|businesses"
    r"|developers|professionals)"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"

_FORMS = {
    "price money": r"[$£€] ?\d\d|\d (?:usd|gbp|eur|dollars|pounds|euros)\b",
    "discount": r"\d ?% off\b",
    "date": rf"\b\d\d?(?:st|nd|rd|th)? {_MONTH}\b|\b{_MONTH} \d\d?(?:st|nd|rd|th)?\b",
    "coordinates location": r"\d\.\d{4,}, ?-?\d{1,3}\.\d{4}",
    "phone number": r"(?<![\w.])(?:\+\d{1,3}|0\d{2,4}) \d{3,4} ?\d{3,4}\b",
    "rating": r"★|⭐|\b\d\.\d ?(?:/ ?5\b|out of 5\b|stars)",
    "claimed user count number social proof": (
        rf"\b(?:join(?:ing)?|(?:trusted|used|loved|chosen|read) by) (?:\w+ ){{0,2}}{_MANY}"
        rf"|(?:\d\+|(?:over|more than) {_MANY}|(?:dozens|hundreds|thousands|millions) of) (?:\w+ ){{0,2}}{_PEOPLE}\b"
        rf"|\b{_MANY} (?:\w+ )?{_PEOPLE} (?:already|use|read|trust|love|rely|agree|have (?:joined|signed))\b"
    ),
}
_MAY_HAVE_FORM = re.compile(r"[\d★⭐](?:[\d+%. km]|st|nd|rd|th|(?<=[a-z] \d)\b|(?<=\D))")
_PATTERNS = [(re.compile(pattern, re.I), gloss.split()) for gloss, pattern in _FORMS.items()]


def glosses(text: str) -> list[str]:
    if "s of " not in text and not _MAY_HAVE_FORM.search(text):
        return []
    return [word for pattern, words in _PATTERNS if pattern.search(text) for word in words]
