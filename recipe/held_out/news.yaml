description: A short item of business news.
properties:
  company: {type: string, description: The company that it is about}
  people: {type: array, items: {type: string}, description: People who are named}
  city: {type: [string, "null"]}
  amount: {type: [number, "null"], description: The sum of money}
  employees: {type: [integer, "null"], description: Number of staff}
  announced_on: {type: [string, "null"], format: date}
  investors: {type: array, items: {type: string}}
required: [company, people, city, amount, employees, announced_on, investors]
---
{text: "Lumen Forge, a start-up based in Tallinn, has raised €4.5 million from Northgate Capital and Birch Ventures. Its founder Kaia Oss said on 3 April 2025 that the 28 staff will double.", company: Lumen Forge, people: [Kaia Oss], city: Tallinn, amount: 4500000, employees: 28, announced_on: "2025-04-03", investors: [Northgate Capital, Birch Ventures]}
---
{text: "The regulator has fined Pellam Foods half a million dollars over its labels.", company: Pellam Foods, amount: 500000}
---
{text: "After 12 years, Marta Quill is leaving the board of Eastmere Manu-\nfacturing Ltd. She will be replaced by Ivo Sandor, who joins from a bank in Zurich.", company: Eastmere Manufacturing Ltd, people: [Marta Quill, Ivo Sandor]}
---
{text: "Founded in 1998, Corvid Books opened its third shop in Glasgow on May 20th, 2024. It now employs two dozen people.", company: Corvid Books, city: Glasgow, employees: 24, announced_on: "2024-05-20"}
---
{text: "Shares in Altona Rail fell 6% after it cut its forecast for 2026.", company: Altona Rail}
---
{text: "Sable Health will pay $85k to settle the claim, its lawyer Owen Drey told reporters in Denver.", company: Sable Health, people: [Owen Drey], city: Denver, amount: 85000}
---
{text: "Tidewell Energy has won a grant of a quarter of a million pounds. The firm has 140 workers.", company: Tidewell Energy, amount: 250000, employees: 140}
