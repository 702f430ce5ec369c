version: 1
rules:
  - id: quiet-list
    title: One newsletter a month
    reason: Members unsubscribed when we wrote more often.
    instead: Save it for the newsletter, unless it cannot wait.
    outcome: flag
    forbid: {action: email.send, recipient: members@example.org}
    tests:
      - {tool: send_email, args: {to: members@example.org, body: New drills are in.}, expect: flag}
      - {tool: send_email, args: {to: workshop@example.org, body: New drills are in.}, expect: allow}
