description: A search for somewhere to live.
properties:
  property_type: {type: [string, "null"], description: "Kind of home, e.g. flat, house, studio"}
  neighbourhood: {type: [string, "null"], description: District or street}
  town: {type: [string, "null"], description: Town or city}
  near: {type: [string, "null"], description: A place that it should be close to}
  bedrooms: {type: [integer, "null"], description: Number of bedrooms}
  max_rent: {type: [number, "null"]}
  move_in: {type: [string, "null"], description: "From when, as written"}
  tenants: {type: [string, "null"], description: Who will live there}
  agency: {type: [string, "null"], description: Name of the estate agent}
  feature: {enum: [balcony, garden, garage, lift, fireplace, sea view, null], description: Feature asked for}
  furnishing: {enum: [furnished, part furnished, unfurnished, null]}
  sort_by: {enum: [cheapest, newest, largest, null], description: Order asked for}
required: [property_type, neighbourhood, town, near, bedrooms, max_rent, move_in, tenants, agency, feature, furnishing, sort_by]
---
{text: "Show me a two bedroom flat in Leith, Edinburgh", bedrooms: 2, property_type: flat, neighbourhood: Leith, town: Edinburgh}
---
{text: find a house with a garden for my wife and me, property_type: house, feature: garden, tenants: my wife and me}
---
{text: I need a studio close to St Mary's Hospital from the first of May, property_type: studio, near: St Mary's Hospital, move_in: the first of May}
---
{text: "What does Harker and Dunn have in Whitby?", agency: Harker and Dunn, town: Whitby}
---
{text: looking for the cheapest room in Tucson next month, sort_by: cheapest, property_type: room, town: Tucson, move_in: next month}
---
{text: Any furnished loft under 1400 in Kreuzberg, furnishing: furnished, property_type: loft, max_rent: 1400, neighbourhood: Kreuzberg}
---
{text: "We want a bungalow in Napier for me, Hana and the twins.", property_type: bungalow, town: Napier, tenants: "me, Hana and the twins"}
---
{text: get me a flat in Valletta, property_type: flat, town: Valletta}
---
{text: "Is there a cottage near Lake Bled with 3 bedrooms in two weeks?", property_type: cottage, near: Lake Bled, bedrooms: 3, move_in: in two weeks}
---
{text: My grandfather needs an apartment with a lift in Porto, tenants: My grandfather, property_type: apartment, feature: lift, town: Porto}
---
{text: list the newest places on Canal Street, sort_by: newest, neighbourhood: Canal Street}
---
{text: "Find me a house by Central Station for at most $2,100", property_type: house, near: Central Station, max_rent: 2100}
---
{text: "I would like to rent a town house in Fort Collins starting oct. 3, 2031", property_type: town house, town: Fort Collins, move_in: "oct. 3, 2031"}
---
{text: Can you find somewhere for four students in Ghent right away, tenants: four students, town: Ghent, move_in: right away}
---
{text: Search Blue Door Lettings for a one bed maisonette, agency: Blue Door Lettings, bedrooms: 1, property_type: maisonette}
---
{text: I am moving to Accra after Easter and need a house., town: Accra, move_in: after Easter, property_type: house}
---
{text: Busco un piso de dos habitaciones en Sevilla cerca de la universidad, property_type: piso, bedrooms: 2, town: Sevilla, near: la universidad}
---
{text: Ищу квартиру в Казани с сентября, property_type: квартиру, town: Казани, move_in: с сентября}
---
{text: أبحث عن شقة في الإسكندرية قرب الجامعة, property_type: شقة, town: الإسكندرية, near: الجامعة}
---
{text: Help me find a new home}
---
{text: an unfurnished duplex in Little Italy for tom and I please, furnishing: unfurnished, property_type: duplex, neighbourhood: Little Italy, tenants: tom and I}
---
{text: Show houseboat rentals in Seattle for the summer, property_type: houseboat, town: Seattle, move_in: the summer}
