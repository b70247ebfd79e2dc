description: A message to customer support.
properties:
  topic: {enum: [billing, delivery, bug, login, praise], description: What it is about}
  mood: {enum: [angry, neutral, happy, null]}
  wants_refund: {type: boolean}
  customer: {type: string, description: The sender's name}
  order_id: {type: string}
  phone: {type: string}
  products: {type: array, items: {type: string}, description: Products that are mentioned}
  country_code: {type: [string, "null"], pattern: "^[A-Z]{2}$"}
required: [topic, mood, wants_refund, products, country_code]
---
{text: "You charged my card twice for the Pro plan. This is outrageous! Give me my money back.\nDana Whitlock", topic: billing, mood: angry, wants_refund: true, customer: Dana Whitlock, products: [Pro plan]}
---
{text: "Hello,\nmy parcel (order A-55120) has not arrived in Germany yet. Could you check? Call me on +49 30 5550 112.\nThanks,\nJonas Pelt", topic: delivery, mood: neutral, wants_refund: false, customer: Jonas Pelt, order_id: A-55120, phone: +49 30 5550 112, country_code: DE}
---
{text: "I love the new kettle and the toaster. Great work, thank you!", topic: praise, mood: happy, wants_refund: false, products: [kettle, toaster]}
---
{text: "The app closes whenever I tap export.", topic: bug, mood: neutral, wants_refund: false}
---
{text: "From: Priya Nandor\nSubject: locked out\n\nI reset my password and still cannot get in. I am writing from Canada.", topic: login, mood: neutral, wants_refund: false, customer: Priya Nandor, country_code: CA}
---
{text: "Third time I am writing!! Order 90017 never came. Useless service. Cancel it and refund me now.", topic: delivery, mood: angry, wants_refund: true, order_id: "90017"}
---
{text: "Hi, this is Omar. Why is this month's invoice higher than the last?", topic: billing, mood: neutral, wants_refund: false, customer: Omar}
---
{text: "Your SoundBar 2 is wonderful, my whole family enjoys it. Best, Mei Tanaka", topic: praise, mood: happy, wants_refund: false, customer: Mei Tanaka, products: [SoundBar 2]}
