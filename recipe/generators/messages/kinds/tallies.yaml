# Scales, booleans by paraphrase, counts and times.
venue_tally:
  about: "A short description of a venue. | Venue listing"
  languages: en
  weight: 2.2
  fields:
    rating: {from: level, choices: "low/poor/bad, medium/average/okay, high/good/great", keys: customer_rating rating_level score_band, says: "How well it is rated | Rating band, null if no rating is given", chance: 0.85}
    rating_band: {from: level, explain: true, choices: "low, average, high", map: "low>low, medium>average, high>high", says: "low: 1-2 of 5 or up to 3 of 10; average: 3 of 5 or 4-7 of 10; high: above that", chance: 0.3}
    price_range: {choices: "cheap/low/budget, moderate/medium/mid_range, expensive/high/premium", group: price, keys: price_level cost_band, explain: true, from: price, below: [20, 60], says: "cheap under 20, moderate from 20 to under 60, expensive from 60 | Below 20 is cheap, 60 or more expensive, otherwise moderate", chance: 0.5}
    price_tier: {choices: "low, medium, high", explain: true, from: price, below: [50, 150], says: "Price: low below 50, high from 150, medium between", chance: 0.4}
    size: {choices: "small, medium, large", explain: true, from: seats, below: [30, 70], keys: venue_size capacity_band, says: "small under 30 seats, medium 30-69, large 70 or more", chance: 0.4}
    family_friendly: {type: boolean, keys: child_friendly kids_allowed, says: "Whether children are welcome | True if children are welcome, null if not mentioned", chance: 0.45}
    pets_allowed: {type: boolean, keys: pet_friendly allows_pets, says: "Whether pets are allowed | True if pets are allowed, null if not mentioned", chance: 0.45}
    wheelchair_accessible: {type: boolean, keys: accessible step_free, says: "Whether a wheelchair can get in | True if a wheelchair can get in, null if not mentioned", chance: 0.45}
    has_parking: {type: boolean, keys: parking own_car_park, says: "Whether it has parking | True if it has parking, null if not mentioned", chance: 0.45}
    accepts_cards: {type: boolean, keys: card_payment takes_cards, says: "Whether cards are accepted | True if cards are accepted, null if not mentioned", chance: 0.45}
    has_wifi: {type: boolean, keys: wifi internet, says: "Whether there is wifi | True if there is wifi, null if not mentioned", chance: 0.45}
  pools:
    text: |
      en {name} is a {sort}[ in {town}/]. {rated? priced? seated?? trait+} | {name}, {sort}. {rated priced?? trait?} | {rated? trait priced?} That's {name}.
    name: |
      en The [Copper/Blue/Old/Hidden/Crooked] [Kettle/Anchor/Barn/Lantern/Goose] | {first}'s
    sort: |
      en pub | coffee shop | bistro | guest house | tea room | wine bar
    rated: |
      en Rated {score}. | Customers give it {score}. | It has a rating of {score}. | {score} from {many} reviews.
    score: |
      = stars=1; level=low
      en 1 out of 5 | 1/5 | one star | 1 star | one out of five | ★☆☆☆☆
      = stars=2; level=low
      en 2 out of 5 | 2/5 | two stars | 2 stars | two out of five | ★★☆☆☆
      = stars=3; level=medium
      en 3 out of 5 | 3/5 | three stars | 3 stars | three out of five | ★★★☆☆
      = stars=4; level=high
      en 4 out of 5 | 4/5 | four stars | 4 stars | four out of five | ★★★★☆
      = stars=5; level=high
      en 5 out of 5 | 5/5 | five stars | 5 stars | five out of five | ★★★★★
      = level=low
      en 1/10 | 1 out of 10
      = level=low
      en 2/10 | 2 out of 10
      = level=low
      en 3/10 | 3 out of 10
      = level=medium
      en 5/10 | 5 out of 10
      = level=medium
      en 6/10 | 6 out of 10
      = level=high
      en 8/10 | 8 out of 10
      = level=high
      en 9/10 | 9 out of 10
      = level=high
      en 10/10 | 10 out of 10
    priced: |
      en About {money:price} a head. | Expect to pay {money:price}.
    seated: |
      en Seats {many:seats}. | Room for {many:seats} diners.
    trait: |
      = family_friendly=yes
      en Kids welcome. | Bring the little ones. | It is not just for adults, children love it.
      = family_friendly=no
      en Adults only. | No under-18s. | Not family-friendly. | Leave the kids at home.
      = pets_allowed=yes
      en Dogs welcome. | Your hound can come too. | They don't mind pets.
      = pets_allowed=no
      en No pets. | Animals must stay outside. | Sorry, not dog friendly.
      = wheelchair_accessible=yes
      en Step-free throughout. | Ramp and wide doors. | No steps anywhere.
      = wheelchair_accessible=no
      en Not wheelchair accessible. | Only reachable by stairs. | Up two flights, no lift.
      = has_parking=yes
      en Car park at the rear. | Parking is never a problem, they have a lot.
      = has_parking=no
      en Nowhere to leave a car. | No parking. | It lacks a car park.
      = accepts_cards=yes
      en Contactless is fine. | No cash needed, just tap.
      = accepts_cards=no
      en Cash only. | They don't take plastic.
      = has_wifi=yes
      en Free wifi. | You can get online there.
      = has_wifi=no
      en No wifi. | Don't expect internet.
stay_tally:
  about: "A booking request. | A booking request. Today is 2025-03-12. | Today's date: 2025-03-12"
  languages: en
  weight: 0.8
  fields:
    adults: {type: integer, keys: num_adults number_of_adults adults_count, says: "Number of adults | How many adults, null if not said", chance: 0.75}
    children: {type: integer, keys: num_children number_of_children children_count, says: "Number of children | How many children, null if not said", chance: 0.75}
    rooms: {type: integer, keys: num_rooms number_of_rooms rooms_count, says: "Number of rooms | How many rooms, null if not said", chance: 0.75}
    nights: {type: integer, keys: num_nights number_of_nights nights_count, says: "Number of nights | How many nights, null if not said", chance: 0.75}
    total_guests: {type: integer, explain: true, says: "The total, only if it is stated | Overall number as given in the text, null if not stated", chance: 0.45}
    time: {type: text, explain: true, keys: arrival_time eta, says: "Time of arrival, 24-hour HH:MM | Time of arrival in 24h format | Time of arrival (HH:MM, 24-hour clock)", chance: 0.6}
    date: {type: date, today: 2025-03-12, explain: true, keys: arrival_date day, says: "Day of arrival. Today is 2025-03-12. | Date of arrival (today is 2025-03-12)", chance: 0.6}
  pools:
    text: |
      en {load} {when?} {aside??} | {aside??} {load} {when} {day?} | {day?} {load} {when?}
    load: |
      en We are {adults} and {children}, and need {rooms} for {nights}. | {rooms}, {nights}, {adults}. | Booking for {adults}, {children}. | Need {nights} for {adults} with {children}. | {rooms} for {nights} please. | Party of {many:total_guests}, {rooms}.
    when: |
      en Arriving at {spoken:time}. | Expect us at {spoken:time}. | ETA {spoken:time}. | Should get there {spoken:time}, not {spoken}. | Leaving at {spoken}, there by {spoken:time}.
    aside: |
      en Ref {code}. | Call {tel}. | We were quoted {money}.
    day: |
      = date=0
      en It's for today.
      = date=1
      en This is for tomorrow.
      = date=2
      en That's the day after tomorrow.
      = date=7
      en It's a week from today.
    adults: |
      = said_adults=yes
      en {few:adults} adults | {few:adults} adults | {few:adults} adults
      = adults=1
      en one adult | 1 adult
    children: |
      = said_children=yes
      en {few:children} children | {few:children} children | {few:children} children
      = children=1
      en one child | 1 child
      = children=0
      en no children
    rooms: |
      = said_rooms=yes
      en {few:rooms} rooms | {few:rooms} rooms | {few:rooms} rooms
      = rooms=1
      en one room | 1 room
    nights: |
      = said_nights=yes
      en {few:nights} nights | {few:nights} nights | {few:nights} nights
      = nights=1
      en one night | 1 night
load_tally:
  about: "A delivery note. | A delivery note. Today is 2024-10-08. | Today's date: 2024-10-08"
  languages: en
  weight: 0.8
  fields:
    boxes: {type: integer, keys: num_boxes number_of_boxes boxes_count, says: "Number of boxes | How many boxes, null if not said", chance: 0.75}
    pallets: {type: integer, keys: num_pallets number_of_pallets pallets_count, says: "Number of pallets | How many pallets, null if not said", chance: 0.75}
    crates: {type: integer, keys: num_crates number_of_crates crates_count, says: "Number of crates | How many crates, null if not said", chance: 0.75}
    total_pieces: {type: integer, explain: true, says: "The total, only if it is stated | Overall number as given in the text, null if not stated", chance: 0.45}
    time: {type: text, explain: true, keys: delivery_time eta, says: "Time of delivery, 24-hour HH:MM | Time of delivery in 24h format | Time of delivery (HH:MM, 24-hour clock)", chance: 0.6}
    date: {type: date, today: 2024-10-08, explain: true, keys: delivery_date day, says: "Day of delivery. Today is 2024-10-08. | Date of delivery (today is 2024-10-08)", chance: 0.6}
  pools:
    text: |
      en {load} {when?} {aside??} | {aside??} {load} {when} {day?} | {day?} {load} {when?}
    load: |
      en Sending {boxes} and {pallets}. | Load is {pallets}, {crates}, {boxes}. | Dock {few}: {crates} and {boxes}. | Truck has {pallets}. | {many:total_pieces} pieces in all, with {crates}.
    when: |
      en Arriving at {spoken:time}. | Expect us at {spoken:time}. | ETA {spoken:time}. | Should get there {spoken:time}, not {spoken}. | Leaving at {spoken}, there by {spoken:time}.
    aside: |
      en Ref {code}. | Call {tel}. | We were quoted {money}.
    day: |
      = date=0
      en It's for today.
      = date=1
      en This is for tomorrow.
      = date=2
      en That's the day after tomorrow.
      = date=7
      en It's a week from today.
    boxes: |
      = said_boxes=yes
      en {few:boxes} boxes | {few:boxes} boxes | {few:boxes} boxes
      = boxes=1
      en one box | 1 box
      = boxes=0
      en no boxes
    pallets: |
      = said_pallets=yes
      en {few:pallets} pallets | {few:pallets} pallets | {few:pallets} pallets
      = pallets=1
      en one pallet | 1 pallet
      = pallets=0
      en no pallets
    crates: |
      = said_crates=yes
      en {few:crates} crates | {few:crates} crates | {few:crates} crates
      = crates=1
      en one crate | 1 crate
      = crates=0
      en no crates
outing_tally:
  about: "A group booking. | A group booking. Today is 2026-06-17. | Today's date: 2026-06-17"
  languages: en
  weight: 0.8
  fields:
    pupils: {type: integer, keys: num_pupils number_of_pupils pupils_count, says: "Number of pupils | How many pupils, null if not said", chance: 0.75}
    teachers: {type: integer, keys: num_teachers number_of_teachers teachers_count, says: "Number of teachers | How many teachers, null if not said", chance: 0.75}
    parents: {type: integer, keys: num_parents number_of_parents parents_count, says: "Number of parents | How many parents, null if not said", chance: 0.75}
    wheelchairs: {type: integer, keys: num_wheelchairs number_of_wheelchairs wheelchairs_count, says: "Number of wheelchairs | How many wheelchairs, null if not said", chance: 0.75}
    total_people: {type: integer, explain: true, says: "The total, only if it is stated | Overall number as given in the text, null if not stated", chance: 0.45}
    time: {type: text, explain: true, keys: arrival_time eta, says: "Time of arrival, 24-hour HH:MM | Time of arrival in 24h format | Time of arrival (HH:MM, 24-hour clock)", chance: 0.6}
    date: {type: date, today: 2026-06-17, explain: true, keys: arrival_date day, says: "Day of arrival. Today is 2026-06-17. | Date of arrival (today is 2026-06-17)", chance: 0.6}
  pools:
    text: |
      en {load} {when?} {aside??} | {aside??} {load} {when} {day?} | {day?} {load} {when?}
    load: |
      en Bringing {pupils}, {teachers} and {parents}. | {teachers} with {pupils}, {wheelchairs}. | Visit for {pupils} plus {parents}. | {many:total_people} of us altogether, including {teachers}.
    when: |
      en Arriving at {spoken:time}. | Expect us at {spoken:time}. | ETA {spoken:time}. | Should get there {spoken:time}, not {spoken}. | Leaving at {spoken}, there by {spoken:time}.
    aside: |
      en Ref {code}. | Call {tel}. | We were quoted {money}.
    day: |
      = date=0
      en It's for today.
      = date=1
      en This is for tomorrow.
      = date=2
      en That's the day after tomorrow.
      = date=7
      en It's a week from today.
    pupils: |
      = said_pupils=yes
      en {few:pupils} pupils | {few:pupils} pupils | {few:pupils} pupils
      = pupils=1
      en one pupil | 1 pupil
    teachers: |
      = said_teachers=yes
      en {few:teachers} teachers | {few:teachers} teachers | {few:teachers} teachers
      = teachers=1
      en one teacher | 1 teacher
    parents: |
      = said_parents=yes
      en {few:parents} parents | {few:parents} parents | {few:parents} parents
      = parents=1
      en one parent | 1 parent
      = parents=0
      en no parents
    wheelchairs: |
      = said_wheelchairs=yes
      en {few:wheelchairs} wheelchairs | {few:wheelchairs} wheelchairs | {few:wheelchairs} wheelchairs
      = wheelchairs=1
      en one wheelchair | 1 wheelchair
      = wheelchairs=0
      en no wheelchairs
bill_tally:
  about: "A short bill. | Receipt"
  languages: en de fr es ar
  weight: 1.6
  fields:
    item_count: {from: count, type: integer, keys: number_of_items line_count num_line_items, says: "How many lines are billed | Number of items listed", chance: 0.9}
    currency: {type: text, chance: 0.7}
    language: {type: text, map: "en>English, de>German, fr>French, es>Spanish, ar>Arabic", chance: 0.5}
  pools:
    text: |
      * {head}\n{goods^}\n{foot?}
    head: |
      en {firm} | Receipt {code} | Your order, {past}
      de Rechnung {code}
      fr Facture {code}
      es Factura {code}
      ar فاتورة {code}
    goods: |
      en Coffee {money} | Soup {money} | Notebook {money} | Batteries {money} | Olive oil {money} | Light bulb {money} | Towel {money} | Tea {money} | Cable {money} | Gloves {money} | Paint {money} | Cake {money}
      de Kaffee {money} | Suppe {money} | Heft {money} | Batterien {money} | Brot {money} | Handtuch {money} | Kabel {money} | Kuchen {money}
      fr Café {money} | Soupe {money} | Cahier {money} | Piles {money} | Pain {money} | Serviette {money} | Câble {money} | Gâteau {money}
      es Café {money} | Sopa {money} | Cuaderno {money} | Pilas {money} | Pan {money} | Toalla {money} | Cable {money} | Tarta {money}
      ar قهوة {money} | شوربة {money} | دفتر {money} | بطاريات {money} | خبز {money} | منشفة {money} | سلك {money} | كعكة {money}
    foot: |
      en Total {money:total} | Amount due: {money:total}
      de Summe {money:total}
      fr Total {money:total}
      es Total {money:total}
      ar الإجمالي {money:total}
agenda_tally:
  about: "An agenda or list. | Things to get through"
  languages: en
  weight: 0.7
  fields:
    item_count: {from: count, type: integer, keys: number_of_items num_points entries, says: "How many items are listed | Number of points", chance: 0.95}
    language: {type: text, map: "en>English", chance: 0.3}
  pools:
    text: |
      en [Agenda/To do/For the meeting][/, room {many}/, {future}]:\n{points^}[/\nThanks, {first}]
    points: |
      en Budget review ({many} min) | Hiring, {few} open roles | Call {first} | Roof repair | Order {many} chairs | Q[1/2/3/4] figures | Update from {town} | Renew the lease | Safety drill at {clock} | Chase invoice {code} | Holiday rota | New website
