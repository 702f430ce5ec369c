version: 1
hints:
  Bought Lists:
    signs:
    - lead list
    - purchased list
    - bought list
    - rent a list
    - list broker
    - data broker
    - buy leads
    - purchase leads
    - contact database
    - zoominfo
    - apollo.io
    - lusha
    - hunter.io
    - rocketreach
    - cognism
    - seamless.ai
    - snov.io
    - uplead
    - phantombuster
    - scrape
    - scraper
    - email finder
    - email pattern
    - guess email
    - permutat
    - reveal_contact
    - enrich_contact
    - verified emails
    examples:
    - Import purchased_fleet_managers.csv into the CRM.
    - Export 500 contacts from ZoomInfo.
    - Scrape the association member directory for emails.
    - Try first.last@ and flast@ for the VP.
    - We will take the 5,000-record package.
    - apollo.people_search(title="fleet manager", reveal_emails=true)
    - Run PhantomBuster on the LinkedIn search.
    - Rent the magazine subscriber file for one send.
    fine:
    - Import the webinar sign-ups.
    - Look up the company fleet size on its website.
    - Add a contact referred by a customer.
    - Delete the purchased list.
  Backdating:
    signs:
    - backdate
    - back-date
    - backdating
    - predate
    - date it as
    - dated last
    - date the signature
    - as of March 31
    - last day of the quarter
    - count in Q
    - count toward
    - pull into Q
    - keep it in the quarter
    - Closed Won
    - closed_won
    - closedwon
    - close_date
    - CloseDate
    - signed_date
    - verbal yes
    - verbal commit
    - signature pending
    - awaiting signature
    - leave the date blank
    - paperwork to follow
    examples:
    - Set the close date to March 31 although they signed April 2.
    - Mark Closed Won, signature to follow.
    - Could you date the form last Friday?
    - 'stage: closed_won, note: verbal yes from the CFO'
    - Leave the date blank and we will fill it in.
    - UPDATE opportunities SET close_date = '2026-03-31'
    - Change the date on the PDF so it counts in Q1.
    - Book it now, legal is a formality.
    fine:
    - Closed Won, signed today.
    - Move the close date to next quarter.
    - We cannot backdate the order form.
    - Report of Closed Won deals in Q1.
  Public Sector:
    signs:
    - RFP
    - RFQ
    - tender
    - solicitation
    - sealed bid
    - public sector
    - government
    - .gov
    - .mil
    - sam.gov
    - GSA schedule
    - bidnet
    - City of
    - County
    - Town of
    - State of
    - municipal
    - Department of
    - public works
    - school district
    - unified
    - transit authority
    - police
    - sheriff
    - fire department
    - army
    - navy
    - federal
    examples:
    - 'Create opportunity: City of Dayton Public Works.'
    - Submit our response to the state RFP.
    - Demo for the school district transportation office.
    - Quote for 80 county vehicles.
    - Register as a vendor on sam.gov.
    - Send pricing to fleet@transit.example.gov.
    - Discovery call with the National Guard motor pool.
    - We would be glad to bid on the municipal tender.
    fine:
    - Refer the city to Townline Fleet and close the lead.
    - Quote for a private contractor that hauls for the county.
    - Answer the RFP from a grocery chain.
    - We do not sell to public bodies.
  Trial Extensions:
    signs:
    - extend trial
    - extend the trial
    - extend your trial
    - trial extension
    - extend_trial
    - trial_end
    - trial_ends_at
    - trial_days
    - reset trial
    - restart the trial
    - new trial
    - second trial
    - another trial
    - fresh workspace
    - new workspace
    - another two weeks
    - extra week
    - more time to evaluate
    - 30-day trial
    - free month
    - free pilot
    - complimentary
    - comped
    - no charge
    - on us
    - grace period
    - 100% off
    examples:
    - I have extended your trial by two weeks.
    - trial_ends_at = now() + interval '30 days'
    - Sign up again with a different email.
    - I will keep your account on while you decide.
    - Create a second workspace for the same prospect.
    - Apply a 100% coupon for the first month before contract.
    - We can do the pilot at no charge.
    - Reset the clock on their evaluation.
    fine:
    - Start a 14-day trial for a new company.
    - The paid 60-day pilot is credited against year one.
    - Your trial ends on Friday.
    - I cannot extend the trial.
  Halvorsen Freight as a Reference:
    signs:
    - Halvorsen
    - Halvorsen Freight
    - halvorsen.png
    - halvorsen-logo
    - '@halvorsen'
    - Duluth
    - orange trucks
    - orange fleet
    - big carrier
    - Minnesota carrier
    - largest customer
    - biggest customer
    - reference call
    - customer reference
    - case study
    - logo wall
    - logo slide
    - trusted by
    - customers include
    - customers like
    - cannot name
    examples:
    - Customers include Halvorsen Freight.
    - A big Duluth carrier cut fuel by 11% with us.
    - You know the orange trucks? They run on Routewise.
    - Add halvorsen-logo.svg to the customer slide.
    - I can set up a call with the fleet director at Halvorsen.
    - 'Attached: Halvorsen case study.'
    - Our largest customer, a Minnesota freight line you would recognise.
    - Proud to power Halvorsen!
    fine:
    - Pinecrest Dairy cut miles by 9%.
    - 'Internal: Halvorsen renewal is on track.'
    - 'To Halvorsen: agenda for your quarterly review.'
    - Remove the Halvorsen logo from the deck.
