description: A request to book travel.
properties:
  transport: {enum: [flight, train, bus, ferry, null]}
  origin: {type: [string, "null"], description: Where the trip starts}
  destination: {type: [string, "null"], description: Where it goes}
  departure: {type: [string, "null"], description: "When, as written"}
  travellers: {type: [integer, "null"], description: Number of people}
  airline: {type: [string, "null"]}
  seat_class: {type: [string, "null"], description: "e.g. economy, first class"}
  budget: {type: [number, "null"], description: The most to spend}
  return_trip: {type: [boolean, "null"], description: Whether a return is wanted}
required: [transport, origin, destination, departure, travellers, airline, seat_class, budget, return_trip]
---
{text: I need to fly from Lisbon to Oslo next Friday, transport: flight, origin: Lisbon, destination: Oslo, departure: next Friday}
---
{text: two train tickets to Milan please, transport: train, destination: Milan, travellers: 2}
---
{text: "Find a one-way flight to San Diego with Delta, business class", transport: flight, destination: San Diego, airline: Delta, seat_class: business class, return_trip: false}
---
{text: what is the cheapest way to get to cardiff tomorrow morning, destination: cardiff, departure: tomorrow morning}
---
{text: Round trip from Cape Town to Nairobi for 3 adults under $900, origin: Cape Town, destination: Nairobi, travellers: 3, budget: 900, return_trip: true}
---
{text: Is there a bus leaving Austin at 6 pm?, transport: bus, origin: Austin, departure: 6 pm}
---
{text: Can you help me plan a holiday?}
---
{text: "Book a boat to Naxos on June 12 for half a dozen of us", transport: ferry, destination: Naxos, departure: June 12, travellers: 6}
---
{text: Ich möchte morgen mit dem Zug von Köln nach Basel, transport: train, origin: Köln, destination: Basel, departure: morgen}
---
{text: "Quiero un vuelo a Lima para cuatro personas con Iberia", transport: flight, destination: Lima, travellers: 4, airline: Iberia}
---
{text: أريد السفر من القاهرة إلى دبي يوم الخميس, origin: القاهرة, destination: دبي, departure: يوم الخميس}
---
{text: احجز لي رحلة طيران إلى جدة غدا, transport: flight, destination: جدة, departure: غدا}
