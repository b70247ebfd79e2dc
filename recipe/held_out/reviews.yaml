description: A guest's review of a hotel.
properties:
  sentiment: {enum: [positive, negative, mixed, null]}
  language: {enum: [English, French, German, Spanish, null], description: The language it is written in}
  would_return: {type: [boolean, "null"]}
  trip: {enum: [business, family, couple, null], description: Who travelled or why}
  problems: {type: array, items: {enum: [noise, dirt, staff, price]}}
required: [sentiment, language, would_return, trip, problems]
---
{text: "Wonderful stay! The kids loved the pool and we will be back next summer.", sentiment: positive, language: English, would_return: true, trip: family}
---
{text: "Filthy bathroom and a rude receptionist. Never again.", sentiment: negative, language: English, would_return: false, problems: [dirt, staff]}
---
{text: "Handy for my conference and the bed was great, but the traffic kept me awake.", sentiment: mixed, language: English, trip: business, problems: [noise]}
---
{text: "Très bel hôtel, ma femme et moi avons adoré. Nous reviendrons.", sentiment: positive, language: French, would_return: true, trip: couple}
---
{text: "Viel zu teuer für so ein kleines Zimmer. Ich bin enttäuscht.", sentiment: negative, language: German, problems: [price]}
---
{text: "Todo perfecto, gracias.", sentiment: positive, language: Spanish}
---
{text: "Awful. Our honeymoon was ruined by drilling from six in the morning. We will not come back.", sentiment: negative, language: English, would_return: false, trip: couple, problems: [noise]}
---
{text: "Excellent breakfast and friendly people.", sentiment: positive, language: English}
---
{text: "I stay here whenever I visit our clients, and I already booked my next trip. Superb.", sentiment: positive, language: English, would_return: true, trip: business}
---
{text: "Room 12, 3 to 5 May.", language: English}
