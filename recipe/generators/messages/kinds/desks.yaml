repair_request:
  about: A tenant's message to a landlord. | Maintenance request
  languages: en ar de
  common: priority is_urgent contacted_before summary title customer_name phone
  fields:
    trade: {choices: "plumbing/plumber/Plumbing, electrical/electrician/Electrics, heating/heating_engineer/Heating, pests/pest_control/Vermin, locks/locksmith/Doors and locks", keys: category repair_type contractor_needed work_type, says: "Kind of repair needed | Who should be sent", chance: 0.8}
    unit: {keys: flat apartment unit_number flat_number, says: "The writer's flat number | Unit concerned", chance: 0.4}
    may_enter: {type: boolean, keys: permission_to_enter entry_allowed access_granted, says: "Whether staff may enter when the tenant is out, null if not said | Permission to enter in their absence", chance: 0.4}
  pools:
    text: |
      = priority~medium; summary~The tenant reports that {gist}.
      * {hello?} {issue} {home? entry? hurry?? before??} {sign?} | {home} {issue} {entry? contact??}
    door: |
      * [1/2/3/4/7/12][A/B/C/04/11]
    home: |
      en [Flat/Apt/Unit] {door:unit} here. | I'm in {door:unit}, above {door}. | Moved from {door} to {door:unit} in spring.
      ar أنا ساكن في شقة {door:unit}.
      de Wohnung {door:unit}.
    entry: |
      = may_enter=yes
      en Let yourselves in if I'm out. | Use the spare key, no need to wait for me. | I don't mind you coming while I'm at work.
      ar ادخلوا عادي لو مش موجود.
      de Sie dürfen auch ohne mich rein.
      = may_enter=no
      en Please don't come in unless I'm home. | I said you could use the key, but I'd rather be there, so don't. | Nobody is to enter without me.
      ar ممنوع الدخول في غيابي.
    issue: |
      = trade=plumbing; gist=a drain is blocked; title=Blocked drain
      en The [sink/bath/shower] won't empty. | Heating's fine now, but the toilet backs up with every flush.
      ar حوض المطبخ مسدود.
      de Der Abfluss ist verstopft.
      = trade=plumbing; priority=high; gist=a burst pipe is flooding the flat; title=Burst pipe
      en A pipe has gone and water is pouring across the floor!! | Pipe burst, ankle deep in here, can't find the stopcock.
      ar الماسورة انفجرت والشقة بتغرق!
      = trade=electrical; gist=the power keeps tripping; title=Power keeps tripping
      en Fuse box trips whenever I use the oven. | The breaker flips {few} times a day.
      ar القاطع يفصل كل شوي.
      de Die Sicherung fliegt ständig raus.
      = trade=heating; gist=the heating is not working; title=Heating not working
      en Radiators are stone cold. | We're wearing coats indoors, boiler shows F28.
      ar التدفئة لا تعمل.
      de Die Heizung bleibt kalt.
      = trade=pests; gist=there are pests in the flat; title=Pests in the flat
      en Droppings in the cupboard and something's chewed the cereal box. | Thought the scratching was the plumbing. It's mice. | Cockroaches behind the fridge.
      ar فيه صراصير في المطبخ.
      = trade=locks; gist=the door lock is faulty; title=Faulty door lock
      en My key turns and turns but nothing catches. | Front door latch jams every other time.
      ar قفل الباب خربان.
it_desk:
  about: An employee's request to the IT desk. | Internal helpdesk ticket
  languages: en ar
  common: priority is_urgent summary title customer_name reference
  fields:
    area: {choices: "hardware/device/Hardware, software/application/Software, network/connectivity/Network, access/permissions/Access, security/infosec/Security", keys: category assignment_group ticket_category type, says: "Category of the ticket | Which area it falls under", chance: 0.8}
    is_resolved: {type: boolean, default: false, keys: resolved fixed can_be_closed, says: "Whether the problem is already solved | True if no more help is needed"}
    people_affected: {type: integer, keys: affected_users users_affected headcount, says: "How many people are affected, if said"}
    impact: {from: people_affected, choices: "minor/limited/S, moderate/medium/M, major/wide/L", below: [5, 30], explain: true, keys: scale scope, says: "minor if under 5 people are affected, moderate from 5 to 29, major from 30; null if no number is given", chance: 0.2}
  pools:
    text: |
      = priority~medium; summary~An employee reports that {gist}.
      * {hello?} {issue} {reach? hurry? case??} {sign?} | {issue} {reach? hurry??} | {issue} {case??} {solved} {sign??}
    solved: |
      = is_resolved=yes; priority=low; summary=An employee reported that {gist}, but it has been resolved.
      en EDIT: never mind, all sorted. | Update: a colleague dealt with it, you can close this. | ...and ignore me, it's no longer an issue.
      ar تحديث: انحلت المشكلة، اقفلوا التذكرة.
      = is_resolved=no
      en The ticket says resolved. It has not been resolved. | Thought it was fixed but no.
      ar مكتوب تم الحل بس المشكلة موجودة.
    reach: |
      en {few:people_affected} of us have the same thing. | Hits {many:people_affected} people on floor {few}. | Was {few} users, now {many:people_affected}.
      ar المشكلة عند {many:people_affected} موظفاً.
    issue: |
      = area=hardware; gist=a piece of equipment is broken; title=Broken equipment
      en Laptop battery has swollen and the lid won't shut. | Not a software thing, the dock's port is physically snapped. | Printer grinds and eats the paper.
      ar شاشة اللابتوب مكسورة. | الطابعة بتاكل الورق.
      = area=software; gist=a program keeps freezing; title=Program freezing
      en [Excel/Outlook/Teams/SAP] hangs whenever a file is opened. | Network's ok but the CRM freezes on save.
      ar برنامج المحاسبة يعلق كل ما أفتحه.
      = area=network; gist=the connection keeps dropping; title=Connection dropping
      en Wifi in the east wing comes and goes. | VPN drops every {few} minutes.
      ar الواي فاي يقطع في الدور الثالث.
      = area=access; gist=they lack access to a folder; title=No access to shared folder
      en Get "denied" on the finance share. | Changed teams and still can't open the project drive.
      ar ما عندي صلاحية على المجلد المشترك.
      = area=security; priority=high; gist=a password was entered on a fake site; title=Password entered on phishing site
      en Typed my password into a fake payroll page and now my mailbox is sending spam. | Fell for a phishing link, gave it my login, someone's in the account right now.
      ar دخلت كلمة السر في موقع مزيف وحسابي اتسرق.
clinic_message:
  about: A patient's message to a clinic. | Front desk inbox
  languages: en ar es fr
  common: customer_name phone summary
  fields:
    intent: {choices: "book/new_appointment/Book, reschedule/move/Reschedule, cancel/cancellation/Cancel, prescription/refill/Prescription, results/test_results/Results", keys: request purpose action reason_for_contact, says: "What the patient wants | Purpose of the message", chance: 0.8}
    time: {type: text, explain: true, keys: preferred_time requested_time new_time, says: "The time they ask for, as 24-hour HH:MM | Wanted appointment time in HH:MM (24h)", chance: 0.5}
    requested_date: {type: date, keys: preferred_date new_date wanted_date, says: "The date they ask for | Date they would like to come", chance: 0.5}
    doctor: {keys: physician doctor_name clinician, says: "The doctor's name, without the title"}
  pools:
    text: |
      * {hello?} {want} {care? contact??} {sign?}
    care: |
      en I usually see Dr {person:doctor}. | My GP is Dr. {person:doctor}, no longer Dr. {person}.
      ar أتابع مع د. {person:doctor}.
      es Mi médico es {person:doctor}.
    when: |
      en {future:requested_date} at {clock:time} | {clock:time} on {future:requested_date} | {future:requested_date} | {future:requested_date} at {clock}, actually make that {clock:time}
      ar {future:requested_date} الساعة {clock:time}
      es el {future:requested_date} a las {clock:time}
      fr le {future:requested_date} à {clock:time}
    want: |
      = intent=book; summary=The patient [wants to book/asks for] an appointment.
      en Could someone look at my [knee/rash/ear]? I'm free {when}. | Any slot for a check-up, say {when}? | Don't need a prescription, I'd like to be seen: {when}.
      ar أبغى أحجز موعد {when}.
      es Quisiera cita para {when}.
      fr Je voudrais un rendez-vous {when}.
      = intent=reschedule; summary=The patient wants to move their appointment.
      en Can't do {future} after all. Would {when} work? | Please don't cancel, just shift my {clock} to {when}.
      ar ممكن نأجل موعد {future} إلى {when}؟
      es ¿Pueden pasar mi cita para {when}?
      fr Peut-on décaler mon rendez-vous ? Je propose {when}.
      = intent=cancel; summary=The patient is cancelling their appointment.
      en Feeling better so give my {clock} slot to someone else. | Won't be coming on {future}, and no need to rebook.
      ar لن أحضر موعد {future} ولا أحتاج بديلاً.
      fr Je ne viendrai pas le {future}, inutile de reporter.
      = intent=prescription; summary=The patient needs more of their medicine.
      en Down to my last {few} tablets, can you send more to the pharmacy? | No appointment needed, my inhaler's just run out.
      ar الدوا خلص ومحتاج روشتة جديدة.
      es Se me acaban las pastillas, ¿me las renuevan?
      = intent=results; summary=The patient asks about their test results.
      en Had bloods taken on {past}, any news? | Has the lab sent my scan back yet?
      ar هل طلعت نتيجة التحليل؟
insurance_claim:
  about: A policyholder reports a loss. | First notice of a claim
  languages: en ar
  common: customer_name summary title currency city
  fields:
    cause: {choices: "theft/stolen/Theft, collision/crash/Collision, fire/burning/Fire, water/flood/Water damage, storm/wind/Storm", keys: claim_type peril loss_type incident_type, says: "Cause of the loss | Type of claim", chance: 0.8}
    injuries: {type: boolean, keys: anyone_hurt injured has_injuries, says: "Whether anyone was hurt, null if not said | Was anybody injured?", chance: 0.45}
    police_informed: {type: boolean, keys: police_report reported_to_police, says: "Whether the police were told, null if not said"}
    incident_date: {type: date, keys: date_of_loss happened_on loss_date, says: "When it happened", chance: 0.5}
    amount: {type: number, keys: claim_amount estimated_loss estimate, says: "The estimated loss | Sum claimed"}
    claim_size: {from: amount, choices: "small/low/minor, medium/mid/standard, large/high/major", below: [50, 300], explain: true, says: "By the sum claimed: small is under 50, medium under 300, large 300 or more | large from 300, medium from 50, small below that", chance: 0.2}
  pools:
    text: |
      = summary~The policyholder reports that {gist}.
      * {hello??} {loss} {day? hurt? police? cost?} {sign??}
    day: |
      en It happened on {past:incident_date}[/ in {town:city}]. | This was {past}, sorry, {past:incident_date}. | Date: {past:incident_date}, policy renews {future}.
      ar حصل ذلك يوم {past:incident_date}[/ في {town:city}].
    cost: |
      en Putting it right will be about {money:amount}. | First estimate {money}, revised to {money:amount}. | Claiming {money:amount}.
      ar الخسارة تقريباً {money:amount}.
    hurt: |
      = injuries=yes
      en My wife needed stitches. | Thought we were all fine, but my wrist turns out to be broken.
      ar ابني اتعور ورحنا المستشفى.
      = injuries=no
      en Nobody was injured. | Not a scratch on any of us.
      ar الحمد لله ما أحد تأذى.
    police: |
      = police_informed=yes
      en Officers came and took a statement. | Crime ref is {code}.
      ar عملت محضر في القسم.
      = police_informed=no
      en It has not been reported to the police. | Haven't been to the station yet.
      ar لم أبلغ الشرطة بعد.
    loss: |
      = cause=theft; gist=their property was stolen; title=Stolen property
      en Someone cut the lock and rode off on my bike. | A man grabbed my bag and ran. | Came back to an empty garage, tools all gone.
      ar اتسرق موبايلي في المترو.
      = cause=collision; gist=their car was in a collision; title=Car accident
      en A van went into the back of me at the lights. | Reversed into a post. It wasn't stormy or anything, my fault.
      ar صدمتني سيارة عند الإشارة.
      = cause=fire; gist=a fire damaged their home; title=Fire at home
      en Chip pan went up and took the cupboards with it. | A candle caught the curtains.
      ar شب حريق في المطبخ.
      = cause=water; gist=water damaged their home; title=Water damage at home
      en Upstairs left the bath running and our ceiling came down. | Washer hose split and soaked the floor.
      ar تسرب من الخزان أتلف السقف.
      = cause=storm; gist=high winds damaged their property; title=Wind damage
      en The gale took half the tiles off. | Fence blew clean across the road.
      ar الرياح قلعت مظلة البيت.
bank_message:
  about: A customer's message to a bank. | Banking support chat
  languages: en ar es pt
  common: sentiment priority wants_refund threatens_to_leave summary title customer_name amount currency requested_action
  fields:
    topic: {choices: "card/cards/Card, transfer/payments/Transfer, fraud/scam/Fraud, fees/charges/Fees, loan/credit/Loan", keys: category intent product_area subject, says: "What it is about | Topic of the message", chance: 0.8}
  pools:
    issue: |
      = topic=card; gist=their card does not work; title=Card not working
      en Declined at the till with plenty in the account. | No fraud or anything, the chip just isn't read anywhere.
      ar البطاقة مرفوضة في كل مكان.
      es Me rechazan la tarjeta en todas partes.
      = topic=transfer; gist=money they sent has not arrived; title=Transfer not received
      en Sent {money:amount} to my [sister/landlord] {few} days ago and it's nowhere. | My wire left on {past} and never landed.
      ar حولت {money:amount} وما وصلت للمستفيد.
      pt Meu Pix de {money:amount} não caiu.
      = topic=fraud; priority=high; gist=someone else is using their account; title=Unauthorised payments
      en Payments I never made are going out as I type. | A stranger is in my account and just spent {money:amount}.
      ar فيه حد بيسحب من حسابي دلوقتي!
      es Alguien está vaciando mi cuenta.
      = topic=fees; gist=they were charged an unfair fee; title=Unfair fee
      en {money:amount} for being overdrawn for one hour. | Since when does my free account cost money every month?
      ar خصمتم رسوم إدارية {money:amount} بدون سبب.
      pt Cobraram uma tarifa indevida.
    question: |
      = topic=loan; gist=about the terms of a loan; title=Loan enquiry
      en What rate would I get borrowing over {few} years? | Can I pay my mortgage off early?
      ar كم نسبة الفائدة على التمويل الشخصي؟
      es ¿Qué interés tiene el préstamo personal?
      = topic=card; gist=how to change their PIN; title=Changing a PIN
      en How do I pick a new PIN? | Can the PIN be changed in the app?
      pt Como troco a senha do cartão?
    praise: |
      = topic=loan; gist=their loan was approved quickly; title=Quick loan approval
      en Mortgage approved in {few} days, we're over the moon. | Expected a fight over the car loan and got a yes in minutes.
      ar وافقتم على القرض في يوم واحد، خدمة راقية.
      es Me aprobaron la hipoteca en dos días, ¡qué alegría!
      pt Empréstimo aprovado no mesmo dia, adorei!
