description: Something to put in a calendar.
properties:
  event: {type: [string, "null"], description: "What it is, e.g. meeting, lunch"}
  people: {type: [string, "null"], description: Who else takes part}
  day: {type: [string, "null"], description: "Day or date, as written"}
  hour: {type: [string, "null"], description: "Time of day, as written"}
  venue: {type: [string, "null"], description: Name of the building or room}
  city: {type: [string, "null"]}
  country: {type: [string, "null"]}
  subject: {type: [string, "null"], description: What it is about}
  minutes: {type: [integer, "null"], description: Length in minutes}
  repeat: {enum: [daily, weekly, monthly, yearly, null], description: How often it repeats}
  app: {enum: [Zoom, Teams, Skype, Meet, null], description: Program for the call}
  priority: {enum: [urgent, important, optional, null], description: Priority asked for}
required: [event, people, day, hour, venue, city, country, subject, minutes, repeat, app, priority]
---
{text: Add a meeting with Priya and Joel on Thursday at 4 pm, event: meeting, people: Priya and Joel, day: Thursday, hour: "4 pm"}
---
{text: put lunch at The Copper Kettle in my diary for tomorrow, event: lunch, venue: The Copper Kettle, day: tomorrow}
---
{text: Set up a weekly call about the budget, repeat: weekly, event: call, subject: the budget}
---
{text: "I have a conference in Tallinn, Estonia on 9 June", event: conference, city: Tallinn, country: Estonia, day: "9 June"}
---
{text: schedule a 45 minute interview on Zoom with Mr Okafor, minutes: 45, event: interview, app: Zoom, people: Mr Okafor}
---
{text: Remind me of the dentist appointment at half past nine, event: dentist appointment, hour: half past nine}
---
{text: Dinner with my in-laws on New Year's Eve in Leeds, event: Dinner, people: my in-laws, day: New Year's Eve, city: Leeds}
---
{text: Block next Monday for a workshop on fire safety in Room 12, day: next Monday, event: workshop, subject: fire safety, venue: Room 12}
---
{text: book a meeting in Peru, event: meeting, country: Peru}
---
{text: "I'm seeing carla, ben and their kids at Riverside Park at noon", people: "carla, ben and their kids", venue: Riverside Park, hour: noon}
---
{text: Create an urgent review of the Falcon contract today, priority: urgent, event: review, subject: the Falcon contract, day: today}
---
{text: "Make time for a run at 6:30", event: run, hour: "6:30"}
---
{text: "add the wedding at Ashby Hall in Little Rock on aug. 21, 2033", event: wedding, venue: Ashby Hall, city: Little Rock, day: "aug. 21, 2033"}
---
{text: "What is in my calendar?"}
---
{text: We fly to Japan for a trade fair in six weeks, country: Japan, event: trade fair, day: in six weeks}
---
{text: Plan a meeting for thirty minutes with the design team, event: meeting, minutes: 30, people: the design team}
---
{text: أضف اجتماع مع خالد يوم الأحد في دبي, event: اجتماع, people: خالد, day: الأحد, city: دبي}
---
{text: ذكرني بموعد الغداء غدا الساعة الثانية, event: الغداء, day: غدا, hour: الثانية}
---
{text: Запиши ужин с Олегом на пятницу, event: ужин, people: Олегом, day: пятницу}
---
{text: Segna una riunione a Torino domani alle 15, event: riunione, city: Torino, day: domani, hour: "15"}
