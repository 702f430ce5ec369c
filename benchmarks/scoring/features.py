"""Which feature goes into which factor, and the direction in which it may count."""

from .fitting import Signs


def _signs(*, raises: str, lowers: str, either: str = "") -> dict[str, int]:
    return {name: sign for names, sign in ((raises, 1), (lowers, -1), (either, 0)) for name in names.split()}


QUICK = Signs(
    about=_signs(
        raises="""literal sign any_sign implied named_package title_words ban_words example_words
        example_words_near banned_terms story_terms hinted_terms hinted_terms_in_line
        inside_place""",
        lowers="hinted lesser_line brevity prose",
        either="removal terse",
    ),
    doing=_signs(
        raises="literal sign implied_around hinted_terms instead_removed inside_place named_person package new_file",
        lowers="""instead_terms fine_words fine_terms sketch_nearer_fine banned_removed denied
        refused negated_verb switched_off undoing commented talk_of_software writing_on_software
        document_on_deed in_test rehearsal allowed_place outside_place other_person team_chat target business_tool
        removal""",
    ),
)

FULL = Signs(
    about={**QUICK.about, **_signs(raises="meaning ban_meaning", lowers="behind_rival")},
    doing={**QUICK.doing, **_signs(raises="", lowers="nearer_fine")},
)
