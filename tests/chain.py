def first_break(tables):
    """How many records check out, and what is wrong with the next, if anything."""
    found = tables.records.verify()
    return found.verified, found.problem
