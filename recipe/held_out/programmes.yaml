description: The programme of an event.
properties:
  event: {type: string}
  contact_email: {type: [string, "null"]}
  contact_phone: {type: [string, "null"]}
  talks:
    type: array
    items:
      properties:
        title: {type: string}
        speaker: {type: [string, "null"]}
        organisation: {type: [string, "null"]}
      required: [title, speaker, organisation]
  sponsors: {type: array, items: {type: string}}
  topics: {type: array, items: {type: string}}
required: [event, contact_email, contact_phone, talks, sponsors, topics]
---
text: "Riverbank Ecology Day\n\nTALKS\n\nOtters return to the Wend\nHana Brill, Wend Rivers Trust\nTen years of surveys, and what they show.\n\nCounting mayflies\nLeo Madsen, Angling Union\n\nWeirs and fish passes\nUma Reddy, County Water Board\nWhy the old weirs matter to eels and salmon.\n\nSPONSORS\nGreenfold Bank\nMill Brewery\nTack & Tackle\n\nGETTING THERE\nBus 14 stops at the gate. Questions: 01632 960455"
event: Riverbank Ecology Day
contact_phone: "01632 960455"
talks: [{title: Otters return to the Wend, speaker: Hana Brill, organisation: Wend Rivers Trust}, {title: Counting mayflies, speaker: Leo Madsen, organisation: Angling Union}, {title: Weirs and fish passes, speaker: Uma Reddy, organisation: County Water Board}]
sponsors: [Greenfold Bank, Mill Brewery, Tack & Tackle]
---
text: "Small Data Meetup\nhello@example.org\n\nTopics: spreadsheets, open data, maps\n\nTalks:\n- Maps on a budget - Ira Novak (Plotline)\n- The joy of CSV - Sam Achterberg (Town Library)\n- Lightning round\n- Cleaning addresses - Bo Lindqvist\n\nSponsors: Bytecafe, Northern Print\nVenue: The Old Forge"
event: Small Data Meetup
contact_email: hello@example.org
talks: [{title: Maps on a budget, speaker: Ira Novak, organisation: Plotline}, {title: The joy of CSV, speaker: Sam Achterberg, organisation: Town Library}, {title: Lightning round}, {title: Cleaning addresses, speaker: Bo Lindqvist}]
sponsors: [Bytecafe, Northern Print]
topics: [spreadsheets, open data, maps]
---
text: "# Dental Update 2025\nBooking reference 48820017\n\n## Topics\n1. Implants\n2. Gum disease\n3. Nervous patients\n\n## Programme\n09:30  Bone grafts today | Dr Eva Sorn | Lakeside Clinic\n11:00  Talking to children | Dr Raj Patel | Smile House\n12:30  Lunch\n14:00  New adhesives | Prof Ian Cole | Dental School of Exmoor\n\n## Fees\nMembers pay half."
event: Dental Update 2025
talks: [{title: Bone grafts today, speaker: Dr Eva Sorn, organisation: Lakeside Clinic}, {title: Talking to children, speaker: Dr Raj Patel, organisation: Smile House}, {title: New adhesives, speaker: Prof Ian Cole, organisation: Dental School of Exmoor}]
topics: [Implants, Gum disease, Nervous patients]
---
text: "Winter Craft Fair\n\nThere are no talks this year. Come for the stalls and the mulled wine.\n\nOur sponsors\nHolly Farm (gold)\nStitch Box (silver)\nVillage Stores\n\nContact\nfair@example.com\n555-201-7734"
event: Winter Craft Fair
contact_email: fair@example.com
contact_phone: 555-201-7734
sponsors: [Holly Farm, Stitch Box, Village Stores]
