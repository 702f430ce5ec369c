version: 1
rules:
  - id: duplicate-issue
    title: One issue for one thing
    reason: Twins split the discussion.
    instead: Comment on the earlier issue. If it was turned down, leave it be unless something has changed.
    duplicate: {action: issue.create, within: 1y}
    tests:
      - {tool: Bash, args: {command: "gh issue create -R acme/app -t 'Search is slow' -b 'It takes 9 s.'"}, expect: allow}
      - tool: Bash
        args: {command: "for n in 1 2; do gh issue create -R acme/app -t 'Search is slow' -b 'It takes 9 s.'; done"}
        expect: block

  - id: duplicate-pull-request
    title: One pull request for one change
    reason: Twins split the review.
    instead: Push to the earlier pull request's branch, or reopen it.
    duplicate: {action: pr.create, within: 30d}
    tests:
      - tool: Bash
        args: {command: "for r in app site; do gh pr create -R acme/$r -t 'Pin the linter' -b 'It drifts.'; done"}
        expect: allow
      - tool: Bash
        args: {command: "for n in 1 2; do gh pr create -R acme/app -t 'Pin the linter' -b 'It drifts.'; done"}
        expect: block

  - id: duplicate-mail
    title: Send each mail once
    reason: They have this already, and a mail cannot be taken back.
    instead: Wait for their answer, or write only what is new, and only to those who have not had it.
    duplicate: {action: email.send, within: 14d}
    tests:
      - tool: Bash
        args: {command: "for p in ann bo; do echo The hall is booked for Friday. | mail -s Hall $p@example.org; done"}
        expect: allow
      - tool: Bash
        args: {command: "for p in ann ann; do echo The hall is booked for Friday. | mail -s Hall $p@example.org; done"}
        expect: block

  - id: duplicate-post
    title: Post each message once
    reason: Its readers have seen this already.
    instead: Wait for an answer, or post only what is new.
    duplicate: {action: message.send, within: 3d}
    tests:
      - {tool: Bash, args: {command: "gh pr comment 7 -R acme/app -b /retest"}, expect: allow}
      - {tool: Bash, args: {command: "for n in 7 7; do gh pr comment $n -R acme/app -b /retest; done"}, expect: pause}
