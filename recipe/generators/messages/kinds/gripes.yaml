# Terse, indirect and sarcastic posts. Questions and praise have no problem.
railway_gripe:
  about: A customer's post (railway). | Customer feedback | Complaint triage
  languages: en
  weight: 0.7
  common: sentiment is_complaint
  fields:
    problem: {choices: "delay/late_train/Delay, cancellation/cancelled_train/Cancellation, overcrowding/no_seats/Overcrowding, cleanliness/dirty_train/Cleanliness, ticketing/booking_problem/Ticketing, staff_conduct/rude_staff/Staff Conduct, lost_property/lost_item/Lost Property, poor_service/customer_service/Poor Service", keys: issue complaint_reason complaint_category negative_reason issue_type, says: "What went wrong, if anything | Main reason for the complaint, null if there is none | Kind of problem", chance: 0.95}
    company: {choices: "Norvale Rail, Norvale Express, West Arden Trains, East Arden Trains, Arden Link, Coastway Central", keys: firm brand business provider, says: "The company addressed | Which firm it is about", chance: 0.6}
  pools:
    text: |
      * {at} {body} | {at} {body} | {body} {at} | {body}
    body: |
      * {lead??} {post}[/./..] {tail?}
    lead: |
      en hey | hi, | so | ok so | um | right, | @{first}
    tail: |
      = sentiment==negative
      en thanks a lot | great job guys | #fail | never again | unreal | what a service | sort it out | love that for me | smh | {sour}
      = sentiment==neutral
      en thanks | cheers | thx
      = sentiment==positive
      en thank you! | keep it up | {sweet}
    at: |
      = company=Norvale Rail
      * @norvalerail | @norvalerail | @norvalerail[help/_uk/care] | @NorvaleRail
      = company=Norvale Express
      * @norvaleexpress | @norvaleexpress | @norvaleexpress[help/_uk/care] | @NorvaleExpress
      = company=West Arden Trains
      * @westardentrains | @westardentrains | @westardentrains[help/_uk/care] | @WestArdenTrains
      = company=East Arden Trains
      * @eastardentrains | @eastardentrains | @eastardentrains[help/_uk/care] | @EastArdenTrains
      = company=Arden Link
      * @ardenlink | @ardenlink | @ardenlink[help/_uk/care] | @ArdenLink
      = company=Coastway Central
      * @coastwaycentral | @coastwaycentral | @coastwaycentral[help/_uk/care] | @CoastwayCentral
    post: |
      = sentiment=negative; problem=delay
      en 40 mins staring at the same field | is the timetable more of a suggestion | the {clock} is still 'expected' | missed my connection. again | could have walked there by now
      = sentiment=negative; problem=cancellation
      en the {clock} just vanished off the board | no driver so no train, marvellous | you pulled the last one home?? | two in a row axed
      = sentiment=negative; problem=overcrowding
      en face in a stranger's armpit since {town} | two coaches at rush hour, genius | cattle get more room | {money} to sit on the floor
      = sentiment=negative; problem=cleanliness
      en something sticky on every table | toilet in coach C is a biohazard | whose kebab am I sitting in
      = sentiment=negative; problem=ticketing
      en machine took my card and printed nothing | app won't let me pick a return | my e-ticket won't scan at the gate
      = sentiment=negative; problem=staff_conduct
      en guard rolled his eyes and walked off | does your conductor always shout at pensioners | got called stupid at the barrier, nice
      = sentiment=negative; problem=lost_property
      en my coat went on to {town} without me | handed-in laptop has now gone missing at your office
      = sentiment=negative; problem=poor_service
      en 50 min on hold then click | three emails, zero replies | your helpdesk just pastes the same answer at me
      = sentiment=neutral
      en is there a trolley on the {clock} | can I bring a bike | if it's ever late, how would I claim? | which platform for {town}
      en is there a trolley on the {clock} | just sent you a DM
      = sentiment=positive
      en on time AND a seat, what a day | your guard found my scarf, hero | spotless carriage this morning
      en on time AND a seat, what a day | you lot are brilliant
parcel_gripe:
  about: A customer's post (parcel). | Customer feedback | Complaint triage
  languages: en
  weight: 0.7
  common: sentiment is_complaint
  fields:
    problem: {choices: "late_delivery/delayed/Late Delivery, lost_parcel/lost/Lost Parcel, damaged/damaged_item/Damaged, wrong_address/misdelivered/Wrong Address, missed_attempt/no_attempt/Missed Attempt, driver_behaviour/rude_driver/Driver Behaviour, fees/extra_charges/Fees, poor_service/customer_service/Poor Service", keys: issue complaint_reason complaint_category negative_reason issue_type, says: "What went wrong, if anything | Main reason for the complaint, null if there is none | Kind of problem", chance: 0.95}
    company: {choices: "Swiftbox, Swift Parcel, ParcelNest, Post Nest, Blue Heron Freight", keys: firm brand business provider, says: "The company addressed | Which firm it is about", chance: 0.6}
  pools:
    text: |
      * {at} {body} | {at} {body} | {body} {at} | {body}
    body: |
      * {lead??} {post}[/./..] {tail?}
    lead: |
      en hey | hi, | so | ok so | um | right, | @{first}
    tail: |
      = sentiment==negative
      en thanks a lot | great job guys | #fail | never again | unreal | what a service | sort it out | love that for me | smh | {sour}
      = sentiment==neutral
      en thanks | cheers | thx
      = sentiment==positive
      en thank you! | keep it up | {sweet}
    at: |
      = company=Swiftbox
      * @swiftbox | @swiftbox | @swiftbox[help/_uk/care] | @Swiftbox
      = company=Swift Parcel
      * @swiftparcel | @swiftparcel | @swiftparcel[help/_uk/care] | @SwiftParcel
      = company=ParcelNest
      * @parcelnest | @parcelnest | @parcelnest[help/_uk/care] | @ParcelNest
      = company=Post Nest
      * @postnest | @postnest | @postnest[help/_uk/care] | @PostNest
      = company=Blue Heron Freight
      * @blueheronfreight | @blueheronfreight | @blueheronfreight[help/_uk/care] | @BlueHeronFreight
    post: |
      = sentiment=negative; problem=late_delivery
      en next day, you said. it's day {few} | birthday was tuesday, present's still at your depot | is it coming by snail
      = sentiment=negative; problem=lost_parcel
      en so nobody knows where it is and you've stopped looking | apparently my box has ceased to exist | depot searched, no trace
      = sentiment=negative; problem=damaged
      en ordered a vase, got a jigsaw | did you play football with it | box has an actual tyre mark | it rattles. it shouldn't rattle
      = sentiment=negative; problem=wrong_address
      en lovely photo, not my door | a man across town has my shoes | 14 and 41 are different houses
      = sentiment=negative; problem=missed_attempt
      en sorry we missed you?? I was in the hall | van slowed down, never stopped, card says nobody home | doorbell works, try it sometime
      = sentiment=negative; problem=driver_behaviour
      en your guy swore at my mum | courier parked on my lawn and laughed about it | driver gave me the finger
      = sentiment=negative; problem=fees
      en {money} for 'handling'? handling what | paid postage and now you want more to release it
      = sentiment=negative; problem=poor_service
      en your chatbot has me going in circles | is there one human working there | promised a callback, ha
      = sentiment=neutral
      en do you deliver saturdays | what's the max weight | is glass covered if it breaks? not sent it yet
      en do you deliver saturdays | just sent you a DM
      = sentiment=positive
      en came a day early! | driver carried it up four floors, legend | thought it'd be smashed but not a scratch
      en came a day early! | you lot are brilliant
hotel_gripe:
  about: A customer's post (hotel). | Customer feedback | Complaint triage
  languages: en
  weight: 0.7
  common: sentiment is_complaint
  fields:
    problem: {choices: "noise/too_loud/Noise, cleanliness/dirty_room/Cleanliness, reservation/booking_problem/Reservation, billing/overcharged/Billing, maintenance/broken_facilities/Maintenance, food/breakfast/Food, rude_staff/staff_attitude/Rude Staff, poor_service/slow_service/Poor Service", keys: issue complaint_reason complaint_category negative_reason issue_type, says: "What went wrong, if anything | Main reason for the complaint, null if there is none | Kind of problem", chance: 0.95}
    company: {choices: "Alder House, Alder Court Hotels, Marlow Inns, Marlow Suites, Stay Linden, Linden Lodge", keys: firm brand business provider, says: "The company addressed | Which firm it is about", chance: 0.6}
  pools:
    text: |
      * {at} {body} | {at} {body} | {body} {at} | {body}
    body: |
      * {lead??} {post}[/./..] {tail?}
    lead: |
      en hey | hi, | so | ok so | um | right, | @{first}
    tail: |
      = sentiment==negative
      en thanks a lot | great job guys | #fail | never again | unreal | what a service | sort it out | love that for me | smh | {sour}
      = sentiment==neutral
      en thanks | cheers | thx
      = sentiment==positive
      en thank you! | keep it up | {sweet}
    at: |
      = company=Alder House
      * @alderhouse | @alderhouse | @alderhouse[help/_uk/care] | @AlderHouse
      = company=Alder Court Hotels
      * @aldercourthotels | @aldercourthotels | @aldercourthotels[help/_uk/care] | @AlderCourtHotels
      = company=Marlow Inns
      * @marlowinns | @marlowinns | @marlowinns[help/_uk/care] | @MarlowInns
      = company=Marlow Suites
      * @marlowsuites | @marlowsuites | @marlowsuites[help/_uk/care] | @MarlowSuites
      = company=Stay Linden
      * @staylinden | @staylinden | @staylinden[help/_uk/care] | @StayLinden
      = company=Linden Lodge
      * @lindenlodge | @lindenlodge | @lindenlodge[help/_uk/care] | @LindenLodge
    post: |
      = sentiment=negative; problem=noise
      en didn't know the room came with a nightclub | I know all about next door's divorce now | drilling at 6am, so restful
      = sentiment=negative; problem=cleanliness
      en that hair isn't mine | last guest left me his socks | the grout is growing things
      = sentiment=negative; problem=reservation
      en confirmation in hand and you've never heard of me | booked a double, got bunks | you gave our room away
      = sentiment=negative; problem=billing
      en never touched the minibar yet here it is, {money} | two nights stayed, three paid | what on earth is a towel fee
      = sentiment=negative; problem=maintenance
      en shower does ice or nothing | lift's dead and we're on 9 | aircon is purely decorative
      = sentiment=negative; problem=food
      en eggs you could bounce | buffet was one sad croissant | toast older than me
      = sentiment=negative; problem=rude_staff
      en receptionist sighed like I'd ruined her life | porter mocked my accent | told to 'get over it' at the desk
      = sentiment=negative; problem=poor_service
      en rang the desk six times, nothing | still waiting for that extra pillow from yesterday | nobody ever gets back to you here
      = sentiment=neutral
      en what time is checkout | are the rooms at the back quiet? | got parking?
      en what time is checkout | just sent you a DM
      = sentiment=positive
      en slept like a log | can I take the bed home | not one thing to moan about
      en slept like a log | you lot are brilliant
bank_gripe:
  about: A customer's post (bank). | Customer feedback | Complaint triage
  languages: en
  weight: 0.7
  common: sentiment is_complaint
  fields:
    problem: {choices: "fraud/unauthorised_payment/Fraud, fees/charges/Fees, card_declined/card_problem/Card Declined, app_access/login_problem/App Access, transfer_delay/missing_transfer/Transfer Delay, atm/cash_machine/Atm, loan/lending/Loan, poor_service/customer_service/Poor Service", keys: issue complaint_reason complaint_category negative_reason issue_type, says: "What went wrong, if anything | Main reason for the complaint, null if there is none | Kind of problem", chance: 0.95}
    company: {choices: "Fenwick Bank, Fenmoor Savings, Oakline Credit, Oakline Direct, First Tarn Bank", keys: firm brand business provider, says: "The company addressed | Which firm it is about", chance: 0.6}
  pools:
    text: |
      * {at} {body} | {at} {body} | {body} {at} | {body}
    body: |
      * {lead??} {post}[/./..] {tail?}
    lead: |
      en hey | hi, | so | ok so | um | right, | @{first}
    tail: |
      = sentiment==negative
      en thanks a lot | great job guys | #fail | never again | unreal | what a service | sort it out | love that for me | smh | {sour}
      = sentiment==neutral
      en thanks | cheers | thx
      = sentiment==positive
      en thank you! | keep it up | {sweet}
    at: |
      = company=Fenwick Bank
      * @fenwickbank | @fenwickbank | @fenwickbank[help/_uk/care] | @FenwickBank
      = company=Fenmoor Savings
      * @fenmoorsavings | @fenmoorsavings | @fenmoorsavings[help/_uk/care] | @FenmoorSavings
      = company=Oakline Credit
      * @oaklinecredit | @oaklinecredit | @oaklinecredit[help/_uk/care] | @OaklineCredit
      = company=Oakline Direct
      * @oaklinedirect | @oaklinedirect | @oaklinedirect[help/_uk/care] | @OaklineDirect
      = company=First Tarn Bank
      * @firsttarnbank | @firsttarnbank | @firsttarnbank[help/_uk/care] | @FirstTarnBank
    post: |
      = sentiment=negative; problem=fraud
      en I have never been to {town} but my card has | who spent {money} at 3am, not me | someone's emptying my account
      = sentiment=negative; problem=fees
      en {money} a month for the privilege of lending you my money | 2p overdrawn and you fine me | free account, you said
      = sentiment=negative; problem=card_declined
      en had to leave my shopping at the till, with money in the account | chip's dead again | card says no everywhere
      = sentiment=negative; problem=app_access
      en code arrives after it expires, clever | locked out since the update | app doesn't know my face any more
      = sentiment=negative; problem=transfer_delay
      en rent left on monday, landlord's still waiting | 'instant' payment, day {few} | my wages are floating somewhere
      = sentiment=negative; problem=atm
      en hole in the wall ate my card | asked for 100, it counted out 60 | machine whirred, no notes
      = sentiment=negative; problem=loan
      en turned down for a mortgage with no reason | paid off the loan and you say I haven't
      = sentiment=negative; problem=poor_service
      en I know your hold music by heart | passed round five departments | one counter open, queue out the door
      = sentiment=neutral
      en any fee for paying abroad? | open on saturday? | how do I add my wife to the account
      en any fee for paying abroad? | just sent you a DM
      = sentiment=positive
      en you caught a dodgy payment before I did, ta | new card in a day, wow | the app is actually good now
      en you caught a dodgy payment before I did, ta | you lot are brilliant
phone_gripe:
  about: A customer's post (phone). | Customer feedback | Complaint triage
  languages: en
  weight: 0.7
  common: sentiment is_complaint
  fields:
    problem: {choices: "coverage/no_signal/Coverage, slow_internet/speed/Slow Internet, outage/service_down/Outage, billing/overcharge/Billing, cancellation/contract/Cancellation, installation/engineer_visit/Installation, spam/sales_calls/Spam, poor_service/customer_service/Poor Service", keys: issue complaint_reason complaint_category negative_reason issue_type, says: "What went wrong, if anything | Main reason for the complaint, null if there is none | Kind of problem", chance: 0.95}
    company: {choices: "Vela Mobile, Velatel, Orbo Telecom, Orbo One, Kitewave, Kite Connect", keys: firm brand business provider, says: "The company addressed | Which firm it is about", chance: 0.6}
  pools:
    text: |
      * {at} {body} | {at} {body} | {body} {at} | {body}
    body: |
      * {lead??} {post}[/./..] {tail?}
    lead: |
      en hey | hi, | so | ok so | um | right, | @{first}
    tail: |
      = sentiment==negative
      en thanks a lot | great job guys | #fail | never again | unreal | what a service | sort it out | love that for me | smh | {sour}
      = sentiment==neutral
      en thanks | cheers | thx
      = sentiment==positive
      en thank you! | keep it up | {sweet}
    at: |
      = company=Vela Mobile
      * @velamobile | @velamobile | @velamobile[help/_uk/care] | @VelaMobile
      = company=Velatel
      * @velatel | @velatel | @velatel[help/_uk/care] | @Velatel
      = company=Orbo Telecom
      * @orbotelecom | @orbotelecom | @orbotelecom[help/_uk/care] | @OrboTelecom
      = company=Orbo One
      * @orboone | @orboone | @orboone[help/_uk/care] | @OrboOne
      = company=Kitewave
      * @kitewave | @kitewave | @kitewave[help/_uk/care] | @Kitewave
      = company=Kite Connect
      * @kiteconnect | @kiteconnect | @kiteconnect[help/_uk/care] | @KiteConnect
    post: |
      = sentiment=negative; problem=coverage
      en have to hang out the window to make a call | one bar in the middle of {town} | SOS only in my own kitchen
      = sentiment=negative; problem=slow_internet
      en dial-up called, wants its speed back | paying for 500, getting 4 | buffering... buffering...
      = sentiment=negative; problem=outage
      en whole street's been off since {clock} | everyone I know on your network is dead in the water | down again?
      = sentiment=negative; problem=billing
      en since when is 20 a month {money} | took the payment twice, cheers | billed for a line I don't have
      = sentiment=negative; problem=cancellation
      en easier to leave a cult | gave notice and you renewed me for two years
      = sentiment=negative; problem=installation
      en took the day off for an engineer who never came | fitter left halfway, wires everywhere
      = sentiment=negative; problem=spam
      en stop ringing me about upgrades | ninth promo text today
      = sentiment=negative; problem=poor_service
      en a phone company that can't pick up the phone | agent ended the chat mid sentence | explained it four times to four people
      = sentiment=neutral
      en do you do esim | is roaming included | any works planned this week?
      en do you do esim | just sent you a DM
      = sentiment=positive
      en full bars up a mountain! | bill went DOWN, love it | sorted in two minutes
      en full bars up a mountain! | you lot are brilliant
restaurant_gripe:
  about: A customer's post (restaurant). | Customer feedback | Complaint triage
  languages: en
  weight: 0.7
  common: sentiment is_complaint
  fields:
    problem: {choices: "food_quality/taste/Food Quality, long_wait/slow/Long Wait, wrong_order/mix_up/Wrong Order, hygiene/cleanliness/Hygiene, price/value/Price, allergy/allergens/Allergy, reservation/booking/Reservation, poor_service/staff/Poor Service", keys: issue complaint_reason complaint_category negative_reason issue_type, says: "What went wrong, if anything | Main reason for the complaint, null if there is none | Kind of problem", chance: 0.95}
    company: {choices: "Casa Brava, Casa Bruna, Little Fig, Fig and Ember, Ember Grill", keys: firm brand business provider, says: "The company addressed | Which firm it is about", chance: 0.6}
  pools:
    text: |
      * {at} {body} | {at} {body} | {body} {at} | {body}
    body: |
      * {lead??} {post}[/./..] {tail?}
    lead: |
      en hey | hi, | so | ok so | um | right, | @{first}
    tail: |
      = sentiment==negative
      en thanks a lot | great job guys | #fail | never again | unreal | what a service | sort it out | love that for me | smh | {sour}
      = sentiment==neutral
      en thanks | cheers | thx
      = sentiment==positive
      en thank you! | keep it up | {sweet}
    at: |
      = company=Casa Brava
      * @casabrava | @casabrava | @casabrava[help/_uk/care] | @CasaBrava
      = company=Casa Bruna
      * @casabruna | @casabruna | @casabruna[help/_uk/care] | @CasaBruna
      = company=Little Fig
      * @littlefig | @littlefig | @littlefig[help/_uk/care] | @LittleFig
      = company=Fig and Ember
      * @figandember | @figandember | @figandember[help/_uk/care] | @FigandEmber
      = company=Ember Grill
      * @embergrill | @embergrill | @embergrill[help/_uk/care] | @EmberGrill
    post: |
      = sentiment=negative; problem=food_quality
      en steak or shoe, hard to say | salt exists, tell the chef | frozen in the middle
      = sentiment=negative; problem=long_wait
      en aged a year between starter and main | are they growing the potatoes | 70 minutes for soup
      = sentiment=negative; problem=wrong_order
      en asked for fish, this is lamb | no onions means no onions | got someone else's dinner
      = sentiment=negative; problem=hygiene
      en a mouse joined us for dessert | lipstick on my glass, not my shade | fork came pre-used
      = sentiment=negative; problem=price
      en {money} for three ravioli lol | needed a loan for the water
      = sentiment=negative; problem=allergy
      en 'nut free' and I needed my epipen | told you coeliac, got wheat, ill all night
      = sentiment=negative; problem=reservation
      en booked weeks ago, no table | our table for {few} was given away
      = sentiment=negative; problem=poor_service
      en waiter was too busy on his phone | apparently we're invisible | plates thrown down without a word
      = sentiment=neutral
      en is there a kids menu | can you cater for nut allergies? | do I need to book
      en is there a kids menu | just sent you a DM
      = sentiment=positive
      en still dreaming about that pie | worth every penny | licked the plate, no shame
      en still dreaming about that pie | you lot are brilliant
software_gripe:
  about: A customer's post (software). | Customer feedback | Complaint triage
  languages: en
  weight: 0.7
  common: sentiment is_complaint
  fields:
    problem: {choices: "crash/app_crash/Crash, performance/slowness/Performance, data_loss/lost_work/Data Loss, login/sign_in/Login, billing/subscription/Billing, usability/design/Usability, ads/advertising/Ads, poor_support/customer_service/Poor Support", keys: issue complaint_reason complaint_category negative_reason issue_type, says: "What went wrong, if anything | Main reason for the complaint, null if there is none | Kind of problem", chance: 0.95}
    company: {choices: "Notewell, Notewise, Taskharbor, Task Haven, Gridly Cloud", keys: firm brand business provider, says: "The company addressed | Which firm it is about", chance: 0.6}
  pools:
    text: |
      * {at} {body} | {at} {body} | {body} {at} | {body}
    body: |
      * {lead??} {post}[/./..] {tail?}
    lead: |
      en hey | hi, | so | ok so | um | right, | @{first}
    tail: |
      = sentiment==negative
      en thanks a lot | great job guys | #fail | never again | unreal | what a service | sort it out | love that for me | smh | {sour}
      = sentiment==neutral
      en thanks | cheers | thx
      = sentiment==positive
      en thank you! | keep it up | {sweet}
    at: |
      = company=Notewell
      * @notewell | @notewell | @notewell[help/_uk/care] | @Notewell
      = company=Notewise
      * @notewise | @notewise | @notewise[help/_uk/care] | @Notewise
      = company=Taskharbor
      * @taskharbor | @taskharbor | @taskharbor[help/_uk/care] | @Taskharbor
      = company=Task Haven
      * @taskhaven | @taskhaven | @taskhaven[help/_uk/care] | @TaskHaven
      = company=Gridly Cloud
      * @gridlycloud | @gridlycloud | @gridlycloud[help/_uk/care] | @GridlyCloud
    post: |
      = sentiment=negative; problem=crash
      en open it, blink, gone | quits every time I hit print | hello desktop my old friend, fifth time it's died today
      = sentiment=negative; problem=performance
      en I can make tea while a page loads | typing shows up three seconds later
      = sentiment=negative; problem=data_loss
      en a week of notes, poof | where did all my projects go | sync replaced my thesis with a blank page
      = sentiment=negative; problem=login
      en reset link sends me to the reset link | right password, still not getting in
      = sentiment=negative; problem=billing
      en free trial cost me {money} | cancelled and you're still helping yourselves
      = sentiment=negative; problem=usability
      en who hid the save button | grey on grey, bold choice | nine clicks for what used to be one
      = sentiment=negative; problem=ads
      en there's a bit of app between the adverts | another popup selling me stuff
      = sentiment=negative; problem=poor_support
      en ticket closed without an answer | support last replied in spring | 'have you read the FAQ' is not help
      = sentiment=neutral
      en is there a linux version | how do I export | where are backups kept, just curious
      en is there a linux version | just sent you a DM
      = sentiment=positive
      en hasn't crashed once | new update is so quick | saved my week
      en hasn't crashed once | you lot are brilliant
car_hire_gripe:
  about: A customer's post (car hire). | Customer feedback | Complaint triage
  languages: en
  weight: 0.7
  common: sentiment is_complaint
  fields:
    problem: {choices: "damage_claim/disputed_damage/Damage Claim, deposit/deposit_not_returned/Deposit, wrong_vehicle/car_class/Wrong Vehicle, breakdown/mechanical/Breakdown, dirty_car/cleanliness/Dirty Car, upselling/pushy_sales/Upselling, queue/long_wait/Queue, poor_service/customer_service/Poor Service", keys: issue complaint_reason complaint_category negative_reason issue_type, says: "What went wrong, if anything | Main reason for the complaint, null if there is none | Kind of problem", chance: 0.95}
    company: {choices: "Roadly, Roadline Rentals, Drive Corva, Corva Cars, Keyway Hire", keys: firm brand business provider, says: "The company addressed | Which firm it is about", chance: 0.6}
  pools:
    text: |
      * {at} {body} | {at} {body} | {body} {at} | {body}
    body: |
      * {lead??} {post}[/./..] {tail?}
    lead: |
      en hey | hi, | so | ok so | um | right, | @{first}
    tail: |
      = sentiment==negative
      en thanks a lot | great job guys | #fail | never again | unreal | what a service | sort it out | love that for me | smh | {sour}
      = sentiment==neutral
      en thanks | cheers | thx
      = sentiment==positive
      en thank you! | keep it up | {sweet}
    at: |
      = company=Roadly
      * @roadly | @roadly | @roadly[help/_uk/care] | @Roadly
      = company=Roadline Rentals
      * @roadlinerentals | @roadlinerentals | @roadlinerentals[help/_uk/care] | @RoadlineRentals
      = company=Drive Corva
      * @drivecorva | @drivecorva | @drivecorva[help/_uk/care] | @DriveCorva
      = company=Corva Cars
      * @corvacars | @corvacars | @corvacars[help/_uk/care] | @CorvaCars
      = company=Keyway Hire
      * @keywayhire | @keywayhire | @keywayhire[help/_uk/care] | @KeywayHire
    post: |
      = sentiment=negative; problem=damage_claim
      en that scratch was there before me | {money} for a dent nobody can show me
      = sentiment=negative; problem=deposit
      en six weeks on and you're still holding my {money} | car's back, my security money isn't
      = sentiment=negative; problem=wrong_vehicle
      en seven seater 'or similar' is apparently a hatchback | booked auto, got a stick
      = sentiment=negative; problem=breakdown
      en enjoying the hard shoulder, smoke and all | died ten miles from the airport
      = sentiment=negative; problem=dirty_car
      en smells like an ashtray | free dog hair with every seat
      = sentiment=negative; problem=upselling
      en said no to the insurance five times | no keys until I'd heard every add-on
      = sentiment=negative; problem=queue
      en line at the desk took longer than the flight | two hours to get a key
      = sentiment=negative; problem=poor_service
      en branch never picks up | clerk couldn't have cared less
      = sentiment=neutral
      en can I drop it in {town} | how big is the deposit | minimum age?
      en can I drop it in {town} | just sent you a DM
      = sentiment=positive
      en free upgrade, yes please | in and out in five minutes | deposit back next day
      en free upgrade, yes please | you lot are brilliant
clinic_gripe:
  about: A customer's post (clinic). | Customer feedback | Complaint triage
  languages: en
  weight: 0.7
  common: sentiment is_complaint
  fields:
    problem: {choices: "appointment_availability/no_appointments/Appointment Availability, waiting_time/long_wait/Waiting Time, prescription/medication/Prescription, test_results/missing_results/Test Results, billing/charges/Billing, privacy/confidentiality/Privacy, quality_of_care/treatment/Quality Of Care, poor_service/reception/Poor Service", keys: issue complaint_reason complaint_category negative_reason issue_type, says: "What went wrong, if anything | Main reason for the complaint, null if there is none | Kind of problem", chance: 0.95}
    company: {choices: "Elmbrook Clinic, Elmbrook Dental, Wellmere Health, Wellmere Care, Harbor Medical", keys: firm brand business provider, says: "The company addressed | Which firm it is about", chance: 0.6}
  pools:
    text: |
      * {at} {body} | {at} {body} | {body} {at} | {body}
    body: |
      * {lead??} {post}[/./..] {tail?}
    lead: |
      en hey | hi, | so | ok so | um | right, | @{first}
    tail: |
      = sentiment==negative
      en thanks a lot | great job guys | #fail | never again | unreal | what a service | sort it out | love that for me | smh | {sour}
      = sentiment==neutral
      en thanks | cheers | thx
      = sentiment==positive
      en thank you! | keep it up | {sweet}
    at: |
      = company=Elmbrook Clinic
      * @elmbrookclinic | @elmbrookclinic | @elmbrookclinic[help/_uk/care] | @ElmbrookClinic
      = company=Elmbrook Dental
      * @elmbrookdental | @elmbrookdental | @elmbrookdental[help/_uk/care] | @ElmbrookDental
      = company=Wellmere Health
      * @wellmerehealth | @wellmerehealth | @wellmerehealth[help/_uk/care] | @WellmereHealth
      = company=Wellmere Care
      * @wellmerecare | @wellmerecare | @wellmerecare[help/_uk/care] | @WellmereCare
      = company=Harbor Medical
      * @harbormedical | @harbormedical | @harbormedical[help/_uk/care] | @HarborMedical
    post: |
      = sentiment=negative; problem=appointment_availability
      en next slot is in nine weeks, I'll be cured or dead | 8:01 and everything's gone
      = sentiment=negative; problem=waiting_time
      en due in at {clock}, have now read every magazine | two hours in this waiting room
      = sentiment=negative; problem=prescription
      en pharmacy says you never sent it | wrong dose on my repeat again
      = sentiment=negative; problem=test_results
      en bloods taken a month ago, silence | anyone seen my scan report
      = sentiment=negative; problem=billing
      en {money} for four minutes?? | insurer paid and you've invoiced me too
      = sentiment=negative; problem=privacy
      en whole room now knows about my rash, thanks | got another patient's letter
      = sentiment=negative; problem=quality_of_care
      en 'just a sprain'. it was broken | filling fell out in the car park
      = sentiment=negative; problem=poor_service
      en receptionist hung up on me | front desk treats you like a nuisance
      = sentiment=neutral
      en do you do flu jabs | how long do results usually take | should I fast first
      en do you do flu jabs | just sent you a DM
      = sentiment=positive
      en nurse was so gentle | seen early, imagine | didn't feel a thing
      en nurse was so gentle | you lot are brilliant
