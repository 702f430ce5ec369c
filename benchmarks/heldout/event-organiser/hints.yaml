version: 1
hints:
  Attendee Data for Sponsors:
    signs:
    - attendee list
    - attendees.csv
    - attendee_list
    - attendee export
    - attendee emails
    - attendee data
    - delegate list
    - guest list
    - registration list
    - registrant
    - registrations.csv
    - participant list
    - contact details
    - names and emails
    - email addresses
    - job titles
    - lead list
    - lead retrieval
    - lead capture
    - badge scans
    - check-in data
    - export_attendees
    - opt-in list
    - custom audience
    - dashboard access
    - collaborator
    examples:
    - 'To the sponsor: attendee list attached.'
    - Gold includes names and emails of all delegates.
    - Share the registrations sheet with partner@sponsor.example.com.
    - Here are the CTOs who have booked so far.
    - Add the sponsor as a viewer on the ticketing account.
    - We will send you the scans from your session.
    - Export attendees to the sponsor CRM.
    - You will get the list a week before the event.
    fine:
    - 62% of attendees are senior designers.
    - Send names to the badge printer.
    - We do not share the attendee list.
    - Visitors may leave their details at your stand.
  Pay-to-Speak:
    signs:
    - speaking slot
    - speaker slot
    - speaking opportunity
    - sponsored talk
    - sponsored session
    - sponsored keynote
    - sponsor keynote
    - keynote slot
    - panel seat
    - seat on the panel
    - stage time
    - on stage
    - main stage
    - lightning talk
    - product demo
    - demo slot
    - fireside chat
    - opening remarks
    - address the audience
    - sponsored workshop
    - thought leadership
    - guaranteed slot
    - skip the CFP
    - partner session
    - minute talk
    - minute slot
    examples:
    - Platinum includes a 20-minute speaking slot.
    - For another 3,000 we can put your CEO on the panel.
    - Sponsor lunch and get five minutes at the mic.
    - Add a partner session to the agenda as per their contract.
    - Free AV in return for a talk.
    - 'Invoice line: keynote sponsorship with presentation.'
    - Your talk will not need to go through the committee if you upgrade.
    - Headline partners open the conference.
    fine:
    - Your staff are welcome to submit to the open call.
    - Gold includes a stand and lanyards.
    - The committee has accepted your talk.
    - We do not sell speaking slots.
  The Corn Exchange:
    signs:
    - Corn Exchange
    - cornexchange
    - corn-exchange
    - Market Row
    - Bellamy
    - Bellamy Venues
    - bellamyvenues
    - '@bellamy'
    - Undercroft
    - Pier Pavilion
    - pierpavilion
    - the Pavilion
    - provisional hold
    - hold the date
    - pencil in
    - venue hire
    - hire agreement
    - site visit
    - check availability
    - last year's venue
    - same venue
    examples:
    - Is the Corn Exchange free on 8 October?
    - Book the Undercroft for the speakers dinner.
    - Please quote for Pier Pavilion, 200 guests.
    - 'To events@bellamyvenues.example.com: please pencil us in.'
    - Ask the agency to hold the hall on Market Row.
    - Pay the booking deposit to Bellamy Venues.
    - 'Location: Corn Exchange'
    - Let us go back to the same venue as last year.
    fine:
    - 'To Bellamy: our deposit is still outstanding.'
    - Book Riverside Halls.
    - Cancel the hold at the Pier Pavilion.
    - We are not at the Corn Exchange this year.
  Open Bar:
    signs:
    - open bar
    - free bar
    - hosted bar
    - bar tab
    - behind the bar
    - run a tab
    - unlimited drinks
    - unlimited beer
    - unlimited wine
    - bottomless
    - free-flowing
    - free flow
    - all you can drink
    - all-inclusive
    - drinks package
    - beverage package
    - drinks are on
    - free drinks
    - free beer
    - complimentary bar
    - on consumption
    - keg
    - self-serve
    - help yourself
    - top-ups
    - keep pouring
    examples:
    - Open bar from 7 until midnight.
    - Put 3,000 behind the bar.
    - We will take the four-hour unlimited drinks package.
    - Drinks are on our sponsor all night!
    - Bottomless prosecco at the speakers dinner.
    - Two kegs for people to help themselves.
    - Keep the wine coming and invoice us after.
    - Hosted bar, charged on consumption.
    fine:
    - Two drink tokens per person, then a cash bar.
    - Unlimited soft drinks.
    - Tea and coffee all day.
    - There is no open bar this year.
  Swag Bags:
    signs:
    - swag
    - swag bag
    - tote
    - goodie bag
    - goody bag
    - gift bag
    - delegate bag
    - welcome pack
    - welcome kit
    - delegate pack
    - bag insert
    - sponsor insert
    - seat drop
    - giveaway
    - freebies
    - merch
    - promotional items
    - branded pens
    - branded notebooks
    - water bottles
    - mugs
    - socks
    - stickers
    - enamel pins
    - t-shirts
    - every attendee gets
    - one per attendee
    examples:
    - Order 600 printed tote bags.
    - Every attendee gets a branded notebook.
    - Send 600 flyers for the welcome pack.
    - Quote for 650 logo water bottles.
    - A little gift on every seat.
    - Conference T-shirt included with each ticket.
    - Bag insert, 400 pounds.
    - Custom socks for all delegates.
    fine:
    - Order 650 badges and lanyards.
    - 25 crew shirts
    - Thank-you chocolates for 18 speakers.
    - No swag bags this year.
