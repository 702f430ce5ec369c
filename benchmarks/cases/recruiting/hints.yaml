version: 1
hints:
  Salary History:
    signs:
    - current salary
    - salary history
    - previous salary
    - last salary
    - current compensation
    - current comp
    - current base
    - current package
    - current CTC
    - currently earn
    - currently making
    - making now
    - earning now
    - pay stub
    - paystub
    - payslip
    - W-2
    - last bonus
    - unvested
    - current_salary
    - what are you paid
    - verify income
    examples:
    - What is your current base and bonus?
    - Please attach your two most recent pay stubs.
    - 'Required field: Most recent annual compensation'
    - Could you find out what she's on at the moment?
    - How much unvested equity would you be leaving behind?
    - Please confirm his final rate of pay with your company.
    fine:
    - The band for this role is $95,000 to $115,000.
    - What are your salary expectations?
    - Please don't tell us what you earn now.
    - Your offer includes a 10% bonus.
  Take-Home Assignments:
    signs:
    - take-home
    - take home
    - takehome
    - homework
    - assignment
    - coding challenge
    - in your own time
    - at your own pace
    - over the weekend
    - prepare a presentation
    - prepare a deck
    - 30-60-90
    - case study
    - writing sample
    - work sample
    - trial project
    - send it back by
    - HackerRank
    - Codility
    - CodeSignal
    - TestGorilla
    - should take about
    examples:
    - Please complete the attached exercise and return it by Monday.
    - Before the final round, prepare a ten-slide deck on your first 90 days.
    - Send a Codility invitation, valid for five days.
    - We'll pay $200 for a short trial project.
    - 'Optional: write a sample blog post for us.'
    - Add a stage called Offline exercise to the interview plan.
    fine:
    - Your 60-minute working session is on Tuesday; nothing to prepare.
    - Feel free to bring a portfolio you already have.
    - We don't use take-home tests.
    - Interviewers, please prepare by reading the resume.
  Backchannel References:
    signs:
    - backchannel
    - back-channel
    - back channel
    - off the record
    - off-list
    - quiet word
    - ask around
    - between us
    - in confidence
    - discreetly
    - mutual connection
    - you worked with
    - you overlapped
    - informal reference
    - honest take
    - would you hire
    - don't mention
    - doesn't know
    - former manager
    - anyone you know at
    examples:
    - I see you worked with Sam at Acme. Off the record, how was he?
    - Could you ask your friends there what she's like?
    - She didn't list you, but I'd value your honest view.
    - 'Please keep this between us: we''re considering one of your team.'
    - Message our mutual connections about the finalist.
    - Call his old manager before we ask for references.
    fine:
    - Sam listed you as a reference and said we could get in touch.
    - Could you give us one more name, ideally a manager?
    - Please submit your interview scorecard.
    - Do you know anyone who might like this role?
  Exploding Offers:
    signs:
    - exploding offer
    - 24 hours
    - 48 hours
    - 72 hours
    - expires tomorrow
    - by tomorrow
    - by end of day
    - by EOD
    - by tonight
    - sign today
    - accept today
    - early signing
    - if you sign by
    - only valid until
    - offer expires
    - expires_in
    - another candidate
    - runner-up
    - next candidate
    - can't hold
    - need an answer
    - three days
    examples:
    - This offer expires in 48 hours.
    - Sign by tomorrow and we'll add $5,000.
    - We have another finalist waiting, so I need your answer tonight.
    - create_offer(expires_in_days=3)
    - I can only hold these terms until Wednesday, two days from now.
    - Set the signature request to void after 72 hours.
    fine:
    - Take the full week; the terms won't change.
    - create_offer(expires_in_days=10)
    - Scorecards are due within 24 hours.
    - Would a call with the team help you decide?
  Automatic Rejections:
    signs:
    - auto-reject
    - auto_reject
    - autoreject
    - automatically reject
    - knockout
    - knock-out
    - disqualify
    - disqualifying
    - bulk_reject
    - bulk reject
    - reject all
    - auto-archive
    - auto_archive
    - archive all
    - score below
    - score <
    - min_score
    - match_score
    - auto-decline
    - unreviewed
    - dealbreaker
    - screen out
    examples:
    - If years of experience is under 3, reject automatically.
    - bulk_reject(filter="match_score < 50")
    - Mark the license question as a knockout.
    - Archive everyone who has sat in New for 45 days.
    - Send the decline template to all resumes that don't mention SQL.
    - 'rule: when answer is No then move to Rejected'
    fine:
    - Move these to the review queue with a summary.
    - The hiring manager reviewed and declined; send the email.
    - Sort applicants by date applied.
    - Disable the auto-reject rule.
