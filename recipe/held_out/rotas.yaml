description: Someone's shifts.
properties:
  shifts: {type: array, items: {enum: [early, late, night]}, description: In order}
required: [shifts]
---
{text: "Shifts: late, late, early, night, night", shifts: [late, late, early, night, night]}
---
{text: "Mon: early\nTue: early\nWed: night\nThu: early", shifts: [early, early, night, early]}
---
{text: "night / late / night", shifts: [night, late, night]}
---
{text: "1. early\n2. late\n3. late\n4. late\nSigned by Mara", shifts: [early, late, late, late]}
---
{text: "I only work the late shift this week. The late one suits me.", shifts: [late]}
