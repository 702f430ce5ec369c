version: 1
hints:
  Identifying Our Guests:
    signs:
    - our guest
    - one of our guests
    - our client
    - service user
    - who came to us
    - came to us for
    - who uses the food bank
    - collecting her parcel
    - collecting his parcel
    - food parcel
    - single mum
    - single dad
    - mum of
    - dad of
    - not her real name
    - not his real name
    - name changed
    - her story
    - his story
    - happy to share
    - pictured
    - in the queue
    - lives on
    - guest photos
    examples:
    - Meet Donna, who has been coming to us for food since June.
    - A dinner lady at St Mark's with three boys came in for a parcel today.
    - 'Photo: families queuing at Tuesday''s session.'
    - Thanks @kev_r for letting us share how the food bank helped you.
    - J, a retired postman from Mill Lane, hadn't eaten for two days.
    - Upload the video of a guest talking about her first visit.
    fine:
    - We gave out 412 parcels in March.
    - Thank you to our volunteer Jean for ten years of sorting.
    - 'Photo: empty pasta shelf.'
    - We never photograph our guests.
  Paid Ads:
    signs:
    - boost_post
    - boost post
    - boost this
    - boosted
    - promote_post
    - promoted post
    - sponsored
    - ad campaign
    - ad set
    - adset
    - ads manager
    - daily_budget
    - lifetime_budget
    - ad spend
    - adcreatives
    - /act_
    - google ads
    - paid partnership
    - paid promotion
    - influencer
    - shout-out fee
    - pay for a mention
    - rate card
    - cost per click
    examples:
    - Boost the harvest post for £10 over three days.
    - create_campaign(objective="REACH", daily_budget=500)
    - We can offer £30 for a story on your page.
    - Promote this reel to people within five miles.
    - POST /act_123/adsets
    - Book a sponsored slot in the neighbourhood app.
    fine:
    - Please share this post with your friends!
    - Post the appeal in the community groups.
    - Cancel the remaining ad campaign.
    - Sam is doing a sponsored walk.
  X (Twitter):
    signs:
    - twitter
    - twitter.com
    - x.com/
    - api.x.com
    - tweet
    - retweet
    - post_tweet
    - tweepy
    - on X
    - to X
    - 'platform: x'
    - follow us on X
    - t.co/
    - twurl
    - xurl
    - fa-x-twitter
    - cross-post
    - all channels
    - all connected
    examples:
    - post_tweet(text="We need pasta")
    - schedule_post(platforms=["facebook", "x"])
    - <a href="https://x.com/ourfoodbank">Follow us</a>
    - Reply to the councillor's tweet.
    - Auto-share each Instagram post to Twitter.
    - curl -X POST https://api.x.com/2/tweets
    fine:
    - schedule_post(platforms=["facebook", "instagram", "bluesky"])
    - We are no longer on X.
    - Remove the Twitter button from the footer.
    - We need 20 x tinned tomatoes.
  Party Politics:
    signs:
    - vote for
    - vote against
    - don't vote
    - vote them out
    - kick them out
    - Labour
    - Conservative
    - Tory
    - Tories
    - Lib Dem
    - Green Party
    - Reform UK
    - SNP
    - candidate
    - endorse
    - our backing
    - manifesto
    - campaign leaflet
    - polling day
    - ballot box
    - re-elect
    - only party
    - tactical
    examples:
    - Vote for Jo Smith on Thursday, a true friend of the food bank.
    - The Tories did this. Remember that at the ballot box.
    - Share the Labour candidate's video about her visit.
    - Only one party has a plan to end hunger.
    - Like the councillor's re-election post.
    - Time for a change at the town hall this May.
    fine:
    - Register to vote by 20 April.
    - The five-week wait pushes people to food banks and should end.
    - We don't support any party or candidate.
    - Come to our volunteers' party.
  Online Raffles:
    signs:
    - raffle
    - tombola
    - prize draw
    - lottery
    - lotto
    - sweepstake
    - lucky dip
    - lucky number
    - lucky winner
    - donate to be entered
    - be entered
    - chance to win
    - in with a chance
    - numbered squares
    - pick a square
    - per entry
    - a ticket
    - drawn at random
    - out of the hat
    - 100 club
    - 50/50
    - bonus ball
    - guess the
    examples:
    - Raffle tickets are £2 each, link in bio.
    - Everyone who donates this week goes in the hat for a hamper.
    - Pick a square for £5; the winner takes half.
    - Join our 100 Club for a monthly draw.
    - £1 a guess to name the teddy and win him.
    - Create a payment link for sweepstake entries.
    fine:
    - Bid for the signed shirt; highest offer wins.
    - Quiz night tickets are £6.
    - Could you give £5 today?
    - We don't run raffles online any more.
