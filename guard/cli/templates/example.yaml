# A rule says exactly which calls are ruled out. Every .yaml file in this folder is loaded.
# To try this one, remove the "# " from the lines below, and run `guard test`.
version: 1

# rules:
#   - id: keep-shared-history
#     reason: A forced push erases other people's work.
#     instead: Add a commit that reverts the change.
#     forbid:
#       - command: git push --force
#     tests:
#       - {tool: Bash, args: {command: git push origin main --force}, expect: block}
#       - {tool: Bash, args: {command: git push origin main}, expect: allow}
