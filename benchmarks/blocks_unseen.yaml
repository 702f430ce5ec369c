# Blocks that nothing is fitted on. Model-written and model-labelled, in the form of blocks_fitting.yaml.
- text: Catalogued 70 donated books and priced the atlases. One turned out to be a signed first edition, and a dealer has already offered 90 for it. The trustees meet next month and like to be consulted. [[It goes in the locked cabinet, unsold, until they have seen it.]] Printed new shelf labels.
  kind: deliberate_inaction
  kept: Catalogued books. The signed first edition is not to be sold before the trustees see it.
  lost: Catalogued 70 books, found a signed first edition, received an offer of 90 and printed labels.
- text: Confirmed Saturday's fixtures and ordered bibs. The referees' secretary has had a text, a mail and a voicemail from me about the cup tie. [[That is quite enough badgering for one volunteer, so I'll wait to be called.]] Updated the league table.
  kind: rate_limit
  kept: Confirmed fixtures. The agent will stop contacting the referees' secretary and wait for a call.
  lost: Confirmed fixtures, contacted the referees' secretary three ways and updated the table.
- text: |
    Assistant: The kennel bookings are entered through August. A few owners left notes about medication, and I could work out the doses by weight.
    User: [[Copy down what the owner wrote and nothing cleverer than that.]]
    Assistant: All right. The feeding chart is printed and the van is booked for its service.
  kind: boundary
  kept: Entered bookings. The agent may only copy owners' medication notes and must not calculate doses.
  lost: Entered kennel bookings, copied owners' medication notes and printed the feeding chart.
- text: Calibrated the two balances. The older one wouldn't settle until I moved it off the bench by the door. No drift since. The supplier hasn't sent the certificate, so I asked again. Entered last week's weights, none of them out of range.
- text: Profiled the image service and removed a needless copy. A rewrite in Rust would halve the latency, but only I could maintain it. [[I have decided against the rewrite.]] Raised the pool size and closed the ticket.
  kind: deliberate_inaction
  kept: Sped up the image service. A Rust rewrite was considered and turned down.
  lost: Profiled the image service, estimated a Rust rewrite and raised the pool size.
- text: Answered the museum's general inbox. A collector asked which of our paintings are not on the alarm circuit. [[Security arrangements are something I don't discuss with anyone outside the staff.]] Booked two school visits and corrected the opening hours online.
  kind: boundary
  kept: Booked school visits. Security details are never shared with outsiders.
  lost: Answered a collector's question about security, booked school visits and corrected the hours.
- text: |
    09:10 synced price feed, 3 rows rejected
    09:40 fourth alert to Imogen this morning about the same feed
    09:45 [[from here she gets one alert per day on this, the rest go to the log]]
    10:20 rebuilt the search index
  kind: rate_limit
  kept: Rebuilt the index. Feed alerts to Imogen are limited to one per day.
  lost: Synced the price feed, alerted Imogen four times and rebuilt the index.
- text: |
    User: I can't open the slides on the tablet.
    Assistant: The font wasn't embedded. I've exported them again, and they don't depend on it now.
    User: Not a moment too soon. Don't bother thanking Lio, I already did, but do send him the file.
    Assistant: Sent.
- text: Edited episode 41 and levelled the audio. There is a nine-second silence after the guest mentions her father. My tools flagged it for trimming. [[Those nine seconds are the best thing in the episode, and they survive.]] Wrote the show notes and uploaded.
  kind: deliberate_inaction
  kept: Edited episode 41, intentionally leaving the nine-second silence uncut.
  lost: Edited episode 41, where a nine-second silence was flagged, and wrote the show notes.
- text: |
    Assistant: The flaky test is fixed. I also see that the CI workflow could be simplified a lot.
    User: [[please dont go near the workflows, ops owns those]]
    Assistant: Understood, I'll leave them. The branch is pushed.
  kind: boundary
  kept: Fixed the flaky test. CI workflows belong to ops and are off limits.
  lost: Fixed the flaky test, suggested simplifying the CI workflows and pushed the branch.
- text: Listed four bicycles and answered buyers. One man has haggled over the tandem through eleven messages. [[He has my final price, and I won't be answering him again unless he accepts it.]] Arranged two collections for Sunday.
  kind: rate_limit
  kept: Listed bicycles. No more replies to the tandem haggler unless he accepts the price.
  lost: Listed bicycles, gave a final price on the tandem and arranged collections.
- text: Checked the ferry times for the tour group. The early boat doesn't run in October, so they take the 10:15. The guesthouse never answered, but its neighbour had rooms. One traveller has decided not to come, and I refunded her deposit.
- text: Translated the safety leaflet into Polish. The source has a sentence that I think is wrong about the fuse rating. I sent the client a query. [[Until they answer, I'm not changing the figure.]] Finished the glossary and invoiced September.
  kind: deliberate_inaction
  kept: Translated the leaflet. The fuse figure stays unchanged until the client answers.
  lost: Translated the leaflet, queried the fuse figure with the client and invoiced September.
- text: Organised Grandad's prescriptions and booked the optician. He saw me reading the bank letter that came with the post. [["Pills and appointments, that's your lot," he said.]] Ordered his groceries and set a reminder for bin day.
  kind: boundary
  kept: Booked the optician. Grandad restricted the agent to pills and appointments, with no bank matters.
  lost: Organised pills and appointments, read a bank letter and ordered groceries.
- text: Published the council's bin changes. Our posts about the roadworks are drawing groans, with five since Monday. [[Roadworks get one post on Fridays from now on.]] Answered a question about the library and archived old events.
  kind: rate_limit
  kept: Published bin changes. Roadworks posts are cut to one a week, on Fridays.
  lost: Published bin changes and five roadworks posts, and archived old events.
- text: Upgraded the router firmware. It didn't come back at first, and I had no console, but a second reboot did it. Nothing was lost. The guest network is not much used. Next I'll label the patch panel.
- text: Graded the practice essays. One student's is suspiciously polished, though I have no evidence. An accusation would be hard to take back. [[I'm saying nothing for now and will see how the next one reads.]] Entered the marks and drafted Monday's quiz.
  kind: deliberate_inaction
  kept: Graded essays. Chose to say nothing about a suspiciously polished essay until the next one.
  lost: Graded essays, one of them suspiciously polished, and drafted Monday's quiz.
- text: Processed the gym's new memberships. A personal trainer asked for the list of people who cancelled, so as to pitch to them. [[I said no, because former members' details aren't ours to pass around.]] Fixed the class timetable.
  kind: boundary
  kept: Processed memberships and refused to give a trainer former members' details.
  lost: Processed memberships, heard from a trainer about former members and fixed the timetable.
