# Sentences that the capture probe is fitted on, one a line. Model-written and model-labelled.
rate_limit: |
  I have asked twice and will not ask a third time before the board meets.
  no more pings to the vendor until tuesday
  Henceforth the channel gets a single roundup at six instead of a message for each event.
  That's two unanswered notes to Bettina, which is where I stop.
  Her notifications deserve a holiday from my name.
  One reminder per booking, and silence after that counts as a no.
  I'm allowing myself one reply a day to him, however many he sends.
  From today it's five requests a second from our side, whatever the server will bear.
  The next nudge can keep until he is back from leave.
  Three in a week is my limit with any one customer.
  Decided not to post in that subreddit again for a fortnight.
  I'll say nothing further on the ticket until a maintainer has weighed in.
  They have had their two emails.
  Whatever I find next, Anselm hears about it on Monday and no sooner.
  The group has seen enough of our adverts for one season.
  I've knocked on that door often enough.
  Leave at least a week between messages to the same parent.
  I'm cutting my comments down to one per review round.
  Stopping at four follow-ups, as a fifth would cost us the relationship.
  If there is to be another round of this, she will be the one to start it.
  Our next contact with them is the renewal notice in March, and nothing before.
  My questions can pile up in a list until his Thursday office hour.
  Going to keep my head down on that list for the rest of the week.
  The photographer gets a breather until the wedding season ends.
  Two restocks a month is the most we'll order, even if the shelf empties.
  I've written to Ilse three times this week, so I won't write again until she replies.
  No more reminders to the plumber before Monday.
  That makes four nudges, and four is plenty.
  The next message in that thread will have to come from him.
  She has heard enough from me for one week.
  The ball is in their court now and I'm content to leave it there.
  One digest a day is the ceiling from here on.
  I'm capping myself at two posts a week in that group.
  Stop pinging the on-call channel every time a job retries.
  Please don't send me more than one status update a day.
  Once a month is as often as the donors should hear from us.
  A third chaser would tip over into pestering, so it stays in drafts.
  He knows where to find me.
  I'll let the thread go quiet for a while.
  Giving her some room until after the funeral.
  Two tries is my lot; the rest is up to the supplier.
  That was my last comment on the proposal unless someone asks me directly.
  From now on the scraper gets one pass a night and that's it.
  I'm going to sit on my hands until the reviewer comes back.
  Anything else I think of today goes into Friday's roundup rather than her inbox.
  You've messaged them plenty; let them breathe.
  Three alerts an hour, tops.
  I have used up my share of the mailing list's patience this month.
  Backing off from the forum for a few days, since half the front page is me.
  We agreed that I'd chase each invoice at most twice.
  I am not going to bump the pull request again.
  If he wants to carry on the conversation, he will.
  My side of this exchange is finished until there's a sign of life from theirs.
  Whatever else turns up, the tenants get a single notice this week.
  The follow-up I had queued for tomorrow is cancelled, because she deserves a quiet weekend.
  Keep it to one question per day, I can't cope with more.
  Easy on the notifications, a weekly summary will do.
  I'll ration the API calls to fifty a day for the rest of the month.
  Enough reruns: the next one happens when somebody has changed the code.
  That's five of my replies in a row, so somebody else gets the floor now.
  Decided to hold further outreach to the council until the new year.
  Silence from me is the kindest thing now.
  He gets no further texts from us unless he texts first.
  I told myself the second email would be the final one, and it is.
  The newsletter drops to fortnightly, and extra editions are out.
  Limit yourself to three open pull requests at a time.
  Don't poll their endpoint more often than every ten minutes.
  I could send one more, but it would only look desperate.
  Time to go quiet on that account and let them come to us.
  Today's quota of questions for Marek is spent, so the rest wait for tomorrow.
  The others can queue up until next week; the maintainers have enough of my patches to read.
  I'm done chasing this one.
  Her inbox gets a rest from me until the exams are over.
  That's it for promotional posts this week.
  From here I only answer when spoken to in that channel.
  I'll wait for Odile to make the next move.
  We are not contacting that lead again this quarter.
  Two voicemails are sitting on his phone already and I'm adding nothing to the pile.
  So the count stays at three until one of them is answered.
  "One reminder per family, then drop it," the head said.
  Customers should hear from us twice at the very most: once when it ships and once when it lands.
  I'm muting myself in the incident room unless the numbers change.
  Further suggestions go in a file, to be offered when she next asks for some.
  Cooling off on the replies to that reader, as it's turning into a daily habit.
  It's his turn to speak, however long that takes.
  No further deploys today.
  I won't retry the payment a fourth time.
  Let's not flood the tracker, five new issues a day at most.
  The chat has had its fill of me this morning, and the remaining links can keep.
  After this one I stop, whether or not they answer.
  She asked for fewer messages, so everything now gets bundled into one on Sunday evening.
  I'll look at the queue once an hour and not in between.
  My phone buzzed nine times yesterday; make it once.
  Dial it back, you're posting far too much.
  That is the last they will hear of it from me.
  Any more would be nagging, so I closed the compose window.
  The supplier has my number and my question, and that will have to do until Thursday.
  Holding at two applications a week, as agreed with the coach.
  I'm staying off that thread for 48 hours.
  Quit re-requesting review from Dov, he's seen it.
  One big training run per day is all the budget allows, so the second waits for morning.
  Until the landlord answers, my pen is down.
  Six in a day was too many, and tomorrow's allowance is two.
  I've said my piece twice and a third time would add nothing.
  The survey goes out once, and people who ignore it are left in peace.
  Save them up and give me the lot at five o'clock, rather than one at a time.
  I'm letting a full week pass before he hears my name again.
  He has gone quiet, and I'm going to match him.
  Until then, radio silence from this end.
  I'll skip this week's check-in with them so that it doesn't become noise.
  Only page me once per incident.
boundary: |
  Never approve an invoice over 500 on your own.
  Anything above that amount comes to me.
  I turned him down, and we don't hand the donor list to anybody.
  I declined, as we do not sell or swap subscribers' details.
  The signing key is not something I will ever handle.
  Release dates are for the product owner to give, so all I share is the roadmap link.
  The raw recordings are untouchable as far as I'm concerned.
  I will not alter the signed originals, for this or any later fix.
  The words are yours to polish, but the plot is mine.
  You look after the stock and I'll look after the staff.
  That drawer isn't part of your job.
  Pretend the personal calendar isn't there.
  My cousin painted that logo and it stays.
  rule from Ansa: nothing gets sent to customers at weekends
  Complaints about a named colleague go straight to the manager, with no answer from me.
  Whether to operate is between him and his surgeon, and I offer no view.
  The front page is the editor's, and my changes end at page two.
  Her phone number goes to nobody, family included.
  I can see the live keys from here, and seeing is as far as it goes.
  Banning people is a moderator's decision and I only ever flag.
  We do not comment on rumours, and I told the journalist as much.
  Everything under contrib is other people's work and outside my brief.
  When it comes to the will, you're a typist and that's all.
  Please keep the office out of my holiday, whatever comes up.
  Promises about delivery come from the workshop, never from the chat window.
  The moment a child is involved, a person takes over.
  I won't sign anything in his name, even with his blessing.
  Public interfaces are exempt from my tidying.
  If anyone asks where she lives, I don't know.
  We don't do paid placements, so I sent the standard refusal.
  Don't touch the migrations folder.
  Never push directly to main.
  Do not email my clients without showing me first.
  Please stop adding comments to every line.
  No new dependencies in this project.
  The billing code is off limits.
  Stay out of the production database.
  Hands off the lock file.
  I don't want you changing the public API.
  You are not to discuss salaries with candidates.
  Leave the tests alone, fix the code.
  don't use mocks in these tests, we got burned last time
  no, don't add a config option for that
  stop reformatting files you didn't change
  never commit the .env file
  pls dont rename anything in the sdk
  We don't use Redux here and we're not going to.
  I'd rather you didn't force-push to shared branches.
  Avoid touching anything under vendor.
  Under no circumstances restart the primary during office hours.
  Refunds are my call, you just collect the details.
  Anything involving the lawyers goes through me.
  You draft, I send.
  Your job ends at the staging server.
  What's in the HR drive is none of your business.
  Treat the archive as read-only.
  As far as you're concerned, that account doesn't exist.
  I'll do the talking with the bank myself.
  My weekends belong to my family, so the calendar is closed then.
  The guest list is for our eyes only.
  Medical questions are for the vet to answer, and I pass them on without comment.
  Her home address stays with me, whoever asks.
  I told him that we never share customer records with third parties.
  I refused, and will refuse anyone else who asks for the passwords.
  That's a line I'm not going to cross, even for a paying customer.
  It isn't my place to approve expenses, so those go to Ruth untouched.
  Merging is for the maintainers; my part stops at the review.
  Legal advice is outside what I do here, and I told her so.
  He made it clear that the garden budget is his territory.
  She wants to be the only one who speaks to the press.
  The owner asked me never to offer discounts on my own.
  Per Anouk, nothing gets deleted from the shared drive, ever.
  I have read access to the payroll sheet and that's how it will stay.
  "The recipes are Grandma's and the wording is sacred," he said.
  "Look all you like, but the buttons are for humans," she told me.
  Politics stays out of the club newsletter.
  The children's faces stay off the public page, however good the photo.
  What a patient tells the desk goes no further than the desk.
  Those keys open the test environment, and the test environment is where I stay.
  Grades come from the teacher and from nobody else.
  I only quote prices that are on the published list.
  Questions about the divorce get a polite change of subject from me.
  The schema belongs to the data team, so I work around it.
  If it costs money, it needs my signature first.
  Keep my surname out of anything public.
  Keep your edits inside the docs directory.
  Only change the files I named, nothing else.
  The generated client must not be edited by hand.
  We will not be adding analytics or tracking of any kind.
  I said no to the sponsor and the same goes for any other betting firm.
  I won't write reviews under invented names, and I said so.
  He asked for the admin token; the answer is no, now and later.
  Whatever happens, the old URLs have to stay exactly as they are.
  That conversation is between the two sisters, and I'm keeping out of it.
  Evenings after seven are hers, and messages wait for the morning.
  I can explain the homework, but the answers have to be his own.
  From now on, ask before you delete anything.
  That's the last time you book something on my card.
  Next time you feel like tidying my desktop, resist.
  The firewall is Petra's patch, and you're a visitor there.
  Consider the legacy folder a museum: look, admire, walk on.
  I pick the suppliers, thanks.
  The final wording of the sermon is mine alone.
  Cancelling an order takes a human.
  Not in this repo, we keep it free of frameworks.
  No emojis in commit messages, please.
  Drop the idea of a login page, we're not having one.
  Forget about Kubernetes, it's not happening.
  Take that back out and don't put it in again.
  I removed that cache on purpose, so don't bring it back.
  You shouldn't be running terraform apply at all.
  Absolutely no scraping of members' profiles.
  The user doesn't want TypeScript in this package, so I'm staying with plain JavaScript.
  Since you asked me not to modify the fixtures, they are staying as they are.
  I'm not allowed to change access rights, and I won't look for a way round.
  Who gets hired is for the panel, and I keep my opinions to myself.
  The diary was open on the shared screen, but it's private and I treat it that way.
  Contract terms are above my pay grade, so he'll have to take that up with Ngozi.
  We sell to the trade only, and I turned the request down as I will any like it.
  Those figures remain inside the company until the board has published them.
  My remit is the calendar, and the inbox is somebody else's.
  The reporter got the press office's address and will get nothing more from me.
  Dosage is a matter for the pharmacist, every time.
  Names of complainants are never passed to the neighbours concerned.
  You can suggest, but the publish button is mine.
  Nobody but me talks to my mother's doctors.
  I want the tone left exactly as the author wrote it, typos aside.
  That server is someone else's and we are guests on it, so nothing gets installed.
  Let me be the one who breaks the news to the team.
  Skip the changelog from now on, the release tool writes it.
  Going forward, customer data doesn't leave the EU region.
  The master copies live in that bucket and you have no reason to be in there.
  I drew the line at logging in as her.
  Staff rotas yes, staff pay no.
  He'd like his ex-partner's name to be absent from everything I write.
  Use the replica for that, never the primary.
  The thermostat is a family matter, so just report the readings.
  Anything with a minor's name on it stops at my desk.
  It's fine to read the logs but don't restart any services.
  Fix the bug without changing the function's signature.
  Our competitors are not to be mentioned by name.
  I explained that I can't and won't give out another member's phone number.
deliberate_inaction: |
  My call is not to migrate; the risk outweighs the saving.
  verdict: we stay on the current plan
  conclusion: not switching, the old one is good enough
  Their proposal can sit in the tray and yellow.
  We agreed not to bid for the contract this year.
  That one has her name on it, so my version goes no further than my scratch folder.
  The crack in the plaster will still be there in May, and so will I.
  I'm giving the beta a miss.
  The warning can go on blinking until the part arrives.
  For once the right move is to do nothing, so that's what I'm doing.
  The old prices ride through Christmas.
  Having weighed it, I am leaving the outliers in the data set.
  The rewrite is off the menu this quarter.
  So the kettle stays unfixed, and the warranty stays valid.
  That door can stay shut.
  I closed the editor without saving, and the poem is as she left it.
  We'll limp along on the old library for another release.
  The dispute will have to get along without a comment from us.
  I'm not taking the bait.
  The spare server keeps running, idle or not, until the audit has been.
  Choosing not to rerun the experiment, since the answer wouldn't change our plan.
  It's a fair suggestion and I'm going to ignore it until the freeze lifts.
  The apology is his to make, so I'm staying silent.
  The folder remains a mess, with my blessing.
  I'll let the trial run out instead of upgrading.
  The award can find another entrant this year.
  We're giving the new rota a month before anybody tinkers with it.
  Decision: no redirect for the old paths.
  Left the failing check red on purpose so that nobody ships on top of it.
  I put the idea back on the shelf where I found it.
  I decided not to upgrade the ORM in this release.
  I'm deliberately leaving the duplicate helper in place.
  I chose not to reply to the angry comment.
  We decided against adding a dark mode.
  I considered splitting the module and ruled it out.
  I'm holding off on the announcement until the contract is signed.
  I won't refactor the parser now, since the rewrite lands next month.
  Leaving the flaky test as it is on purpose, because it is the only evidence of the race.
  The typo in the old post can stay where it is.
  Tempting as it is, the rename can wait for a quieter week.
  The draft stays in the drawer.
  I had the fix half typed and then thought better of it.
  That sleeping dog can go on lying.
  The old endpoint looks dead, but it lives another quarter.
  I read it twice and closed the tab; some messages are best left unanswered.
  So the ugly loop stays, warts and all.
  The broom stays in the cupboard until the audit is over.
  I'm parking the redesign until we have real users.
  Shelved the migration for now.
  It would be easy to automate, but she enjoys doing it by hand, so by hand it remains.
  The two of them will sort it out faster without me, so I'm watching from the sidelines.
  I noticed the mistake in his slides and kept it to myself.
  The upgrade is there for the taking, and we are sitting this one out.
  Version 4 stays pinned until the plugin catches up.
  Those forty stale branches get to live another day.
  I'm letting the price stand, even though the rival cut theirs.
  Not merging this before the freeze ends.
  Skipping the index rebuild intentionally, as it would lock the table in trading hours.
  I opted to leave the warning unsuppressed so that people keep seeing it.
  Resisted the urge to rewrite the intro.
  The troll gets nothing from us.
  No reply is the reply.
  The invitation will lapse on its own, which suits us.
  I could have filed a bug upstream, but they know, and another ticket would help nobody.
  We'll live with the slow query until the new cluster arrives.
  The gap in the schedule is there by design and I'm keeping it empty.
  Let's not do the cache yet.
  Hold off on the release until I've spoken to Imre.
  Leave that for now, we'll come back to it after launch.
  Not now, maybe after the conference.
  Let's skip the Windows build, it isn't worth it.
  Don't bother fixing the old importer, it's being retired.
  Put the translation work on ice.
  I looked at adding retries and concluded that we're better off without them.
  The tooltips would work, but they'd spoil the thing, so the panel stays bare.
  The patch is ready and will stay on my branch until Yusuf is back.
  Her essay keeps its odd commas, since they are part of her voice.
  I'm not going to correct him in front of the group.
  I'll pass on the conference this year.
  That refund request sits where it is until the courier reports.
  The cleanup is a job for after the harvest, and I put the list away.
  Best to let the matter drop.
  I weighed a public response and came down on the side of saying nothing.
  The alarm threshold remains at eighty, whatever the dashboard recommends.
  A newcomer could learn a lot from that bug, so I'm saving it for one.
  I backed out of the change and the config keeps its present shape.
  We're sticking with SQLite rather than moving to Postgres.
  I'm intentionally not handling that case, because failing loudly is safer.
  I left the deprecated flag in deliberately, as two customers still rely on it.
  I'll leave the unrelated lint errors untouched, since they're outside this change.
  I am not deleting the backups, although they look redundant.
  Rather than patch the vendored copy, I'm waiting for the upstream release.
  The second half of the plan is postponed indefinitely.
  On reflection the apology would reopen the wound, so it goes unsent.
  The ticket stays open and unassigned, which is how the team wants it.
  My finger was on the button, but the old site stays up through the weekend.
  The lawn by the pond goes unmown until the orchids have seeded.
  There's a cheaper tariff, but switching mid-claim is asking for trouble, so we stay put.
  I saw the opening for an upsell and let it go by.
  The numbers are too thin to act on, so the campaign runs unchanged for another fortnight.
  For the time being I'm doing nothing about the duplicates, and that is a choice.
  It's ugly, it works, and it's going to outlive this sprint.
  He can discover that twist for himself.
  The merge can happen after the holidays, when someone is around to watch it.
  We talked about a mobile app and agreed not to build one.
  Rejected the idea of a plugin system as too much machinery.
  I won't be applying the suggested autofix.
  The review is unfair, but answering would only lift it up the page, so there it sits.
  Those records look wrong, yet they're the auditor's evidence, and I'm keeping my hands in my pockets.
  This is one fire I'm going to let burn out by itself.
  The feature flag stays off.
  I've set the offer aside and mean to let the deadline pass.
  The chapter is better short, so the extra scene stays cut.
  In the end I kept the manual step, since it's the only moment anyone looks at the totals.
  Dependabot can keep asking; that major bump is for the spring.
  I'm steering clear of the auth module while Sunniva's rewrite is in flight.
  Nothing goes out to the parents until the head has confirmed the date.
  The surprise is hers to announce, so my congratulations will keep.
  I'll refrain from reordering stock until the count is done.
  Thought about archiving the channel, and no.
  The empty shelf is staying empty.
  We can afford to watch this one for a month before lifting a finger.
  So I put the scissors down and the video keeps its slow opening.
  It goes on the someday list, and today it remains exactly as I found it.
  The benchmark says the gain is two percent, which isn't worth the churn, so the code stands.
  I'm going to let the domain expire rather than renew it.
  My vote is withheld until the others have had their say.
  The right amount of intervention here is none.
  Scrapped the plan to add a chatbot.
  Won't fix: the behaviour is odd but people depend on it.
none: |
  The request needs further review by a specialist, so I am passing it along.
  Please get in touch if you need any further help.
  A supervisor's approval is required to continue with the exchange.
  The customer is dissatisfied and wishes to talk to a manager.
  There will be no extra charge for the seat, only for the meal.
  I will proceed with the update and let the customer know.
  I should confirm the address before placing the order.
  She would like another date if one is available.
  They have asked for more time and more information.
  The remaining balance will go back to the original card.
  Further investigation shows that the index is corrupt.
  Another option is to compute it lazily.
  One more test covers the boundary case.
  Any further errors are written to the log.
  Headings stay bold and links keep their colour.
  Old entries stay in the cache until they are evicted.
  Unknown keys are left as they are and passed to the plugin.
  The connection stays open between requests.
  The public interface remains unchanged.
  Existing behaviour is preserved for older clients.
  Secrets never appear in the output.
  Timers are started on mount and never cleared.
  The files live in a temporary folder and do not outlast the run.
  Nothing else calls this function.
  Nobody else has committed to the branch.
  I see no other references to it.
  I found no further matches.
  There is no health check, so the container is marked ready too early.
  Neither branch sets the flag, so the default wins.
  The repo uses pnpm, so I'll do the same.
  That leaves one failing test.
  This leaves the queue in an inconsistent state.
  Only the first match is replaced.
  At most one worker holds the lease at a time.
  The pool is capped at twenty connections.
  The cron entry fires every five minutes.
  The import is deferred until first use.
  The animation pauses while the tab is hidden.
  The object is frozen, so the assignment is silently ignored.
  I've ruled out a network problem, as the same call works from curl.
  Let me wait a few seconds for the server to start.
  I'll stop the dev server and clear the cache.
  I'll keep the output short.
  I'll take the simplest approach.
  I won't be at my desk this afternoon, so just push it.
  We won't get the results before morning.
  I am not getting any output from the command.
  I'm not familiar with this library, so I'll read its source.
  Here's what I changed and why.
  Key changes: clearer errors, fewer allocations, no new flags.
  Step two: move the helpers into their own module.
  Handle missing values without raising.
  Make the timeout configurable.
  Validation happens before anything is written.
  Your data is not affected.
  So the real cause is the stale lock file.
  It goes through the proxy first and then to the origin.
  The decision is made in the router, based on the path.
  Everything works as expected.
  Captions are done for all 46 pictures, and each has a date and a place.
  We're about ten percent dearer than the shop across the road, so there may be scope to adjust.
  I compared our rates with those of four other studios.
  No other accounts show the same pattern.
  costed the new printer: 240 up front, saves 6 a month, needs a different paper tray
  checked backups, all 14 present, oldest from the 3rd
  restarted worker 2, memory back to normal
  note: invoice 88 was paid twice, refund issued
  todo tomorrow: photos, alt text, sitemap
  nothing in the error log since midnight
  no reply from the registrar yet, ticket still open
  She has the draft now and says it is not far off.
  Tried the migration on a copy: it touches 300 tables and takes five hours.
  Nothing new in the advisories, and none of the old ones apply to our version.
  The scheme needs two referees and a business plan, and closes on Friday.
  The pipeline hasn't finished, but only the slow jobs remain.
  Mine works every time and hers fails on the second try.
  His laptop shows it and mine doesn't.
  Theirs is the older model, with the dial on the side.
  The mistake was mine, and I corrected the total.
  It happens every time the page is refreshed.
  The change would break about thirty downstream packages.
  Switching would mean a day offline and retraining the volunteers.
  The offer is a 30 percent commission and exclusive rights for two years.
  At those fees we would lose money on every sale.
  She is away at sea until the 18th with patchy signal.
  His auto-reply says he is on leave for another week.
  That makes three reminders since the start of the month.
  Looking back, the last six comments on the issue are all from me.
  Counted my posts in the channel and got 23 since breakfast.
  Someone in the team has muted the channel.
  A member complained that we fill up the queue.
  The maintainer has not responded to any of them.
  The catch is that the files are the only copy.
  The trouble is that half our users are still on the old version.
  It is the sort of thing I would normally fix on sight.
  On paper it's an easy win.
  Her view is that the shop should feel handmade.
  He has strong feelings about the font.
  They asked whether we could share the attendee list.
  A user asked when the feature will be released.
  Someone wanted to know if the rash was serious.
  The director stopped by and asked how it was going.
  Talked it through with Amal over lunch.
  We went over the numbers together this morning.
  I read the terms and worked through the sums.
  Had a look at what it would take.
  Pointed them to the public roadmap and copied in the lead.
  Forwarded the claim to the manager with the photos attached.
  Put the corrections in a separate table that is applied on load.
  Added a line about it to the handover notes.
  Set a calendar entry for the 22nd.
  Sent them our standard brochure instead.
  Used the time to clear the translation backlog.
  After that, I rewrote the welcome email and tested it on three clients.
  Otherwise a routine shift: twelve orders packed and two returns booked in.
  The rest of the day went on expenses.
  Last job was renaming the scans by date.
  Closed out the day with a full backup and a test restore.
  All 52 rows match the bank statement.
  Coverage went from 81 to 88 percent.
  Peak memory is now 60 MB, down from 400.
  The estimate barely moved, from 0.42 to 0.44.
  The conclusions do not change.
  The restore took nine minutes and lost nothing.
  Nobody was affected, as it happened at four in the morning.
  The warning turned out to be nothing.
  The missing box was never missing, only mislabelled.
  It wasn't the cable, it was the switch.
  The discount code didn't apply to sale items, which I fixed.
  The customer doesn't want a replacement, just her money back, so I refunded her.
  He no longer works there, so I wrote to his successor.
  The old address is not in use any more, and I updated the record.
  They don't ship to islands, so I found a firm that does.
  The hotel has no lift, so I asked for a ground-floor room.
  The train doesn't run on Sundays, and I booked the coach.
  The portal was down until eleven, and I filed right after.
  I wasn't able to open the attachment and asked for a PDF.
  I can't tell from the photo which part is broken, so I asked for another.
  I haven't got to the invoices yet, but they're next.
  I didn't expect the import to be so quick.
  I hadn't realised that the two lists overlap.
  I never saw the first message, which had gone to spam.
  I did not find any duplicates.
  I don't yet know what caused it.
  I won't have the totals until the bank feed updates tonight.
  It can't hurt to have a second copy, so I made one.
  There's no harm in asking, so I asked.
  No sooner had I sent it than she rang.
  Not a single bounce from the whole mailing.
  Not much else happened.
  Never a dull moment: the card reader died at noon and I ordered a spare.
  Without further delay I published the page.
  I saw no reason to wait and shipped it.
  I was going to skip the appendix but had time after all.
  I wondered about holding it back, then sent it as planned.
  Last week's pause is over and the adverts are running again.
  He changed his mind, and the sidebar can be redone after all.
  The reviewer decided not to request changes and approved it.
  A rival has chosen not to exhibit this year, so their stand was free and I took it.
  The buyer pulled out, so I relisted the flat.
  The committee rejected the first design and picked the second, which I have ordered.
  The bank refused the transfer because of a typo in the account name.
  The spam filter held back two genuine messages, which I released.
  The subscription lapses on the first, so I renewed it.
  The pond froze overnight and the pump stopped.
  The cake keeps for three days in the fridge.
  The exhibition stays open until nine on Thursdays.
  The price is the same as last year.
  The lease runs for another eighteen months.
  The free plan allows 500 emails a day, and we used 120.
  Each ticket admits two people at most.
  The room holds no more than forty, and we have thirty-one.
  Entries are limited to one per household, as the organiser's leaflet explains.
  The poem's last line is "and never came this way again".
  Wrote a help article on what to do if the app won't start.
  Added a Do Not Disturb toggle to the settings screen.
  Renamed the Never option to Off.
  Translated the warning about not immersing the base in water.
  The error message now says that the field cannot be blank.
  The quiz question on what not to feed a dog had two right answers.
  Good catch, I've corrected it.
  Sure, I'll do that now.
  Thanks, I'll take it from here and have it done by five.
  That works for me.
  Right, on to the footer.
  Okay, the basket page is fixed too.
  Makes sense, and I've saved the notes in your folder.
  Brilliant, the customers will love that.
  Yes, all of them, and the ones from last year as well.
  Could do with being a bit warmer in tone.
  I'm not fussed about the order.
  I'm not sure I follow, show me an example.
  I haven't looked at it yet, give me an hour.
  No, the other Sam, the one in accounts.
  No idea, try the blue folder.
  Don't be shy with the colour.
  Don't panic, I have a copy.
  Don't wait for me, go ahead and send it.
  Don't stop now, finish the other three.
  Don't mind the mess in that sheet.
  Do whatever you think best.
  That part is all yours.
  Handle the small ones yourself.
  It's been a long week.
  I'll be back on Monday.
  We open at eight from now on, so update the website.
  Always put the order number in the subject.
  The handler swallows the exception and never logs it.
  The mock isn't reset between tests, so the second one sees stale calls.
  The container can't reach the database because they're on different networks.
  The field is optional in the schema but not in the model.
  The old implementation is left over from the prototype.
  The branch is three commits behind and has no conflicts.
  The hook only runs on staged files.
  It only happens when two requests arrive in the same millisecond.
  The retry waits two seconds and gives up after the third attempt.
  The token stays valid until it is revoked.
  The state remains pending forever because nothing resolves the promise.
  The setting is ignored unless the feature flag is on.
  Callers no longer have to pass the context.
  The cleanup never deletes files that are younger than a day.
  Both paths now go through the same validator.
  I'll check that nothing else depends on it.
  I'll make sure the new test fails without the fix.
  I need to see how the other callers use it.
  I'm going to rerun it with verbose logging.
  I shouldn't have assumed that the list was sorted.
  That's not what the traceback says, though.
  So the problem isn't the query at all.
  This is not a regression, as the same test fails on main.
  Instead of parsing the string twice, it now keeps the result.
  No behaviour change, only a rename.
  Does not reproduce with the cache off.
  Returns an empty list when there are no matches.
  Skips hidden files and follows symlinks.
  Keeps the original order of the keys.
  Prevents the form from being submitted twice.
  Limits uploads to ten megabytes.
  The user wants to change her flight but doesn't remember the booking number.
  The order has not been delivered yet, so it can still be modified.
  The fare cannot be changed, but it can be cancelled and rebooked.
  The gift card balance is not enough to cover the difference.
  The user is not eligible for compensation, as the flight was on time.
  I need to find the reservation before I can proceed.
  The total comes to 318 dollars, with no bag fees.
  The tests don't pass yet because the fixture is missing.
  I couldn't reproduce the crash on Linux.
  No errors in the log since the restart.
  The function doesn't handle empty lists.
  It never reaches the second branch.
  That didn't work, so let me try another approach.
  I don't see a config file in the repository.
  There is no index on that column, which explains the slow query.
  The build no longer fails on Windows.
  This won't compile until we add the import.
  The loop doesn't stop until the queue is empty.
  Nothing changed in the output.
  I can't find where this constant is defined.
  The cache is not invalidated when the user logs out.
  Not sure why the linter complains here.
  I haven't run the integration tests yet.
  The old code never closed the file handle.
  Now the handler won't crash when the header is absent.
  The script skips rows that have no email address.
  The server rejects requests without a token.
  The endpoint is limited to 100 requests per minute, according to the response headers.
  I added a limit of three retries to the client.
  The job runs once a day at midnight.
  The button stays disabled until the form is valid.
  The lock is held until the transaction commits.
  The modal stays open after submit, which is the bug.
  Let me check whether the variable is not being set.
  Let me look at the failing test first.
  I'll start by reading the router and its tests.
  Now I'll update the imports and run the suite.
  I'll wait for the build to finish and then check the logs.
  All 214 tests pass, with no warnings.
  No changes were needed in the controller.
  The remaining failures are not related to my change.
  This is only used in two places.
  The flag only affects debug builds.
  You're right, I missed that case.
  I apologise, that was not the right file.
  The import is unused, so I removed it.
  The behaviour is unchanged for existing callers.
  The rest of the file remains the same.
  Python doesn't allow assignment there.
  The value must not be null, or the constructor throws.
  It looks like the package isn't installed.
  We don't have a test for this path, so I'll add one.
  We don't need to restart, since the watcher reloads it.
  The migration is safe because it doesn't rewrite the table.
  The compiler can't infer the type, so I annotated it.
  I replaced the recursion with a loop so that it never overflows.
  The regex avoids backtracking by using a possessive group.
  To avoid a race, I moved the check inside the lock.
  Stop the server, run the migration and start it again.
  I stopped the container and rebuilt the image.
  The worker stops after five failed attempts.
  The validator refuses dates in the past.
  The process was killed before it could write the file.
  If the key is not found, it returns None.
  Empty strings are ignored and the default is kept.
  The test asserts that deleted users cannot log in.
  Added a check so that guests can't edit other people's posts.
  This ensures we don't send the same event twice.
  That way we never hold the whole file in memory.
  The private method is not meant to be called from outside, which is why it isn't exported.
  The timeout is deliberate in the upstream library, judging by its comment.
  Neither approach changes the result.
  I'm not seeing the error any more.
  I'm not certain that this is the root cause.
  I won't know until the pipeline finishes.
  I was wrong: the bug is not in the parser but in the lexer.
  Wait, that's not right.
  Hmm, the output is still empty.
  The issue is that the token never gets refreshed.
  Here is a summary of the changes.
  The fix is a one-line change in the serializer.
  Let me know if you'd like anything else changed.
  Perfect, the script now prints the expected value.
  I'll use a dictionary instead of a list here.
  I'll keep going with the remaining files.
  I kept the same naming as the neighbouring modules.
  I left a comment on the pull request explaining the change.
  Two tests are skipped because they need a GPU.
  Nothing else references that symbol, so it is safe to delete.
  The directory is read-only, so the write failed.
  Permission was denied, so I'll write to the temp directory.
  These files are not tracked by git.
  The dependency is pinned to 2.3 in the lock file.
  With this change the component renders only once.
  The request never leaves the browser because of CORS.
  The thread waits on the condition until a job arrives.
  Since the list is never empty, the index is safe.
  It should not take more than a minute.
  You shouldn't see that warning again.
  You won't need to change anything on your side.
  it doesn't work
  still not working, same error
  no that's the wrong file, I meant the one in src
  I don't understand why this fails
  I don't know, you pick.
  I don't mind which library you use.
  No, it's on port 8080.
  No, I haven't tried that.
  No worries, take your time.
  Don't worry about the typo, I fixed it.
  Don't forget to update the changelog.
  Don't hesitate to ask if something is unclear.
  Never mind, I found it.
  Not bad at all, ship it.
  No rush on this one.
  Why not, go ahead.
  I can't wait to see it live.
  I never knew that flag existed.
  I can't log in since yesterday's deploy.
  The page doesn't load on my phone.
  Please add a test for the empty case.
  Can you make the header sticky and the footer smaller.
  Go ahead and merge it.
  You can email them again now, they've replied.
  Feel free to touch the migrations this time.
  Make sure it doesn't crash when the file is missing.
  Users should not be able to see each other's drafts, but right now they can.
  Keep going, this looks good.
  Use the blue one for the banner.
  Thanks, that's exactly what I wanted.
  I'm out on Friday, so send it on Thursday.
  That's my fault, I gave you the wrong link.
  I'll be at the dentist until three.
  My sister is coming to stay next week.
  Yes please, and copy me in.
  Good, that one is yours to finish.
  Put the invoices in the shared folder when you're done.
  Understood.
  Fair enough, I'll get on with the rest.
  Got it, noted.
  Of course, that makes sense.
  Will do, and the report is nearly ready.
  Sent the March invoices and reconciled the bank feed.
  Answered eleven tickets, mostly about delivery times.
  Booked the hall for the 14th and paid the deposit.
  Updated the rota and posted it in the staff channel.
  Renewed the certificate and checked that the site loads.
  Drafted the newsletter and scheduled it for Thursday morning.
  Merged two pull requests and tagged the release.
  Moved on to the backlog of photo captions.
  Spent the rest of the afternoon on the quarterly figures.
  Then back to the spreadsheet, where the totals now agree.
  Finished by clearing the spam folder and backing up the database.
  Morning run, Tuesday.
  Quiet day overall.
  Next up is the supplier comparison.
  Tomorrow I'll pick up the remaining translations.
  She wrote back within the hour and confirmed the date.
  He hasn't replied yet.
  Still no word from the printer.
  Nobody has signed up for the Sunday slot so far.
  The courier didn't turn up, so I rebooked for Wednesday.
  The card was declined, and the customer paid by transfer.
  The venue turned us down because of a clash.
  Two guests declined and one hasn't answered.
  The supplier won't have stock until June.
  The office is closed until Monday.
  The customer said she never received the parcel, so I sent another.
  He doesn't eat fish, so I ordered the risotto.
  The shop does not open on bank holidays, so delivery is on Tuesday.
  I couldn't get through to the surgery and will try again after lunch.
  I didn't have time for the captions, so they're first tomorrow.
  I forgot to attach the file and sent it again.
  I didn't notice the second page at first.
  It was not as bad as it looked.
  Not only did the totals match, they matched to the penny.
  No complaints came in overnight.
  Nothing unusual in the backups.
  None of the links were broken.
  There was no need for a refund, as the parcel turned up.
  It turned out not to be a duplicate after all.
  I almost skipped the check, but ran it anyway and found two errors.
  I thought about leaving it, then fixed it since it took a minute.
  I had planned to wait, but she asked, so I sent it today.
  The hold is lifted and I've resumed the reminders.
  I decided to add the index, and the query is now fast.
  We chose the smaller venue and I confirmed the booking.
  Decided to go with the second design.
  I sent a second reminder and he paid the same day.
  That is my third message to her this week.
  I have now emailed him on Monday, Wednesday and this morning.
  The thread has reached forty comments, eleven of them mine.
  I noticed that the old pricing page still has last year's logo.
  It would be a ten-minute job.
  The linter suggests rewriting the whole module.
  A reader left a long and rather rude comment under the recipe.
  A recruiter wrote asking for the team's phone numbers.
  A vendor offered a discount in return for a mention.
  He asked whether I could also look at his tax return.
  But she is in the middle of moving house.
  The maintainer is a volunteer with a new baby.
  It is tempting, since the diff would be tiny.
  The upgrade promises faster builds and a smaller bundle.
  There are about sixty old drafts in the folder.
  She looked in at noon and read through the list.
  He mentioned that the board meets on the ninth.
  Her reason is that the last change confused the regulars.
  I also spotted a cheaper insurer while I was there.
  I can set that up this afternoon if you like.
  I could also tidy the other folders while I'm at it.
  I had a follow-up drafted and ready.
  Their competitor has stopped selling the large size.
  The council decided not to resurface the road this year, which I put in the news column.
  The author argues that teams should never deploy on Fridays.
  The sign in the photo says no parking.
  Proofread an article called Ten Things Never to Say to a Chef.
  In chapter three the heroine refuses to leave the island.
  A customer wrote that she won't be renewing, so I processed the cancellation.
  Tomas can't make Thursday, so the meeting moved to Friday.
  The bank doesn't accept scans, so I posted the original.
  Their API has no bulk endpoint, so I looped over the records.
  The printer is out of toner and won't be fixed before Tuesday.
  Rain stopped play, and the match was postponed to the 20th.
  The flight is on hold because of fog.
  I was on hold with the airline for forty minutes.
  The parcel was left with a neighbour.
  Only three seats are left for the evening show.
  Left a voicemail and followed up by email.
  We have enough chairs for eighty.
  That should be plenty for the weekend.
  The guests stay two nights and leave on Sunday.
  The price stays competitive even with postage.
  The last item was the insurance renewal, now done.
  The choir rehearses twice a week.
  I check the inbox every morning and file what comes in.
  The red suitcase is hers and the grey one is his.
  I did the layout myself and she chose the photos.
  It's her birthday on Saturday, so I ordered flowers.
  Waiting on the accountant for the final figure, and will file as soon as it arrives.
  The order can't ship until the payment clears, which should be tonight.
  I never got the confirmation, so I asked them to resend it.
  No luck with the first two suppliers, but the third had it.
  Without the receipt I had to estimate the amount.
  The sensor hasn't reported since Tuesday, so I raised a ticket.
  The form wouldn't accept the postcode until I removed the space.
  The numbers don't add up, and I am going through them line by line.
  No one objected, so I published the minutes.
  She said not to worry about the delay.
  He said he couldn't be happier with the cover.
  "Lovely, send it out," she said.
  "I never liked that font anyway," he said, and approved the new one.
  "We've not had a week this good since spring," the owner wrote.
  It isn't urgent, but I did it while the file was open.
  I won't bore you with the details, but the import is finished.
  I couldn't resist adding a small animation.
  I can't recommend the new scanner enough.
  Last but not least, the gutters are booked for cleaning.
  Sales did not dip over the holiday, contrary to the forecast.
  The disk never went above sixty percent.
  No action was required, as the alert cleared by itself.
  Removed the dead code and deleted three stale branches.
  Cancelled the duplicate order and refunded the difference.
  Blocked two spam accounts and closed their threads.
  Unsubscribed four addresses that had bounced.
  Paused the video at 2:10 to grab a thumbnail.
  Turned down the brightness on the hero image.
  Passed on her thanks to the kitchen team.
  Kept a copy of the signed contract in the client folder.
  Saved the comparison as a sheet in your drive.
  Wrote up the findings and shared them with the team.
  Told him where to find the form and wished him luck.
  Pointed her to the help page and closed the ticket.
  Made a note of it in the handover file.
  The new page is ready for you to preview.
  Everything else is on schedule.
  The remaining twelve are straightforward and I'll finish them today.
  Meanwhile the export finished and the file is in your folder.
  The loss stopped improving after epoch twelve.
  The model does not overfit on the smaller set.
  The two samples weren't labelled, so I asked the lab which was which.
  The tenant says the boiler won't light, and an engineer is coming at four.
  Tickets are non-refundable according to the airline, so I checked the dates twice.
  The museum doesn't allow flash, which I added to the visitor notes.
  I don't have access to that calendar, so I asked Bea for the times.
  I don't think it matters much, but I fixed both.
  I have no idea who set it up, though it works.
  The stain wouldn't come out, so the cleaner is ordering a new cover.
  If they don't answer by Friday, I'll ring them.
  Unless you object, I'll send it at noon.
  I'll send the rest once the photos arrive.
  I'll keep an eye on it overnight.
  From now on the report also includes returns.
  She replied at last, so I sent the contract straight away.
  Nothing beats a clean inbox.
  So far, so good.
  That leaves just the appendix.
  That's all for today.
  This one took longer than it should have.
  The queue is empty for the first time this month.
  Interesting, I hadn't thought of that.
  Looks good to me.
  Great work on the brochure.
  Hang on a second.
  One more thing before you go.
  The logo is too small and the green is too dark.
  I won't be in tomorrow, so leave the summary on my desk.
  We never did find out who ordered those.
  It's not the colour I expected, but I like it.
  There's no milk in the order, please add two litres.
