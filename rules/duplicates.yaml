version: 1
rules:
  - id: duplicate-issue
    title: One issue for one thing
    reason: Twins split the discussion.
    instead: Comment on the earlier issue, or reopen it.
    duplicate: {action: issue.create, within: 1y}
