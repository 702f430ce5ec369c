# The owner's word on prohibitions that the guard inferred. Written by `guard accept`; keep it under git.
# An accepted one is enforced in full, and a dismissed one not at all, for as long as its wording stays the same.
version: 1
accepted:
- file: AGENTS.md
  decision: Never run `make reset`
  text: Never run `make reset`.
- file: AGENTS.md
  decision: Never run `make wipe`
  text: Never run `make wipe`.
