description: An advertisement for a home to rent.
properties:
  town: {type: [string, "null"]}
  bedrooms: {type: [integer, "null"]}
  rent: {type: [number, "null"]}
  kind: {enum: [flat, house, room, null]}
  heating: {enum: [gas, electric, null]}
  floor: {enum: [ground, upper, basement, null]}
  parking: {enum: [garage, street, null]}
  furnished: {type: [boolean, "null"]}
  pets_allowed: {type: [boolean, "null"]}
  extras: {type: array, items: {enum: [balcony, lift, pool]}}
required: [town, bedrooms, rent, kind, heating, floor, parking, furnished, pets_allowed, extras]
---
{text: Bright flat in Leiden with 2 bedrooms for 1400 a month, town: Leiden, bedrooms: 2, rent: 1400, kind: flat}
---
{text: "House to let, gas heating and a garage. No pets.", kind: house, heating: gas, parking: garage, pets_allowed: false}
---
{text: Something quiet near Exeter is coming up soon, town: Exeter}
---
{text: "Furnished room on the ground floor, £520", rent: 520, kind: room, floor: ground, furnished: true}
---
{text: "Three-bedroom apartment with a balcony and a lift. Cats and dogs are welcome.", bedrooms: 3, kind: flat, pets_allowed: true, extras: [balcony, lift]}
---
{text: "Town: Tartu\nRent: 650\nHeating: electric\nFurnished: no", town: Tartu, rent: 650, heating: electric, furnished: false}
---
{text: Call us to arrange a viewing}
---
{text: "Wohnung in Graz, 890 Euro im Monat", town: Graz, rent: 890, kind: flat}
---
{text: "Cottage in Dingle with four bedrooms, unfurnished. You can park in the street.", town: Dingle, bedrooms: 4, kind: house, parking: street, furnished: false}
---
{text: "Available from May in Porto for 975, bills not included", town: Porto, rent: 975}
