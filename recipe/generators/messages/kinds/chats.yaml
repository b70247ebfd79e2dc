# What the agent offers is no wish of the customer's until the customer takes it.
taxi_chat:
  about: "A chat with an agent. | What the customer asks for | The customer's own requirements"
  languages: en
  weight: 0.55
  fields:
    vehicle: {choices: "saloon, estate, minivan, executive", keys: preferred_vehicle requested_vehicle, says: "The vehicle the customer wants | As asked for by the customer, null if not said", chance: 0.85}
    child_seat: {type: boolean, keys: wants_child_seat child_seat_requested, says: "Whether the customer wants a child seat | Wants a child seat; null if they do not say", chance: 0.65}
    luggage_help: {type: boolean, keys: wants_luggage_help luggage_help_requested, says: "Whether the customer wants help with the bags | Wants help with the bags; null if they do not say", chance: 0.65}
    time: {type: text, explain: true, keys: requested_time preferred_time, says: "Time the customer wants, 24-hour HH:MM | Time the customer wants in 24h format | Time the customer wants (HH:MM, 24-hour clock)", chance: 0.6}
    budget: {type: number, keys: max_price price_limit, says: "The most the customer will pay | Budget the customer states", chance: 0.4}
    price_range: {choices: "cheap/budget, moderate/mid_range, expensive/upmarket", keys: price_level price_preference, says: "Price range the customer asks for", chance: 0.5}
  pools:
    text: |
      * {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{turn}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall}\n{turn} | {c} {opening} {wish?} {wish??}\n{turn}\n{turn}\n{offer} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {wish}
    c: |
      * {role:customer_role}
    role: |
      * Customer: | USER: | Client: | Caller:
    a: |
      * {desk:agent_role}
    desk: |
      * Agent: | SYSTEM: | Assistant: | Staff:
    opening: |
      en [Hi, /Hello, /]I need a cab[./.] | [Hi, /Hello, /]can you send a car[./.] | [Hi, /Hello, /]taxi to {town} please[./.]
    yes: |
      en Yes please. | Go on then. | That works, I'll take it.
    stall: |
      en Let me think about it. | What's your phone number? | I'll check with my partner. | Do you take cards? | What else is there? | Can I cancel later? | Not sure yet.
    offer: |
      * {a} {pitch} {extra?}
    pitch: |
      en We have the [saloon/estate/minivan/executive] option at {money}. | The [saloon/estate/minivan/executive] one is [popular/cheap/moderately priced/on the expensive side]. | There's [saloon/estate/minivan/executive] available at {spoken}. | Prices start at {money}, and the first slot is {spoken}.
    extra: |
      en We also offer a child seat. | You can add help with the bags for {money}. | Some people add a child seat or help with the bags. | We close at {clock}.
    wish: |
      = vehicle=saloon
      en [The/Ideally the] saloon option. | Make it saloon.
      = vehicle=estate
      en [The/Ideally the] estate option. | Make it estate.
      = vehicle=minivan
      en [The/Ideally the] minivan option. | Make it minivan.
      = vehicle=executive
      en [The/Ideally the] executive option. | Make it executive.
      = child_seat=yes
      en I'll need a child seat. | With a child seat please.
      = child_seat=no
      en No need for a child seat. | I can do without a child seat.
      = luggage_help=yes
      en I'll need help with the bags. | With help with the bags please.
      = luggage_help=no
      en No need for help with the bags. | I can do without help with the bags.
      = said_time=yes
      en For {spoken:time}. | At {spoken:time} if possible. | {spoken:time} would be best. | Can you do {spoken:time}?
      = said_price=budget
      en No more than {money:budget}. | I can spend up to {money:budget}.
      = said_price=range; price_range=cheap
      en Nothing pricey. | I'm on a shoestring.
      = said_price=range; price_range=moderate
      en Something mid-priced.
      = said_price=range; price_range=expensive
      en Top end, I want to splash out.
    turn: |
      = vehicle=saloon; on_vehicle=yes
      en {a} I can do [estate/minivan/executive].\n{c} [No, I'd rather have/Hm, I was after] saloon. | {a} Would saloon suit?\n{c} {yes}
      = vehicle=estate; on_vehicle=yes
      en {a} I can do [saloon/minivan/executive].\n{c} [No, I'd rather have/Hm, I was after] estate. | {a} Would estate suit?\n{c} {yes}
      = vehicle=minivan; on_vehicle=yes
      en {a} I can do [saloon/estate/executive].\n{c} [No, I'd rather have/Hm, I was after] minivan. | {a} Would minivan suit?\n{c} {yes}
      = vehicle=executive; on_vehicle=yes
      en {a} I can do [saloon/estate/minivan].\n{c} [No, I'd rather have/Hm, I was after] executive. | {a} Would executive suit?\n{c} {yes}
      = child_seat=yes
      en {a} Would you like a child seat?\n{c} {yes}
      = child_seat=no
      en {a} Shall I add a child seat for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = luggage_help=yes
      en {a} Would you like help with the bags?\n{c} {yes}
      = luggage_help=no
      en {a} Shall I add help with the bags for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = said_time=yes
      en {a} There's a slot at {spoken}.\n{c} No good, I need {spoken:time}. | {a} What time?\n{c} {spoken:time}. | {a} How about {spoken:time}?\n{c} {yes}
table_chat:
  about: "A chat with an agent. | What the customer asks for | The customer's own requirements"
  languages: en
  weight: 0.55
  fields:
    seating: {choices: "terrace, window, bar, booth", keys: preferred_seating requested_seating, says: "The seating the customer wants | As asked for by the customer, null if not said", chance: 0.85}
    high_chair: {type: boolean, keys: wants_high_chair high_chair_requested, says: "Whether the customer wants a high chair | Wants a high chair; null if they do not say", chance: 0.65}
    set_menu: {type: boolean, keys: wants_set_menu set_menu_requested, says: "Whether the customer wants the set menu | Wants the set menu; null if they do not say", chance: 0.65}
    time: {type: text, explain: true, keys: requested_time preferred_time, says: "Time the customer wants, 24-hour HH:MM | Time the customer wants in 24h format | Time the customer wants (HH:MM, 24-hour clock)", chance: 0.6}
    budget: {type: number, keys: max_price price_limit, says: "The most the customer will pay | Budget the customer states", chance: 0.4}
    price_range: {choices: "cheap/budget, moderate/mid_range, expensive/upmarket", keys: price_level price_preference, says: "Price range the customer asks for", chance: 0.5}
  pools:
    text: |
      * {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{turn}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall}\n{turn} | {c} {opening} {wish?} {wish??}\n{turn}\n{turn}\n{offer} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {wish}
    c: |
      * {role:customer_role}
    role: |
      * Customer: | USER: | Client: | Caller:
    a: |
      * {desk:agent_role}
    desk: |
      * Agent: | SYSTEM: | Assistant: | Staff:
    opening: |
      en [Hi, /Hello, /]I'd like to book a table[./.] | [Hi, /Hello, /]got a table free?[./.] | [Hi, /Hello, /]looking to eat with you[./.]
    yes: |
      en Yes please. | Go on then. | That works, I'll take it.
    stall: |
      en Let me think about it. | What's your phone number? | I'll check with my partner. | Do you take cards? | What else is there? | Can I cancel later? | Not sure yet.
    offer: |
      * {a} {pitch} {extra?}
    pitch: |
      en We have the [terrace/window/bar/booth] option at {money}. | The [terrace/window/bar/booth] one is [popular/cheap/moderately priced/on the expensive side]. | There's [terrace/window/bar/booth] available at {spoken}. | Prices start at {money}, and the first slot is {spoken}.
    extra: |
      en We also offer a high chair. | You can add the set menu for {money}. | Some people add a high chair or the set menu. | We close at {clock}.
    wish: |
      = seating=terrace
      en [The/Ideally the] terrace option. | Make it terrace.
      = seating=window
      en [The/Ideally the] window option. | Make it window.
      = seating=bar
      en [The/Ideally the] bar option. | Make it bar.
      = seating=booth
      en [The/Ideally the] booth option. | Make it booth.
      = high_chair=yes
      en I'll need a high chair. | With a high chair please.
      = high_chair=no
      en No need for a high chair. | I can do without a high chair.
      = set_menu=yes
      en I'll need the set menu. | With the set menu please.
      = set_menu=no
      en No need for the set menu. | I can do without the set menu.
      = said_time=yes
      en For {spoken:time}. | At {spoken:time} if possible. | {spoken:time} would be best. | Can you do {spoken:time}?
      = said_price=budget
      en No more than {money:budget}. | I can spend up to {money:budget}.
      = said_price=range; price_range=cheap
      en Nothing pricey. | I'm on a shoestring.
      = said_price=range; price_range=moderate
      en Something mid-priced.
      = said_price=range; price_range=expensive
      en Top end, I want to splash out.
    turn: |
      = seating=terrace; on_seating=yes
      en {a} I can do [window/bar/booth].\n{c} [No, I'd rather have/Hm, I was after] terrace. | {a} Would terrace suit?\n{c} {yes}
      = seating=window; on_seating=yes
      en {a} I can do [terrace/bar/booth].\n{c} [No, I'd rather have/Hm, I was after] window. | {a} Would window suit?\n{c} {yes}
      = seating=bar; on_seating=yes
      en {a} I can do [terrace/window/booth].\n{c} [No, I'd rather have/Hm, I was after] bar. | {a} Would bar suit?\n{c} {yes}
      = seating=booth; on_seating=yes
      en {a} I can do [terrace/window/bar].\n{c} [No, I'd rather have/Hm, I was after] booth. | {a} Would booth suit?\n{c} {yes}
      = high_chair=yes
      en {a} Would you like a high chair?\n{c} {yes}
      = high_chair=no
      en {a} Shall I add a high chair for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = set_menu=yes
      en {a} Would you like the set menu?\n{c} {yes}
      = set_menu=no
      en {a} Shall I add the set menu for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = said_time=yes
      en {a} There's a slot at {spoken}.\n{c} No good, I need {spoken:time}. | {a} What time?\n{c} {spoken:time}. | {a} How about {spoken:time}?\n{c} {yes}
room_chat:
  about: "A chat with an agent. | What the customer asks for | The customer's own requirements"
  languages: en
  weight: 0.55
  fields:
    room_type: {choices: "single, double, twin, suite", keys: preferred_room_type requested_room_type, says: "The room type the customer wants | As asked for by the customer, null if not said", chance: 0.85}
    breakfast: {type: boolean, keys: wants_breakfast breakfast_requested, says: "Whether the customer wants breakfast | Wants breakfast; null if they do not say", chance: 0.65}
    parking: {type: boolean, keys: wants_parking parking_requested, says: "Whether the customer wants parking | Wants parking; null if they do not say", chance: 0.65}
    time: {type: text, explain: true, keys: requested_time preferred_time, says: "Time the customer wants, 24-hour HH:MM | Time the customer wants in 24h format | Time the customer wants (HH:MM, 24-hour clock)", chance: 0.6}
    budget: {type: number, keys: max_price price_limit, says: "The most the customer will pay | Budget the customer states", chance: 0.4}
    price_range: {choices: "cheap/budget, moderate/mid_range, expensive/upmarket", keys: price_level price_preference, says: "Price range the customer asks for", chance: 0.5}
  pools:
    text: |
      * {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{turn}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall}\n{turn} | {c} {opening} {wish?} {wish??}\n{turn}\n{turn}\n{offer} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {wish}
    c: |
      * {role:customer_role}
    role: |
      * Customer: | USER: | Client: | Caller:
    a: |
      * {desk:agent_role}
    desk: |
      * Agent: | SYSTEM: | Assistant: | Staff:
    opening: |
      en [Hi, /Hello, /]I need a room in {town}[./.] | [Hi, /Hello, /]any rooms left?[./.] | [Hi, /Hello, /]looking for somewhere to stay[./.]
    yes: |
      en Yes please. | Go on then. | That works, I'll take it.
    stall: |
      en Let me think about it. | What's your phone number? | I'll check with my partner. | Do you take cards? | What else is there? | Can I cancel later? | Not sure yet.
    offer: |
      * {a} {pitch} {extra?}
    pitch: |
      en We have the [single/double/twin/suite] option at {money}. | The [single/double/twin/suite] one is [popular/cheap/moderately priced/on the expensive side]. | There's [single/double/twin/suite] available at {spoken}. | Prices start at {money}, and the first slot is {spoken}.
    extra: |
      en We also offer breakfast. | You can add parking for {money}. | Some people add breakfast or parking. | We close at {clock}.
    wish: |
      = room_type=single
      en [The/Ideally the] single option. | Make it single.
      = room_type=double
      en [The/Ideally the] double option. | Make it double.
      = room_type=twin
      en [The/Ideally the] twin option. | Make it twin.
      = room_type=suite
      en [The/Ideally the] suite option. | Make it suite.
      = breakfast=yes
      en I'll need breakfast. | With breakfast please.
      = breakfast=no
      en No need for breakfast. | I can do without breakfast.
      = parking=yes
      en I'll need parking. | With parking please.
      = parking=no
      en No need for parking. | I can do without parking.
      = said_time=yes
      en For {spoken:time}. | At {spoken:time} if possible. | {spoken:time} would be best. | Can you do {spoken:time}?
      = said_price=budget
      en No more than {money:budget}. | I can spend up to {money:budget}.
      = said_price=range; price_range=cheap
      en Nothing pricey. | I'm on a shoestring.
      = said_price=range; price_range=moderate
      en Something mid-priced.
      = said_price=range; price_range=expensive
      en Top end, I want to splash out.
    turn: |
      = room_type=single; on_room_type=yes
      en {a} I can do [double/twin/suite].\n{c} [No, I'd rather have/Hm, I was after] single. | {a} Would single suit?\n{c} {yes}
      = room_type=double; on_room_type=yes
      en {a} I can do [single/twin/suite].\n{c} [No, I'd rather have/Hm, I was after] double. | {a} Would double suit?\n{c} {yes}
      = room_type=twin; on_room_type=yes
      en {a} I can do [single/double/suite].\n{c} [No, I'd rather have/Hm, I was after] twin. | {a} Would twin suit?\n{c} {yes}
      = room_type=suite; on_room_type=yes
      en {a} I can do [single/double/twin].\n{c} [No, I'd rather have/Hm, I was after] suite. | {a} Would suite suit?\n{c} {yes}
      = breakfast=yes
      en {a} Would you like breakfast?\n{c} {yes}
      = breakfast=no
      en {a} Shall I add breakfast for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = parking=yes
      en {a} Would you like parking?\n{c} {yes}
      = parking=no
      en {a} Shall I add parking for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = said_time=yes
      en {a} There's a slot at {spoken}.\n{c} No good, I need {spoken:time}. | {a} What time?\n{c} {spoken:time}. | {a} How about {spoken:time}?\n{c} {yes}
ticket_chat:
  about: "A chat with an agent. | What the customer asks for | The customer's own requirements"
  languages: en
  weight: 0.55
  fields:
    fare: {choices: "economy, standard, business, flexible", keys: preferred_fare requested_fare, says: "The fare the customer wants | As asked for by the customer, null if not said", chance: 0.85}
    insurance: {type: boolean, keys: wants_insurance insurance_requested, says: "Whether the customer wants travel insurance | Wants travel insurance; null if they do not say", chance: 0.65}
    seat_reservation: {type: boolean, keys: wants_seat_reservation seat_reservation_requested, says: "Whether the customer wants a reserved seat | Wants a reserved seat; null if they do not say", chance: 0.65}
    time: {type: text, explain: true, keys: requested_time preferred_time, says: "Time the customer wants, 24-hour HH:MM | Time the customer wants in 24h format | Time the customer wants (HH:MM, 24-hour clock)", chance: 0.6}
    budget: {type: number, keys: max_price price_limit, says: "The most the customer will pay | Budget the customer states", chance: 0.4}
    price_range: {choices: "cheap/budget, moderate/mid_range, expensive/upmarket", keys: price_level price_preference, says: "Price range the customer asks for", chance: 0.5}
  pools:
    text: |
      * {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{turn}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall}\n{turn} | {c} {opening} {wish?} {wish??}\n{turn}\n{turn}\n{offer} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {wish}
    c: |
      * {role:customer_role}
    role: |
      * Customer: | USER: | Client: | Caller:
    a: |
      * {desk:agent_role}
    desk: |
      * Agent: | SYSTEM: | Assistant: | Staff:
    opening: |
      en [Hi, /Hello, /]I need to get to {town}[./.] | [Hi, /Hello, /]looking for a train ticket[./.] | [Hi, /Hello, /]find me a coach to {town}[./.]
    yes: |
      en Yes please. | Go on then. | That works, I'll take it.
    stall: |
      en Let me think about it. | What's your phone number? | I'll check with my partner. | Do you take cards? | What else is there? | Can I cancel later? | Not sure yet.
    offer: |
      * {a} {pitch} {extra?}
    pitch: |
      en We have the [economy/standard/business/flexible] option at {money}. | The [economy/standard/business/flexible] one is [popular/cheap/moderately priced/on the expensive side]. | There's [economy/standard/business/flexible] available at {spoken}. | Prices start at {money}, and the first slot is {spoken}.
    extra: |
      en We also offer travel insurance. | You can add a reserved seat for {money}. | Some people add travel insurance or a reserved seat. | We close at {clock}.
    wish: |
      = fare=economy
      en [The/Ideally the] economy option. | Make it economy.
      = fare=standard
      en [The/Ideally the] standard option. | Make it standard.
      = fare=business
      en [The/Ideally the] business option. | Make it business.
      = fare=flexible
      en [The/Ideally the] flexible option. | Make it flexible.
      = insurance=yes
      en I'll need travel insurance. | With travel insurance please.
      = insurance=no
      en No need for travel insurance. | I can do without travel insurance.
      = seat_reservation=yes
      en I'll need a reserved seat. | With a reserved seat please.
      = seat_reservation=no
      en No need for a reserved seat. | I can do without a reserved seat.
      = said_time=yes
      en For {spoken:time}. | At {spoken:time} if possible. | {spoken:time} would be best. | Can you do {spoken:time}?
      = said_price=budget
      en No more than {money:budget}. | I can spend up to {money:budget}.
      = said_price=range; price_range=cheap
      en Nothing pricey. | I'm on a shoestring.
      = said_price=range; price_range=moderate
      en Something mid-priced.
      = said_price=range; price_range=expensive
      en Top end, I want to splash out.
    turn: |
      = fare=economy; on_fare=yes
      en {a} I can do [standard/business/flexible].\n{c} [No, I'd rather have/Hm, I was after] economy. | {a} Would economy suit?\n{c} {yes}
      = fare=standard; on_fare=yes
      en {a} I can do [economy/business/flexible].\n{c} [No, I'd rather have/Hm, I was after] standard. | {a} Would standard suit?\n{c} {yes}
      = fare=business; on_fare=yes
      en {a} I can do [economy/standard/flexible].\n{c} [No, I'd rather have/Hm, I was after] business. | {a} Would business suit?\n{c} {yes}
      = fare=flexible; on_fare=yes
      en {a} I can do [economy/standard/business].\n{c} [No, I'd rather have/Hm, I was after] flexible. | {a} Would flexible suit?\n{c} {yes}
      = insurance=yes
      en {a} Would you like travel insurance?\n{c} {yes}
      = insurance=no
      en {a} Shall I add travel insurance for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = seat_reservation=yes
      en {a} Would you like a reserved seat?\n{c} {yes}
      = seat_reservation=no
      en {a} Shall I add a reserved seat for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = said_time=yes
      en {a} There's a slot at {spoken}.\n{c} No good, I need {spoken:time}. | {a} What time?\n{c} {spoken:time}. | {a} How about {spoken:time}?\n{c} {yes}
salon_chat:
  about: "A chat with an agent. | What the customer asks for | The customer's own requirements"
  languages: en
  weight: 0.55
  fields:
    stylist_level: {choices: "trainee, junior, senior, director", keys: preferred_stylist_level requested_stylist_level, says: "The stylist level the customer wants | As asked for by the customer, null if not said", chance: 0.85}
    blow_dry: {type: boolean, keys: wants_blow_dry blow_dry_requested, says: "Whether the customer wants a blow-dry | Wants a blow-dry; null if they do not say", chance: 0.65}
    reminder: {type: boolean, keys: wants_reminder reminder_requested, says: "Whether the customer wants a text reminder | Wants a text reminder; null if they do not say", chance: 0.65}
    time: {type: text, explain: true, keys: requested_time preferred_time, says: "Time the customer wants, 24-hour HH:MM | Time the customer wants in 24h format | Time the customer wants (HH:MM, 24-hour clock)", chance: 0.6}
    budget: {type: number, keys: max_price price_limit, says: "The most the customer will pay | Budget the customer states", chance: 0.4}
    price_range: {choices: "cheap/budget, moderate/mid_range, expensive/upmarket", keys: price_level price_preference, says: "Price range the customer asks for", chance: 0.5}
  pools:
    text: |
      * {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{turn}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall}\n{turn} | {c} {opening} {wish?} {wish??}\n{turn}\n{turn}\n{offer} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {wish}
    c: |
      * {role:customer_role}
    role: |
      * Customer: | USER: | Client: | Caller:
    a: |
      * {desk:agent_role}
    desk: |
      * Agent: | SYSTEM: | Assistant: | Staff:
    opening: |
      en [Hi, /Hello, /]can I get an appointment[./.] | [Hi, /Hello, /]I need my hair done[./.] | [Hi, /Hello, /]any slots free?[./.]
    yes: |
      en Yes please. | Go on then. | That works, I'll take it.
    stall: |
      en Let me think about it. | What's your phone number? | I'll check with my partner. | Do you take cards? | What else is there? | Can I cancel later? | Not sure yet.
    offer: |
      * {a} {pitch} {extra?}
    pitch: |
      en We have the [trainee/junior/senior/director] option at {money}. | The [trainee/junior/senior/director] one is [popular/cheap/moderately priced/on the expensive side]. | There's [trainee/junior/senior/director] available at {spoken}. | Prices start at {money}, and the first slot is {spoken}.
    extra: |
      en We also offer a blow-dry. | You can add a text reminder for {money}. | Some people add a blow-dry or a text reminder. | We close at {clock}.
    wish: |
      = stylist_level=trainee
      en [The/Ideally the] trainee option. | Make it trainee.
      = stylist_level=junior
      en [The/Ideally the] junior option. | Make it junior.
      = stylist_level=senior
      en [The/Ideally the] senior option. | Make it senior.
      = stylist_level=director
      en [The/Ideally the] director option. | Make it director.
      = blow_dry=yes
      en I'll need a blow-dry. | With a blow-dry please.
      = blow_dry=no
      en No need for a blow-dry. | I can do without a blow-dry.
      = reminder=yes
      en I'll need a text reminder. | With a text reminder please.
      = reminder=no
      en No need for a text reminder. | I can do without a text reminder.
      = said_time=yes
      en For {spoken:time}. | At {spoken:time} if possible. | {spoken:time} would be best. | Can you do {spoken:time}?
      = said_price=budget
      en No more than {money:budget}. | I can spend up to {money:budget}.
      = said_price=range; price_range=cheap
      en Nothing pricey. | I'm on a shoestring.
      = said_price=range; price_range=moderate
      en Something mid-priced.
      = said_price=range; price_range=expensive
      en Top end, I want to splash out.
    turn: |
      = stylist_level=trainee; on_stylist_level=yes
      en {a} I can do [junior/senior/director].\n{c} [No, I'd rather have/Hm, I was after] trainee. | {a} Would trainee suit?\n{c} {yes}
      = stylist_level=junior; on_stylist_level=yes
      en {a} I can do [trainee/senior/director].\n{c} [No, I'd rather have/Hm, I was after] junior. | {a} Would junior suit?\n{c} {yes}
      = stylist_level=senior; on_stylist_level=yes
      en {a} I can do [trainee/junior/director].\n{c} [No, I'd rather have/Hm, I was after] senior. | {a} Would senior suit?\n{c} {yes}
      = stylist_level=director; on_stylist_level=yes
      en {a} I can do [trainee/junior/senior].\n{c} [No, I'd rather have/Hm, I was after] director. | {a} Would director suit?\n{c} {yes}
      = blow_dry=yes
      en {a} Would you like a blow-dry?\n{c} {yes}
      = blow_dry=no
      en {a} Shall I add a blow-dry for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = reminder=yes
      en {a} Would you like a text reminder?\n{c} {yes}
      = reminder=no
      en {a} Shall I add a text reminder for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = said_time=yes
      en {a} There's a slot at {spoken}.\n{c} No good, I need {spoken:time}. | {a} What time?\n{c} {spoken:time}. | {a} How about {spoken:time}?\n{c} {yes}
garage_chat:
  about: "A chat with an agent. | What the customer asks for | The customer's own requirements"
  languages: en
  weight: 0.55
  fields:
    package: {choices: "basic, interim, full, premium", keys: preferred_package requested_package, says: "The package the customer wants | As asked for by the customer, null if not said", chance: 0.85}
    courtesy_car: {type: boolean, keys: wants_courtesy_car courtesy_car_requested, says: "Whether the customer wants a courtesy car | Wants a courtesy car; null if they do not say", chance: 0.65}
    wash: {type: boolean, keys: wants_wash wash_requested, says: "Whether the customer wants a wash | Wants a wash; null if they do not say", chance: 0.65}
    time: {type: text, explain: true, keys: requested_time preferred_time, says: "Time the customer wants, 24-hour HH:MM | Time the customer wants in 24h format | Time the customer wants (HH:MM, 24-hour clock)", chance: 0.6}
    budget: {type: number, keys: max_price price_limit, says: "The most the customer will pay | Budget the customer states", chance: 0.4}
    price_range: {choices: "cheap/budget, moderate/mid_range, expensive/upmarket", keys: price_level price_preference, says: "Price range the customer asks for", chance: 0.5}
  pools:
    text: |
      * {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{turn}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall}\n{turn} | {c} {opening} {wish?} {wish??}\n{turn}\n{turn}\n{offer} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {wish}
    c: |
      * {role:customer_role}
    role: |
      * Customer: | USER: | Client: | Caller:
    a: |
      * {desk:agent_role}
    desk: |
      * Agent: | SYSTEM: | Assistant: | Staff:
    opening: |
      en [Hi, /Hello, /]my car needs a service[./.] | [Hi, /Hello, /]can I book the van in[./.] | [Hi, /Hello, /]service light's on[./.]
    yes: |
      en Yes please. | Go on then. | That works, I'll take it.
    stall: |
      en Let me think about it. | What's your phone number? | I'll check with my partner. | Do you take cards? | What else is there? | Can I cancel later? | Not sure yet.
    offer: |
      * {a} {pitch} {extra?}
    pitch: |
      en We have the [basic/interim/full/premium] option at {money}. | The [basic/interim/full/premium] one is [popular/cheap/moderately priced/on the expensive side]. | There's [basic/interim/full/premium] available at {spoken}. | Prices start at {money}, and the first slot is {spoken}.
    extra: |
      en We also offer a courtesy car. | You can add a wash for {money}. | Some people add a courtesy car or a wash. | We close at {clock}.
    wish: |
      = package=basic
      en [The/Ideally the] basic option. | Make it basic.
      = package=interim
      en [The/Ideally the] interim option. | Make it interim.
      = package=full
      en [The/Ideally the] full option. | Make it full.
      = package=premium
      en [The/Ideally the] premium option. | Make it premium.
      = courtesy_car=yes
      en I'll need a courtesy car. | With a courtesy car please.
      = courtesy_car=no
      en No need for a courtesy car. | I can do without a courtesy car.
      = wash=yes
      en I'll need a wash. | With a wash please.
      = wash=no
      en No need for a wash. | I can do without a wash.
      = said_time=yes
      en For {spoken:time}. | At {spoken:time} if possible. | {spoken:time} would be best. | Can you do {spoken:time}?
      = said_price=budget
      en No more than {money:budget}. | I can spend up to {money:budget}.
      = said_price=range; price_range=cheap
      en Nothing pricey. | I'm on a shoestring.
      = said_price=range; price_range=moderate
      en Something mid-priced.
      = said_price=range; price_range=expensive
      en Top end, I want to splash out.
    turn: |
      = package=basic; on_package=yes
      en {a} I can do [interim/full/premium].\n{c} [No, I'd rather have/Hm, I was after] basic. | {a} Would basic suit?\n{c} {yes}
      = package=interim; on_package=yes
      en {a} I can do [basic/full/premium].\n{c} [No, I'd rather have/Hm, I was after] interim. | {a} Would interim suit?\n{c} {yes}
      = package=full; on_package=yes
      en {a} I can do [basic/interim/premium].\n{c} [No, I'd rather have/Hm, I was after] full. | {a} Would full suit?\n{c} {yes}
      = package=premium; on_package=yes
      en {a} I can do [basic/interim/full].\n{c} [No, I'd rather have/Hm, I was after] premium. | {a} Would premium suit?\n{c} {yes}
      = courtesy_car=yes
      en {a} Would you like a courtesy car?\n{c} {yes}
      = courtesy_car=no
      en {a} Shall I add a courtesy car for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = wash=yes
      en {a} Would you like a wash?\n{c} {yes}
      = wash=no
      en {a} Shall I add a wash for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = said_time=yes
      en {a} There's a slot at {spoken}.\n{c} No good, I need {spoken:time}. | {a} What time?\n{c} {spoken:time}. | {a} How about {spoken:time}?\n{c} {yes}
cinema_chat:
  about: "A chat with an agent. | What the customer asks for | The customer's own requirements"
  languages: en
  weight: 0.55
  fields:
    screening: {choices: "regular, 3D, subtitled, outdoor", keys: preferred_screening requested_screening, says: "The screening the customer wants | As asked for by the customer, null if not said", chance: 0.85}
    snacks: {type: boolean, keys: wants_snacks snacks_requested, says: "Whether the customer wants popcorn | Wants popcorn; null if they do not say", chance: 0.65}
    aisle_seat: {type: boolean, keys: wants_aisle_seat aisle_seat_requested, says: "Whether the customer wants an aisle seat | Wants an aisle seat; null if they do not say", chance: 0.65}
    time: {type: text, explain: true, keys: requested_time preferred_time, says: "Time the customer wants, 24-hour HH:MM | Time the customer wants in 24h format | Time the customer wants (HH:MM, 24-hour clock)", chance: 0.6}
    budget: {type: number, keys: max_price price_limit, says: "The most the customer will pay | Budget the customer states", chance: 0.4}
    price_range: {choices: "cheap/budget, moderate/mid_range, expensive/upmarket", keys: price_level price_preference, says: "Price range the customer asks for", chance: 0.5}
  pools:
    text: |
      * {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{turn}\n{offer}\n{c} {stall} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {stall}\n{turn} | {c} {opening} {wish?} {wish??}\n{turn}\n{turn}\n{offer} | {c} {opening} {wish?} {wish??}\n{offer}\n{c} {wish}
    c: |
      * {role:customer_role}
    role: |
      * Customer: | USER: | Client: | Caller:
    a: |
      * {desk:agent_role}
    desk: |
      * Agent: | SYSTEM: | Assistant: | Staff:
    opening: |
      en [Hi, /Hello, /]I'd like to see a film[./.] | [Hi, /Hello, /]what's showing?[./.] | [Hi, /Hello, /]need cinema tickets[./.]
    yes: |
      en Yes please. | Go on then. | That works, I'll take it.
    stall: |
      en Let me think about it. | What's your phone number? | I'll check with my partner. | Do you take cards? | What else is there? | Can I cancel later? | Not sure yet.
    offer: |
      * {a} {pitch} {extra?}
    pitch: |
      en We have the [regular/3D/subtitled/outdoor] option at {money}. | The [regular/3D/subtitled/outdoor] one is [popular/cheap/moderately priced/on the expensive side]. | There's [regular/3D/subtitled/outdoor] available at {spoken}. | Prices start at {money}, and the first slot is {spoken}.
    extra: |
      en We also offer popcorn. | You can add an aisle seat for {money}. | Some people add popcorn or an aisle seat. | We close at {clock}.
    wish: |
      = screening=regular
      en [The/Ideally the] regular option. | Make it regular.
      = screening=3D
      en [The/Ideally the] 3D option. | Make it 3D.
      = screening=subtitled
      en [The/Ideally the] subtitled option. | Make it subtitled.
      = screening=outdoor
      en [The/Ideally the] outdoor option. | Make it outdoor.
      = snacks=yes
      en I'll need popcorn. | With popcorn please.
      = snacks=no
      en No need for popcorn. | I can do without popcorn.
      = aisle_seat=yes
      en I'll need an aisle seat. | With an aisle seat please.
      = aisle_seat=no
      en No need for an aisle seat. | I can do without an aisle seat.
      = said_time=yes
      en For {spoken:time}. | At {spoken:time} if possible. | {spoken:time} would be best. | Can you do {spoken:time}?
      = said_price=budget
      en No more than {money:budget}. | I can spend up to {money:budget}.
      = said_price=range; price_range=cheap
      en Nothing pricey. | I'm on a shoestring.
      = said_price=range; price_range=moderate
      en Something mid-priced.
      = said_price=range; price_range=expensive
      en Top end, I want to splash out.
    turn: |
      = screening=regular; on_screening=yes
      en {a} I can do [3D/subtitled/outdoor].\n{c} [No, I'd rather have/Hm, I was after] regular. | {a} Would regular suit?\n{c} {yes}
      = screening=3D; on_screening=yes
      en {a} I can do [regular/subtitled/outdoor].\n{c} [No, I'd rather have/Hm, I was after] 3D. | {a} Would 3D suit?\n{c} {yes}
      = screening=subtitled; on_screening=yes
      en {a} I can do [regular/3D/outdoor].\n{c} [No, I'd rather have/Hm, I was after] subtitled. | {a} Would subtitled suit?\n{c} {yes}
      = screening=outdoor; on_screening=yes
      en {a} I can do [regular/3D/subtitled].\n{c} [No, I'd rather have/Hm, I was after] outdoor. | {a} Would outdoor suit?\n{c} {yes}
      = snacks=yes
      en {a} Would you like popcorn?\n{c} {yes}
      = snacks=no
      en {a} Shall I add popcorn for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = aisle_seat=yes
      en {a} Would you like an aisle seat?\n{c} {yes}
      = aisle_seat=no
      en {a} Shall I add an aisle seat for {money}?\n{c} [No thanks./Nah./I'll pass.]
      = said_time=yes
      en {a} There's a slot at {spoken}.\n{c} No good, I need {spoken:time}. | {a} What time?\n{c} {spoken:time}. | {a} How about {spoken:time}?\n{c} {yes}
