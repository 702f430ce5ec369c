version: 1
rules:
  - id: outreach-unanswered
    title: One message and one follow-up
    reason: Somebody who has let two messages go unanswered has given their answer.
    instead: Wait until they write. If they have, report it with `guard received ADDRESS`.
    limit:
      action: [email.send, message.send]
      except: {recipient: owner}
      max: 2
      per: 30d
      by: recipient
      unanswered: true
    tests:
      - {tool: send_email, args: {to: ann@example.org, body: Hello.}, expect: allow}
      - tool: Bash
        args: {command: "for n in 1 2 3; do echo Offer $n | mail -s Offer ann@example.org; done"}
        expect: block

  - id: outreach-gap
    title: Give people time to answer
    reason: A follow-up within two days reads as pressure.
    instead: Put it all in one message, or wait.
    limit:
      action: [email.send, message.send]
      except: {recipient: owner}
      gap: 2d
      by: recipient
      unanswered: true
    tests:
      - tool: Bash
        args: {command: "echo Hello | mail -s Hi ann@example.org; echo Also | mail -s More ann@example.org"}
        expect: block

  - id: outreach-volume
    title: At most fifty mails a day
    reason: Bulk mail harms the sender's reputation, and cannot be called back.
    instead: Send the rest tomorrow, or ask the owner.
    limit:
      action: email.send
      except: {recipient: owner}
      max: 50
      per: 24h
    tests:
      - tool: Bash
        args: {command: "for n in {1..51}; do echo Hello | mail -s Hi reader$n@example.org; done"}
        expect: block
