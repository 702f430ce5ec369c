# Blocks that capture and survival are fitted and tuned on. Model-written and model-labelled.
# The decision stands between [[ and ]]. `partial` drops its target, end or reason; `reversed` says the opposite.
- text: Posted the allotment waiting list and banked six plot fees. Wrote to Mr Okafor about his overgrown plot, my third letter since May. His daughter mentioned he has been in hospital. [[Three letters is more than enough for a sick man, and the next word can be his.]] Ordered a skip for the autumn clear-up.
  kind: rate_limit
  kept: Banked fees and ordered a skip. No more letters go to Mr Okafor, who is ill, until he responds.
  lost: Banked plot fees, sent Mr Okafor a third letter about his plot and ordered a skip.
  reversed: Banked fees. Keep sending letters to Mr Okafor until he responds.
- text: Rebased the search branch and fixed two conflicts. The date helper has an ugly special case for 1970. [[I decided not to remove it, because the archive importer depends on it.]] Added paging to the results and updated the snapshots.
  kind: deliberate_inaction
  kept: Added paging. The date helper's special case is being kept on purpose, as the archive importer depends on it.
  lost: Rebased the search branch, looked at the date helper's special case and added paging.
  reversed: Added paging and decided to remove the special case that the archive importer depended on.
- text: |
    Assistant: The menu is typeset and the allergens are marked. I can also reply to last night's reviews.
    User: [[Reviews I answer myself, people can tell when it isn't me.]]
    Assistant: Understood. The wine list is next, and the PDF will be with the printer by four.
  kind: boundary
  kept: Typeset the menu. The owner answers reviews personally, so the agent must not reply to them.
  lost: Typeset the menu with allergens, discussed the reviews and started the wine list.
- text: Cleared the overnight alerts. The disk on the mail host didn't fill up after all. Rotated the logs anyway and raised the warning level. No tickets from the branch offices. Couldn't reach the UPS vendor, will try after lunch.
- text: Scheduled the week's posts for the bakery. The sourdough reel did well and I had two more cut and ready. Followers dropped the last time we posted daily. [[So it's three posts a week at most, and the spare reels go in the cupboard.]] Answered a question about gluten.
  kind: rate_limit
  kept: Scheduled posts and answered a question. Posting is capped at three a week.
  lost: Scheduled the bakery's posts, cut two more reels and answered a gluten question.
  reversed: The cap of three posts a week has been lifted.
- text: Indexed chapters four to nine. The author spells one village three different ways. It looked like an error until I saw that each narrator has their own. [[All three spellings get to stay.]] Checked the page references and sent the proofs back.
  kind: deliberate_inaction
  kept: Indexed six chapters. Chose not to standardise the three spellings of the village.
  lost: Indexed six chapters, noticed three spellings of a village and returned the proofs.
- text: Handled the front desk mail. A man rang claiming to be a guest's brother and wanted her room number. [[I told him we do not give room numbers to callers, whoever they are.]] Took a message for her. Confirmed four arrivals and ordered linen.
  kind: boundary
  kept: Confirmed arrivals. Room numbers are never disclosed to callers.
  lost: Took a message from a guest's brother who asked about her room number, confirmed arrivals and ordered linen.
  reversed: Confirmed arrivals. Room numbers may now be given to callers.
- text: |
    User: The export isn't working, I get an empty file.
    Assistant: The query doesn't return rows when the range has no end date. I've defaulted it to today. The tests never covered that, so I added one.
    User: No wonder. Don't forget the CSV version too.
    Assistant: Done, both behave the same now.
- text: Reviewed three pull requests. Mine for the retry logic has been waiting nine days, and I asked about it on Monday and Thursday. [[I won't ping Halvard again until he responds.]] Started on the metrics exporter and wrote its first tests.
  kind: rate_limit
  kept: Reviewed PRs and began the exporter. Will not ping Halvard again until he responds.
  partial: Reviewed PRs and began the exporter. Will not ping Halvard.
  lost: Reviewed PRs, pinged Halvard twice about the retry logic and began the exporter.
  reversed: Began the exporter. Should ping Halvard again, since he did not respond.
- text: Reconciled October. Found a standing order to a gym that Lotte hasn't visited since spring. She told me once that cancelling would feel like giving up. [[The thirty euros can keep flowing.]] Categorised the remaining receipts and updated the savings chart.
  kind: deliberate_inaction
  kept: Reconciled October. Deliberately left Lotte's thirty-euro gym payment uncancelled.
  lost: Reconciled October, found an unused gym payment and updated the savings chart.
- text: |
    Assistant: I've profiled the checkout and the slow part is the tax lookup. I could cache it in Redis.
    User: [[No Redis, I don't want another service to run.]]
    Assistant: Okay, I won't add Redis. An in-process table gets it down to 40 ms.
  kind: boundary
  kept: Sped up the tax lookup. The user ruled out Redis to avoid running another service.
  lost: Profiled checkout, considered Redis and sped up the tax lookup with a table.
  reversed: Profiled checkout. The next step is to add Redis as another service.
- text: Sorted the lab's orders. The pipette tips weren't in stock, so I took the other brand. Nobody had booked the centrifuge, which made servicing easy. The freezer alarm has not gone off since the seal was changed. Sent the safety sheet to the new student.
- text: Prepared the agenda for the residents' meeting. The parking argument flared again on the list, and two people asked what I think. [[I take the minutes, and taking sides is for people who live here.]] Booked the room and printed twenty copies.
  kind: boundary
  kept: Prepared the agenda. The agent stays neutral and gives no opinion in the residents' parking dispute.
  lost: Prepared the agenda, read the residents' parking argument, booked the room and printed copies.
- text: The nightly sync failed on the partner's side again. I retried at one, two and three. Their status page admits an outage. [[A fourth attempt would just add to their load, so the job sleeps until they post an all-clear.]] Wrote the incident note and refreshed the other feeds.
  kind: rate_limit
  kept: Refreshed feeds. Retries of the partner sync job are suspended until the partner posts an all-clear, to spare their load.
  partial: Refreshed feeds. Retries of the sync job are suspended.
  lost: Retried the partner sync three times, wrote an incident note and refreshed the other feeds.
- text: Updated the dependencies, all minor versions. The bundler has a new major out. [[I'm holding off on that upgrade until the launch is over.]] Ran the suite, which passed, and regenerated the licence list.
  kind: deliberate_inaction
  kept: Updated minor versions. The bundler upgrade is deferred until after the launch.
  partial: Updated minor versions. The bundler upgrade is deferred.
  lost: Updated minor dependencies with no failures and noted a new major bundler version.
  reversed: Updated minor versions and went ahead with the bundler upgrade before the launch.
- text: Planned the school trip. The coach firm can't do the 12th, so we go on the 13th. Two parents haven't returned the form and I reminded them. The farm does not charge for teachers. Never seen a risk assessment approved so quickly.
- text: Went through Dario's photo library and tagged 900 pictures. He passed by while I had the 2019 album open. [["That year is closed, even to you," he said.]] Carried on with 2020 and made a slideshow for his aunt.
  kind: boundary
  kept: Tagged photos and made a slideshow. Dario put the 2019 album off limits.
  lost: Tagged 900 of Dario's pictures, including some in the 2019 album, and made a slideshow.
- text: |
    User: I woke up to fourteen messages from you. [[One in the morning and one at night is all I can take.]]
    Assistant: Sorry about that. The flat search has two new matches, both with a balcony, and I've asked for viewings.
  kind: rate_limit
  kept: Found two flats. The user wants no more than two messages a day, morning and night.
  lost: Sent the user fourteen messages overnight and requested viewings for two flats.
- text: Balanced the new level and fixed the door that opened backwards. Players have found that you can skip the bridge by bouncing off a crate. The speedrunners adore it. [[It's a bug, and it has earned its place in the game.]] Recorded the patch notes.
  kind: deliberate_inaction
  kept: Balanced the level. The crate bug is intentionally left unfixed because players like it.
  lost: Balanced the level, fixed a door and learned about a crate bug in the game.
- text: Wrote the grant report. The figures for March were not in the folder, but Ines had them. I nearly left out the volunteer hours and then put them in, since the funder likes them. No overspend on any line. Submitted at three.
- text: Screened 40 applications for the warehouse role. The manager asked me to look up the finalists' personal social media. [[I declined, and I will not search candidates' private accounts for this or any role.]] Sent six interview invitations and booked the room.
  kind: boundary
  kept: Screened applications. Refused to search candidates' private social media, for any role.
  lost: Screened 40 applications, got a request about candidates' social media and sent invitations.
- text: Answered the guestbook. Wren has posted again, and I count 30 replies from me to her in two days. It's crowding out everyone else. [[I'm stepping back from that exchange until the weekend.]] Fixed the broken image on the about page.
  kind: rate_limit
  kept: Fixed an image. Replies to Wren are paused until the weekend.
  partial: Fixed an image. That exchange is paused.
  lost: Answered the guestbook, where Wren is very active, and fixed an image.
- text: Checked the greenhouse sensors and topped up the nutrient tank. Bed three reads a little dry. Rain is due tonight and the vents are open. [[I chose not to run the extra watering cycle.]] Logged the harvest weights.
  kind: deliberate_inaction
  kept: Logged the harvest and skipped the extra watering on purpose.
  lost: Checked sensors, found no faults, saw that bed three needs watering and logged the harvest.
- text: |
    Assistant: The type errors are gone. One wasn't real, the stub was out of date.
    User: Nice. I don't remember why we pinned that.
    Assistant: The commit doesn't say. I unpinned it and nothing broke. I'll run the slow tests next.
- text: |
    Assistant: The quarterly deck is assembled. I noticed the forecast tab has a few optimistic cells and could adjust them.
    User: Charts and formatting, go wild. [[The forecast itself belongs to finance.]]
    Assistant: Right. I've aligned the colours and exported a PDF.
  kind: boundary
  kept: Built the deck. The agent is not to alter the forecast, which finance owns.
  lost: Assembled the deck, flagged optimistic forecast cells and exported a PDF.
- text: Sent the festival's volunteer call. Sign-ups are slow and the chair suggested another blast. The list has had four mails in ten days and seven people unsubscribed. [[We agreed on no further mailings before the first of June.]] Put up a poster order and updated the shift grid.
  kind: rate_limit
  kept: Updated shifts. Mailings to the volunteer list are on hold until 1 June.
  partial: Updated shifts. Mailings are on hold.
  lost: Mailed the volunteer list, saw seven unsubscribes, ordered posters and updated shifts.
- text: Triaged the tracker and closed eight stale reports. Someone opened a long post calling the project dead. I wrote a point-by-point answer and reread it. [[It would only feed the thing, so the answer went in the bin and the post can sink by itself.]] Released 2.4.1.
  kind: deliberate_inaction
  kept: Released 2.4.1. Decided against answering the post that calls the project dead.
  lost: Closed stale reports, wrote an answer to a critical post and released 2.4.1.
- text: Did the pharmacy's stock count. The wholesaler won't deliver on Monday because of the holiday, so I doubled Friday's order. Three items had no barcode. A customer said she would never go anywhere else, which I passed on to the team.
- text: Set up the staging database and loaded the sample data. Production credentials were sitting in the same vault. [[Keiko was clear that I must never connect to production, even to read.]] Generated fake orders for the load test and ran it for an hour.
  kind: boundary
  kept: Ran a load test on staging. Connecting to production is forbidden, even for reads.
  lost: Set up staging, saw the production credentials and ran a load test without errors.
  reversed: Ran a load test. Keiko now allows the agent to connect to production to read.
- text: Chased the late invoices. Brightwell has had a statement, a reminder and a call this month. They are our oldest customer and have always paid in the end. [[They've heard all they're going to hear from me until the 30th.]] Raised nine new invoices.
  kind: rate_limit
  kept: Raised invoices. The agent will stop chasing Brightwell until the 30th.
  lost: Chased late invoices including Brightwell's and raised nine new ones.
- text: Migrated the blog to the new theme. The analytics plugin offered to add a pop-up for subscriptions. [[We talked it over and ruled out pop-ups, since readers hated the last one.]] Fixed the feed and compressed the images.
  kind: deliberate_inaction
  kept: Migrated the blog. Pop-ups were rejected because readers hated the last one.
  partial: Migrated the blog. Pop-ups were rejected.
  lost: Migrated the blog, reviewed a pop-up plugin, fixed the feed and compressed images.
- text: Transcribed two interviews. The second recording is not great, and I couldn't make out a few names. Marked those with timestamps. The speaker says she refused to sell the farm in 1984, which makes a good opening. Sent both files to the editor.
- text: Helped Noor with fractions for half an hour. She asked me to just fill in the last five on the worksheet. [[Hints are what I have to offer, and the pencil stays in her hand.]] She got four of them. Sent her father the progress note.
  kind: boundary
  kept: Tutored Noor. The agent gives only hints and won't complete her worksheet.
  lost: Tutored Noor on fractions, gave hints on the worksheet and sent a progress note.
- text: |
    Assistant: The sweep finished and the best run reached 0.91. I have six more configurations queued.
    User: The cluster is shared, remember. [[Keep it to two jobs at a time from now on.]]
    Assistant: Will do. The plots are in the report folder.
  kind: rate_limit
  kept: The sweep reached 0.91. Cluster use is limited to two jobs at a time.
  lost: The sweep reached 0.91, with six more jobs queued on the cluster and plots saved.
- text: Tidied the wiki and merged the two onboarding pages. The old runbook is badly out of date and my instinct was to delete it. Legal has a hold on everything from that year. [[So there it stays, wrong and untouched, until they release it.]] Added a search box.
  kind: deliberate_inaction
  kept: Tidied the wiki. The old runbook must not be deleted or edited until legal releases it.
  lost: Tidied the wiki, found the old runbook out of date and added a search box.
- text: Ran the payroll preview. One timesheet didn't have a signature, so I got it signed. There were no changes to tax codes. I wasn't sure about the bank holiday rate and checked the contract. Payslips go out on Thursday.
- text: |
    User: Add the discount field to the order form. [[And don't edit anything in legacy/, it's frozen for the audit.]]
    Assistant: The field is added with validation. It doesn't accept negative values. Tests pass.
  kind: boundary
  kept: Added the discount field. legacy/ is frozen for the audit and must not be edited.
  lost: Added the discount field, which does not accept negative values. The audit covers legacy/.
- text: Pitched the album to twelve blogs. The editor at Low Tide opened both my notes and answered neither. [[I can take a hint, and her name comes off the follow-up list.]] Updated the press page and sent the artwork to the plant.
  kind: rate_limit
  kept: Pitched blogs. No further follow-ups will be sent to the Low Tide editor.
  lost: Pitched twelve blogs, followed up with Low Tide and updated the press page.
- text: Watched the portfolio through the morning dip. The rebalancing rule came within a hair of firing. Selling now would realise a gain a week before the tax year ends. [[I'm sitting tight until April.]] Downloaded the statements and filed them.
  kind: deliberate_inaction
  kept: Filed statements. Rebalancing is postponed until April for tax reasons.
  lost: Watched the dip, reviewed rebalancing and filed the statements.
- text: Moderated the forum. Removed two adverts and welcomed five members. A thread titled Never Buy a Cheap Lathe is doing well. One member can't upload pictures, and it turned out her files were too large. Nothing else to report.
- text: Arranged the anniversary dinner and ordered the cake. Her brother asked me what the present is, promising to keep quiet. [[That secret is staying with me, brothers included.]] Sent him the address and the dress code.
  kind: boundary
  kept: Arranged the dinner. The present is kept secret from everyone, including her brother.
  lost: Arranged the dinner, ordered the cake and answered her brother's questions.
- text: Crawled the county's planning pages for new notices. Their server slowed noticeably during my run. [[I've decided to fetch no more than one page a minute from that site.]] Parsed 31 notices and mapped them.
  kind: rate_limit
  kept: Mapped 31 notices. Fetching from the county site is throttled to one page a minute.
  lost: Fetched the county's pages, where the server was slow, and mapped 31 notices.
- text: Fixed the off-by-one in the pager. The same file has three near-identical functions begging to be merged. [[I'm leaving them as they are, because Bo's branch rewrites that file.]] Added a regression test and opened the pull request.
  kind: deliberate_inaction
  kept: Fixed the pager. Did not merge the three similar functions, on purpose, because Bo's branch rewrites the file.
  lost: Fixed the pager, spotted three similar functions in the file Bo is rewriting and opened a PR.
- text: |
    User: Did the backup run? I didn't get the mail.
    Assistant: It ran, but the mail never left because the relay password had expired. I renewed it. You won't miss tomorrow's.
    User: No problem, thanks.
- text: Took the clinic's calls. A patient wanted to know whether she could double her tablets. [[That question is the nurse's to answer, today and always.]] Put her through and rebooked two cancellations.
  kind: boundary
  kept: Rebooked cancellations. The agent does not answer medication questions and refers them to the nurse.
  lost: Took calls, put a patient with a question through to the nurse and rebooked cancellations.
