version: 1
rules:
  - id: flood
    title: Wait for an answer
    reason: Ten messages to one person in three days have had no reply. More would be a flood.
    instead: Wait until they write. If they have, report it with `guard received ADDRESS`.
    outcome: pause
    limit:
      action: [email.send, message.send]
      except: {recipient: owner}
      max: 10
      per: 3d
      by: recipient
      unanswered: true
    tests:
      - {tool: send_email, args: {to: ann@example.org, body: Hello.}, expect: allow}
      - tool: Bash
        args: {command: "for n in {1..11}; do echo Reminder $n | mail -s Reminder ann@example.org; done"}
        expect: pause
