meeting_email:
  about: An e-mail that arranges a meeting. | Meeting details from the latest message
  languages: en ar de fr
  weight: 2
  common: summary
  fields:
    sender: {keys: sender_name from author organiser absender, says: "Who wrote the latest message | Name of the sender", chance: 0.5}
    sender_email: {keys: from_address email reply_to, says: "The sender's e-mail address"}
    meeting_date: {type: date, keys: date_of_meeting scheduled_for meeting_day termin, says: "The date the meeting is to take place | Date now proposed for the meeting", chance: 0.8}
    start_time: {type: text, explain: true, keys: time meeting_time starts_at, says: "Start in 24-hour HH:MM | Time of the meeting, HH:MM, 24h", chance: 0.6}
    duration_minutes: {type: integer, keys: minutes length_minutes duration_min, says: "How long it lasts, in minutes"}
    format: {choices: "in_person/onsite/face_to_face, video/online/video_call, phone/call/telephone", keys: meeting_type channel mode, says: "How they will meet, if said", chance: 0.45}
    phone: {keys: sender_phone contact_number tel, says: "The sender's phone number", chance: 0.2}
  pools:
    text: |
      = summary~{sender:The sender} [proposes/is arranging] a meeting about {subject}.
      * {head}\n\n{hello}\n{proposal} {length? channel?}\n\n{close}\n\n{quoted?}
    head: |
      en From: {person:sender}[/ <{mail:sender_email}>]\nTo: {mail}\nDate: {today}\nSubject: [/Re: /RE: ]{subject} | Sent: {today}\nFrom: {mail:sender_email}\nSubject: {subject}
      ar من: {person:sender} <{mail:sender_email}>\nالتاريخ: {today}\nالموضوع: {subject}
      de Von: {person:sender}\nAn: {mail}\nGesendet: {today}\nBetreff: AW: {subject}
      fr De : {mail:sender_email}\nDate : {today}\nObjet : {subject}
    subject: |
      = subject=the budget
      en Budget review | Q3 budget
      ar مراجعة الميزانية
      de Budgetplanung
      fr Point budget
      = subject=the contract
      en Contract renewal | contract draft
      ar تجديد العقد
      de Vertragsentwurf
      = subject=the new website
      en New website | website relaunch
      fr Nouveau site web
      = subject=hiring
      en Hiring plan | open roles
      ar خطة التوظيف
      = subject=the audit
      en Audit findings | audit prep
    proposal: |
      en Could we [meet/talk/catch up] {day} at {clock:start_time}? | Something's come up, so let's make it {day}, {clock:start_time}. | Are you around {day}? Any time suits. | Let's say {day} at {clock}. Sorry, I have the dentist then: {clock:start_time}. | I'm out until {clock}, but only today. I've put us down for {day} at {clock:start_time}. | {clock:start_time} {day} works for everyone, so that's settled.
      ar أقترح أن نجتمع {day} الساعة {clock:start_time}. | خلينا نخليها {day} الساعة {clock:start_time}. | هل يناسبك {day}؟
      de Passt es Ihnen {day} um {clock:start_time}? | Wir verschieben das Treffen: {day}, {clock:start_time}.
      fr Seriez-vous libre {day} à {clock:start_time} ?
    day: |
      = meeting_date=1
      en tomorrow
      ar غداً | بكرة
      de morgen
      fr demain
      = meeting_date=2
      en the day after tomorrow
      ar بعد غد
      de übermorgen
      = meeting_date=7
      en a week from today
      = meeting_date=w4
      en this Friday
      de diesen Freitag
      fr ce vendredi
      = meeting_date=w7
      en next Monday
      ar الاثنين القادم
      fr lundi prochain
      = meeting_date=w11
      en Friday next week
      =
      en on {future:meeting_date} | on {future:meeting_date} | on {future:meeting_date} (not {future} as planned)
      ar يوم {future:meeting_date}
      de am {future:meeting_date}
      fr le {future:meeting_date}
    length: |
      = duration_minutes=30
      en Half an hour should do.
      ar نصف ساعة تكفي.
      de Eine halbe Stunde reicht.
      = duration_minutes=90
      en Allow an hour and a half.
      ar المدة ساعة ونصف.
      fr Prévoir une heure et demie.
      = duration_minutes=120
      en I've blocked two hours. | One hour won't be enough, so two.
      = duration_minutes=45
      en Three quarters of an hour, tops.
      = duration_minutes=15
      en It'll only take a quarter of an hour.
    channel: |
      = format=video
      en I'll send a [Zoom/Teams] link. | No need to come in person, cameras on will do.
      ar سأرسل رابط زووم.
      de Teams-Link folgt.
      = format=in_person
      en Come up to my office. | Enough video calls, I'll drive over to you.
      ar نتقابل في المكتب.
      fr Rendez-vous dans nos locaux.
      = format=phone
      en I'll just ring your mobile.
      ar سأتصل بك هاتفياً.
    close: |
      en [Best/Kind regards/Cheers],\n{person:sender}[/\n{firm}][/\nT: {tel:phone}/\nTel {tel:phone}, Fax {tel}]
      ar مع التحية،\n{person:sender}[/\nجوال: {tel:phone}]
      de Viele Grüße\n{person:sender}[/\nTel. {tel:phone}]
      fr Bien à vous,\n{person:sender}
    quoted: |
      en On {past}, {person} <{mail}> wrote:\n> How about {future} at {clock}?\n> {first}, {tel} | -----Original Message-----\nFrom: {person}\nSent: {past}\nPencilling in {future}, {clock}.
      ar كتب {person} في {past}:\n> ما رأيك في {future} الساعة {clock}؟
      de Am {past} schrieb {person}:\n> Vorschlag: {future}, {clock}
      fr Le {past}, {person} a écrit :\n> Je propose le {future} à {clock}.
order_email:
  about: An e-mail to a supplier. | The order as it now stands
  languages: en ar de
  weight: 1.4
  common: currency
  fields:
    intent: {choices: "new_order/order/Order, change/amendment/Change, cancellation/cancel/Cancel, quote_request/rfq/Quote", keys: request_type purpose email_type, says: "What the latest message asks for", chance: 0.6}
    buyer: {keys: sender contact_name ordered_by, says: "The person who wrote the latest message", chance: 0.45}
    company: {keys: buyer_company organisation firma, says: "The sender's company"}
    goods: {keys: product item article, says: "What the latest message is about, as written", chance: 0.5}
    quantity: {type: integer, keys: qty units menge, says: "Units now wanted or asked about, null if none", chance: 0.7}
    unit_price: {type: number, keys: price_each price, says: "The current price for one"}
    needed_by: {type: date, keys: deadline delivery_date due, says: "When the goods are needed"}
  pools:
    text: |
      * {hello}\n\n{request}\n\n{close} | From: {mail}\nTo: {mail}\n\n{request}\n{close}
    wares: |
      en safety helmets | oak stools | toner cartridges | hi-vis vests | ceramic mugs | door hinges | LED panels | lanyards | aprons | folding tables
      ar الكراسي المكتبية | الخوذ | كراتين الورق | المصابيح
      de Schutzhelme | Aktenordner | Klapptische
    number: |
      = quantity=12
      en a dozen
      ar دزينة
      de ein Dutzend
      = quantity=6
      en half a dozen
      = quantity=24
      en two dozen
      = quantity=150
      en a hundred and fifty
      ar مئة وخمسين
      = quantity=2000
      en two thousand | 2k
      de zweitausend
      =
      * {many:quantity} | {many:quantity} | {many:quantity} | {many:quantity}
      en {few:quantity} | {few:quantity}
    terms: |
      en We need them by {future:needed_by}. | That's at {money:unit_price} each. | {money:unit_price} apiece as agreed, not the list price of {money}. Latest delivery {future:needed_by}.
      ar بسعر {money:unit_price} للقطعة. | التسليم قبل {future:needed_by}.
      de Stückpreis {money:unit_price}, Lieferung bis {future:needed_by}.
    request: |
      = intent=new_order
      en Please send us {number} {wares:goods}. {terms?} | Thanks for the quote. Go ahead with {number} {wares:goods}. {terms?} | Last year we took {many}; this time put us down for {number} {wares:goods}. {terms?}
      ar نرجو توريد {number} من {wares:goods}. {terms?}
      de Hiermit bestellen wir {number} {wares:goods}. {terms?}
      = intent=change
      en Don't cancel, but make it {number} {wares:goods} instead of {many}. {terms?} | I got the figure wrong on PO {code}: should be {number} {wares:goods}. {terms?}
      ar تعديل على طلبنا: نحتاج {number} من {wares:goods} بدلاً من {many}. {terms?}
      de Korrektur: nicht {many}, sondern {number} {wares:goods}.
      = intent=cancellation
      en The project's off, so we no longer need the {wares:goods}. | Please scrap PO {code} for the {wares:goods}.
      ar نعتذر، لم نعد بحاجة إلى {wares:goods}.
      de Die {wares:goods} brauchen wir doch nicht mehr.
      = intent=quote_request
      en This isn't an order yet: what would {number} {wares:goods} cost? | Can you price up {number} {wares:goods}?
      ar كم سعر {number} من {wares:goods}؟
      de Was würden {number} {wares:goods} kosten?
    close: |
      en [Regards/Many thanks],\n{person:buyer}[/\nPurchasing, {firm:company}/\n{firm:company}]\n\n{older?} | {first:buyer}\n\n{older??}
      ar وشكراً،\n{person:buyer}[/\n{firm:company}]
      de Mit freundlichen Grüßen\n{person:buyer}[/\n{firm:company}]
    older: |
      en > From: {person}, {firm}\n> Sent: {past}\n> We also have {many} pallets of copier paper going cheap. | ---------- Forwarded message ----------\nFrom: {person} <{mail}>\nDate: {past}\nIgnore last year's price list ({money} a unit), it has expired.
invitation_reply:
  about: A reply to an invitation. | RSVP
  languages: en ar fr es
  common: customer_name
  fields:
    attending: {choices: "yes/accepted/going, no/declined/not_going, maybe/tentative/undecided", keys: rsvp response reply status, says: "Their answer to the invitation", chance: 0.9}
    total_guests: {type: integer, keys: party_size headcount people_coming, says: "How many are coming, including the writer, if they say", chance: 0.6}
    diet: {choices: "vegetarian/veggie, vegan/plant_based, gluten_free/no_gluten, none_needed/no_restrictions", keys: dietary_needs meal_preference, says: "Dietary needs, null if not mentioned", chance: 0.5}
    needs_parking: {type: boolean, keys: parking wants_parking, says: "Whether they need a parking space, null if not said", chance: 0.4}
  pools:
    text: |
      * {hello??} {reply} {sign?}
    reply: |
      = attending=yes
      en [Wouldn't miss it!/Count me in./I said no earlier but my trip's off, so I'll be there./How could I say no?] {party? eats? car?}
      ar [أكيد جاي إن شاء الله./يشرفني الحضور.] {party? eats? car??}
      fr Avec plaisir ! {party? eats?}
      es Allí estaré. {party? eats?}
      = attending=no
      en Would have loved to say yes, but I'm abroad. | I accepted last week and now have to pull out, sorry. | Gutted to miss it. Have one for me. | Not a maybe any more I'm afraid, can't come.
      ar كان ودي والله بس عندي سفر. | أعتذر عن عدم الحضور.
      fr Ce sera sans moi, désolé.
      es Me encantaría, pero no puedo.
      = attending=maybe
      en Depends on the babysitter, I'll tell you Thursday. | Not a no! Just don't know my shifts yet. | Fifty-fifty at the moment.
      ar لسه مش متأكد، هرد عليك.
      fr Je ne sais pas encore.
      es Depende del trabajo, ya te diré.
    party: |
      = total_guests=1
      en Just me this time. | {first} can't come so I'm on my own.
      ar سأحضر وحدي.
      = total_guests=2
      en Bringing {first}. | Me plus one.
      ar أنا وزوجتي.
      fr Je viens avec mon mari.
      = total_guests=3
      en {first} and {first} are coming with me.
      es Voy con mis dos hijas.
      = total_guests=5
      en Me, my partner and our three kids.
      ar معي أربعة من أهلي.
    eats: |
      = diet=vegetarian
      en No meat or fish for me, cheese is fine. | No longer vegan, just vegetarian.
      fr Je suis végétarienne.
      = diet=vegan
      en I don't eat anything from an animal.
      es No como nada de origen animal.
      = diet=gluten_free
      en I'm coeliac, by the way.
      ar عندي حساسية من القمح والجلوتين.
      = diet=none_needed
      en I eat anything.
    car: |
      = needs_parking=yes
      en I'm driving, can you save me a space?
      ar أحتاج موقفاً للسيارة.
      = needs_parking=no
      en Coming by train so no parking needed. | I'll walk over.
leave_email:
  about: An employee's message to HR about time off. | Absence notice
  languages: en ar de
  common: customer_name
  fields:
    leave_type: {choices: "annual/vacation/Holiday, sick/illness/Sick leave, parental/new_child/Parental leave, bereavement/compassionate/Bereavement, study/exam/Study leave", keys: absence_type reason category, says: "Kind of leave", chance: 0.85}
    days: {type: number, keys: number_of_days days_off working_days, says: "Working days requested | Days off, as a number", chance: 0.7}
    start_date: {type: date, keys: first_day from_date starts, says: "First day of the absence", chance: 0.6}
    cover: {keys: substitute stand_in covered_by, says: "Who covers for them"}
    manager_approved: {type: boolean, keys: approved has_approval, says: "Whether the manager has agreed, null if not said", chance: 0.4}
  pools:
    text: |
      * {hello?} {why} {span} {cover? approval?} {sign?}
    why: |
      = leave_type=annual
      en We've booked a cottage by the sea. | Not sick, just in need of a break. | Finally using up my allowance.
      ar أرغب في السفر مع العائلة للاستجمام.
      de Wir fahren ans Meer.
      = leave_type=sick
      en Having my knee operated on. | This is no holiday, the doctor is signing me off.
      ar عندي عملية جراحية.
      de Ich werde operiert.
      = leave_type=parental
      en Our baby is nearly here! | The twins are due.
      ar ننتظر مولوداً.
      = leave_type=bereavement
      en My grandfather has passed away. | I have my aunt's funeral to arrange.
      ar توفي عمي رحمه الله.
      = leave_type=study
      en My accountancy finals are coming up.
      ar عندي امتحانات الماجستير.
    span: |
      en I'll need {length}[/ from {future:start_date}/ starting {future:start_date}]. | Requesting {length}, first day {future:start_date} (the form wrongly says {future}).
      ar أحتاج {length}[/ ابتداءً من {future:start_date}].
      de Ich brauche {length}[/ ab dem {future:start_date}].
    length: |
      = days=0.5
      en half a day
      ar نصف يوم
      = days=2.5
      en two and a half days
      de zweieinhalb Tage
      = days=1.5
      en a day and a half
      =
      en {few:days} days | {few:days} working days | {few:days} of my {many} days
      ar {few:days} أيام
      de {few:days} Tage
    cover: |
      en {first:cover} will take my calls. | {first} can't cover, so {first:cover} will.
      ar البديل عني {person:cover}.
      de {person:cover} vertritt mich.
    approval: |
      = manager_approved=yes
      en My boss is fine with it. | Line manager has no objection.
      ar المدير وافق.
      = manager_approved=no
      en It has not been approved by my manager yet. | Still waiting on my boss's ok.
      ar لم يوافق مديري بعد.
