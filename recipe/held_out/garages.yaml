description: A message to a garage.
properties:
  make: {type: [string, "null"], description: Maker of the vehicle}
  model: {type: [string, "null"], description: Name of the model}
  year: {type: [integer, "null"], description: Year it was built}
  vehicle_type: {type: [string, "null"], description: "e.g. car, van, motorbike"}
  job: {type: [string, "null"], description: "The work that is wanted, e.g. oil change"}
  when: {type: [string, "null"], description: "Day or time, as written"}
  branch: {type: [string, "null"], description: Town of the workshop}
  mechanic: {type: [string, "null"], description: Person asked for}
  owner: {type: [string, "null"], description: "Whose vehicle it is, e.g. my son"}
  fuel: {enum: [petrol, diesel, electric, hybrid, null]}
  extra: {enum: [courtesy car, collection, wash, waiting room, null], description: Extra service asked for}
  payment: {enum: [cash, card, warranty, insurance, null], description: How it will be paid}
required: [make, model, year, vehicle_type, job, when, branch, mechanic, owner, fuel, extra, payment]
---
{text: Book my Toyota Yaris in for a brake check on Tuesday, make: Toyota, model: Yaris, job: brake check, when: on Tuesday}
---
{text: my van needs new tyres tomorrow at 8, vehicle_type: van, job: new tyres, when: tomorrow at 8}
---
{text: "Can Declan look at the clutch on my mother's Fiesta?", mechanic: Declan, job: clutch, owner: my mother, model: Fiesta}
---
{text: I want an oil change in Swindon in three days, job: oil change, branch: Swindon, when: in three days}
---
{text: "2017 Skoda Octavia diesel, timing belt, any day", year: 2017, make: Skoda, model: Octavia, fuel: diesel, job: timing belt}
---
{text: Schedule a wheel alignment for the car and I'll need a courtesy car, job: wheel alignment, vehicle_type: car, extra: courtesy car}
---
{text: Is the Reno shop free this afternoon, branch: Reno, when: this afternoon}
---
{text: please fit a tow bar to our Subaru next week, job: tow bar, make: Subaru, when: next week}
---
{text: "The motorbike is due a full service, it is under warranty", vehicle_type: motorbike, job: full service, payment: warranty}
---
{text: "book my neighbour's pickup truck with Ana Ruiz at 10:15 am", owner: my neighbour, vehicle_type: pickup truck, mechanic: Ana Ruiz, when: "10:15 am"}
---
{text: I need a windscreen repair for a Kia Niro in East Kilbride, job: windscreen repair, make: Kia, model: Niro, branch: East Kilbride}
---
{text: Get my car seen to now, vehicle_type: car, when: now}
---
{text: do you work on Lada camper conversions, make: Lada, vehicle_type: camper}
---
{text: An oil change for a 2009 Civic on march 14th please, job: oil change, year: 2009, model: Civic, when: march 14th}
---
{text: "Do you have a slot in Durban for a battery test? Paying cash.", branch: Durban, job: battery test, payment: cash}
---
{text: "What are your opening hours?"}
---
{text: Mein Opel Corsa braucht am Montag einen Ölwechsel, make: Opel, model: Corsa, when: am Montag, job: Ölwechsel}
---
{text: أريد تغيير الزيت لسيارتي هيونداي غدا صباحا, job: تغيير الزيت, make: هيونداي, when: غدا صباحا}
---
{text: Je voudrais une vidange pour ma Clio à Nantes, job: vidange, model: Clio, branch: Nantes}
---
{text: Put the Transit down for an inspection a month from now in Hull, model: Transit, job: inspection, when: a month from now, branch: Hull}
