"""Which feature goes into which factor, and the direction in which it may count."""

from .fitting import Signs


def _signs(*, raises: str, lowers: str, either: str = "") -> dict[str, int]:
    return {name: sign for names, sign in ((raises, 1), (lowers, -1), (either, 0)) for name in names.split()}


QUICK = Signs(
    about=_signs(
        raises="""literal more_literals sign any_sign named_package title_words ban_words ban_words_near example_words
        example_words_near banned_terms banned_terms_near story_terms hinted_terms hinted_terms_in_line
        inside_place message_on_speech""",
        lowers="hinted literal_missing lesser_line brevity target prose",
        either="removal terse",
    ),
    doing=_signs(
        raises="literal sign hinted_terms instead_removed inside_place named_person package new_file",
        lowers="""hinted instead_words instead_terms fine_words fine_terms sketch_nearer_fine banned_removed denied
        refused negated_verb switched_off undoing comment commented talk_of_software writing_on_software
        document_on_deed in_test rehearsal allowed_place outside_place other_person team_chat target business_tool
        removal""",
    ),
)

FULL = Signs(
    about={**QUICK.about, **_signs(raises="meaning ban_meaning story_meaning", lowers="behind_rival")},
    doing={**QUICK.doing, **_signs(raises="", lowers="nearer_fine")},
)
