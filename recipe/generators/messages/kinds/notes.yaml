parcel_status:
  about: A note on a shipment. | Delivery update
  languages: en ar de fr es nl tr
  weight: 1.2
  fields:
    status: {choices: "preparing/processing/Not shipped, in_transit/shipped/On its way, delivered/received/Delivered, returned/sent_back/Returned, cancelled/void/Cancelled", keys: state order_status current_status delivery_status, says: "Current status | Where the order stands now", chance: 0.9}
    paid: {type: boolean, keys: is_paid payment_received bezahlt, says: "Whether it has been paid for, null if not said", chance: 0.6}
    order_id: {keys: order_number reference id, says: "The order's number", chance: 0.6}
    country: {type: text, explain: true, keys: country_code destination_country, says: "Destination as an ISO 3166 alpha-2 code | Two-letter code of the country it is addressed to", chance: 0.4}
  pools:
    text: |
      * {order?} {state} {payment? land?}
    order: |
      en Order {code:order_id}: | Re {code:order_id} - | Update on order {code:order_id} (customer no. {code}).
      ar الطلب {code:order_id}:
      * #{code:order_id}
    state: |
      = status=preparing
      en Has not been shipped yet, we're still packing. | Not cancelled, just waiting to be picked. | Marked as sent by mistake; it's still being boxed.
      ar لم يُشحن بعد، قيد التجهيز.
      de Noch nicht versandt, wird gerade gepackt.
      fr Pas encore expédiée, en préparation.
      tr Henüz kargoya verilmedi, hazırlanıyor.
      = status=in_transit
      en Left the warehouse but has not been delivered. | On the van now. | Should have been delivered on {past}, still somewhere on the road.
      ar طلع مع المندوب ولسه ما اتسلمش.
      de Unterwegs, aber noch nicht zugestellt.
      es Ya salió, aún no se ha entregado.
      nl Onderweg, nog niet bezorgd.
      = status=delivered
      en No longer in transit, signed for by {first}. | Was nearly returned, but the customer got it on the second try. | Handed over at {clock}.
      ar استلمه العميل اليوم.
      fr Remise en main propre ce matin.
      es El cliente ya lo tiene.
      tr Alıcıya teslim edildi.
      = status=returned
      en Delivered Monday, refused, and now back on our shelf. | Nobody collected it so it came back to us.
      ar رجع للمستودع لأن العميل رفض الاستلام.
      de Kam als unzustellbar zu uns zurück.
      nl Is retour gekomen.
      = status=cancelled
      en Will never be shipped, the buyer called it off. | Customer changed their mind before dispatch, closed.
      ar ألغاه العميل قبل الشحن.
      es Anulado antes del envío.
    payment: |
      = paid=yes
      en Nothing left to pay. | Was unpaid, money came in today. | Invoice settled.
      ar المبلغ مسدد بالكامل.
      de Rechnung ist beglichen.
      fr Facture réglée.
      = paid=no
      en It has not been paid. | Card bounced, so we've had no money. | Customer promised to pay but never did.
      ar لم يتم الدفع.
      es Sigue sin pagarse.
      tr Ödeme yapılmadı.
    land: |
      = country=DE
      en Addressed to Munich, Germany. | Destination Germany, via Poland.
      fr Destination : Allemagne.
      = country=GB
      en The address is in Scotland. | UK address.
      = country=AE
      en Address is in the Emirates.
      ar العنوان في الإمارات.
      = country=EG
      en Buyer's address: Cairo, Egypt.
      ar الوجهة مصر.
      = country=CH
      en Swiss address.
      de Zielland Schweiz.
      = country=ES
      en Made in China, addressed to Spain.
      nl Bestemming Spanje.
      = country=NL
      en The address is in Holland.
      es Destino: Países Bajos.
      = country=JP
      en Destination Japan.
project_update:
  about: A short project update. | Stand-up note
  languages: en ar
  fields:
    state: {choices: "not_started/todo/Open, in_progress/doing/Ongoing, blocked/stuck/On hold, done/complete/Finished", keys: status progress task_status, says: "Status of the task", chance: 0.9}
    owner: {keys: assignee responsible assigned_to, says: "Who has the task now", chance: 0.6}
    over_budget: {type: boolean, keys: budget_exceeded overspent, says: "Whether it is over budget, null if not said", chance: 0.45}
    due_date: {type: date, from: due, today: 2025-03-12, explain: true, keys: deadline due, says: "When it is due. Today is Wednesday 2025-03-12.", chance: 0.2}
    deadline: {type: date, from: due, today: 2026-09-29, explain: true, keys: due_by target_date, says: "The deadline, given that today is Tuesday, 29 September 2026", chance: 0.2}
    due_on: {type: date, from: due, today: 2024-06-06, explain: true, keys: finish_by, says: "Due date (today: Thursday 2024-06-06)", chance: 0.2}
    hours_spent: {type: number, keys: hours time_spent_hours effort_hours, says: "Hours spent so far, as a decimal"}
  pools:
    text: |
      * {task} {state} {owner? money_note?? due?}
    task: |
      en [Data migration/Kitchen refit/Logo redesign/Payroll export/Fire drill plan/Grant report/API docs/Stocktake][:/ -/ update:]
      ar [تقرير المبيعات/تصميم الشعار/نقل البيانات/جرد المخزن]:
    state: |
      = state=not_started
      en haven't touched it. | nothing's blocking it, we just haven't begun. | still at the bottom of the pile.
      ar لم نبدأ بعد.
      = state=in_progress
      en far from done but moving. {effort?} | no longer blocked, back at it. {effort?} | about halfway. {effort?} | I said finished, but I'm still on the last part. {effort?}
      ar شغالين عليه ولسه ما خلصش. {effort?}
      = state=blocked
      en can't go on until legal replies. {effort?} | was in progress, now stuck waiting for parts. {effort?}
      ar متوقف بانتظار موافقة الإدارة. {effort?}
      = state=done
      en wrapped up, nothing left to do. {effort?} | was blocked for weeks, finally signed off. {effort?}
      ar خلصناه الحمد لله. {effort?}
    effort: |
      = hours_spent=1.5
      en An hour and a half logged. | Put in 90 minutes.
      ar أخذ ساعة ونصف.
      = hours_spent=0.75
      en Spent three quarters of an hour.
      = hours_spent=3.25
      en 3h15m on the clock. | 3 1/4 hours spent.
      =
      en Estimated {many} hours, used {few:hours_spent}. | {many:hours_spent} hours logged.
    owner: |
      en It's with {first:owner}. | {first} handed it to {first:owner}. | {first:owner} owns it, {first} only reviews.
      ar المسؤول {person:owner}. | انتقل من {first} إلى {first:owner}.
    money_note: |
      = over_budget=yes
      en Costs have blown past what we set aside. | No longer within budget.
      ar تجاوزنا الميزانية.
      = over_budget=no
      en Nowhere near over budget. | Money to spare.
      ar ضمن الميزانية.
    due: |
      = due=1
      en Due tomorrow. | Was due today, extended by a day.
      ar التسليم بكرة.
      = due=0
      en Due end of today.
      ar آخر موعد اليوم.
      = due=3
      en Deadline in three days.
      = due=14
      en Due two weeks from now.
      ar التسليم بعد أسبوعين.
      = due=w4
      en Due this Friday.
      = due=w7
      en Deadline moved from Friday to next Monday.
      ar الموعد الاثنين القادم.
      = due=-1
      en Deadline was yesterday.
shopping_note:
  about: A note that lists things to get. | Count what is listed
  languages: en ar de fr es
  weight: 1.2
  fields:
    item_count: {from: count, type: integer, keys: number_of_items count how_many total_items, says: "How many different things are listed | Number of items to get", chance: 0.9}
    items: {from: listed, list: true, keys: things products to_buy, says: "The things to get", chance: 0.45}
    budget: {type: number, keys: max_spend spending_limit, says: "The most that may be spent", chance: 0.4}
    currency: {type: text, keys: currency_code, says: "ISO 4217 code of the currency", chance: 0.3}
  pools:
    text: |
      en [Can you grab/We're out of/Need/Pls pick up/To buy:/On your way home get] {goods#}. {aside? limit?} | {aside} Shopping: {goods#} | Don't bother with flour, we have {few} bags. Just {goods#}. {limit?}
      ar [هات معاك/ناقصنا/المطلوب:] {goods#}. {aside? limit?}
      de Bitte mitbringen: {goods#}. {aside? limit?}
      fr Il faut acheter : {goods#}. {limit?}
      es Compra {goods#}. {limit?}
    goods: |
      en milk | eggs | olive oil | bin bags | basil | batteries | rice | cat litter | lemons | toothpaste | peanut butter | masking tape | onions | light bulbs | tea | stamps | yoghurt | sponges
      ar حليب | بيض | خبز | زيت زيتون | أرز | سكر | طماطم | شاي | صابون | تمر
      de Milch | Eier | Brot | Butter | Äpfel | Kaffee | Nudeln | Seife
      fr lait | pain | beurre | pommes | café | riz | savon | sel
      es leche | pan | huevos | arroz | aceite | tomates | café | jabón
    aside: |
      en Shop shuts at {clock}. | I'm home in {many} mins. | There'll be {few} of us for dinner.
      ar المحل يقفل الساعة {clock}.
      de Bin in {many} Minuten da.
    limit: |
      en Keep it under {money:budget}. | Last time was {money}; no more than {money:budget} please.
      ar لا تصرف أكثر من {money:budget}.
      de Höchstens {money:budget}.
      fr Pas plus de {money:budget}.
      es Máximo {money:budget}.
attendance_note:
  about: A note of who took part. | Session log
  languages: en ar de
  fields:
    attendee_count: {from: count, type: integer, keys: number_present participants_count headcount, says: "How many people were there | Number who attended", chance: 0.9}
    attendees: {from: listed, list: true, keys: present participants, says: "Those who were there", chance: 0.45}
    absentee: {keys: absent missing apologies, says: "Who did not come", chance: 0.4}
    start_time: {type: text, explain: true, keys: began_at time, says: "When it actually started, 24-hour HH:MM", chance: 0.45}
    group_size: {from: count, choices: "small/S/few, medium/M/some, large/L/many", below: [3, 6], explain: true, keys: turnout size, says: "By number present: small is 1-2, medium 3-5, large 6 or more | small if fewer than 3 came, large if more than 5, else medium", chance: 0.2}
  pools:
    text: |
      en [Choir practice/Safety briefing/Book club/Sprint review/Training run][/ in room {many}/, week {few}]. [Present:/Turned up:/We had] {first#}. {away? start?}
      ar [اجتماع اللجنة/الحصة/التدريب] في القاعة {many}. الحضور: {first#}. {away? start?}
      de Probe in Raum {many}. Anwesend: {first#}. {away? start?}
    away: |
      en {person:absentee} was ill. | No sign of {person:absentee}. | {person:absentee} said yes but never showed.
      ar اعتذر {person:absentee}.
      de {person:absentee} fehlte.
    start: |
      en Kicked off at {clock:start_time}. | Planned for {clock}, actually began {clock:start_time}.
      ar بدأنا الساعة {clock:start_time}.
      de Beginn {clock:start_time}.
diary_post:
  about: A personal post. | Emotion in a short post
  languages: en ar es fr
  common: language_code message_language
  fields:
    emotion: {choices: "joy/happy/Happiness, sadness/sad/Sadness, anger/angry/Anger, fear/anxious/Worry, surprise/surprised/Surprise", keys: feeling mood dominant_emotion, says: "The main emotion | How the writer feels", chance: 0.95}
    theme: {choices: "work/job/Career, family/relatives/Family, health/medical/Health, sport/sports/Sport, money/finance/Money", keys: topic subject about, says: "What the post is about", chance: 0.8}
  pools:
    text: |
      * {event} {feeling} | {feeling} {event}
    event: |
      = theme=work
      en Boss called me in about the restructure. | New rota's out at the office. | Just heard about the promotion round.
      ar المدير أعلن الترقيات اليوم.
      es Hoy hablé con mi jefa.
      = theme=family
      en My brother's moving back in. | Mum just rang with her news. | My daughter's picked a college.
      ar أختي قررت تسافر.
      fr Mon frère déménage.
      = theme=health
      en Scan results are in. | Back from the cardiologist.
      ar رجعت من عند الدكتور.
      = theme=sport
      en That penalty in the last minute. | Saw the cup draw.
      ar شفتوا الماتش؟
      es Ese gol en el descuento.
      = theme=money
      en Opened my tax letter. | Checked my savings.
      fr J'ai regardé mon compte en banque.
    feeling: |
      = emotion=joy
      en Can't stop grinning. | Not sad any more, walking on air. | best day ever 🥳
      ar طاير من الفرحة.
      es No quepo en mí de alegría.
      fr Je suis aux anges.
      = emotion=sadness
      en Not even angry, just empty. | Been crying on and off all day. | heart's in pieces 💔
      ar قلبي مكسور.
      es Qué pena tan grande.
      = emotion=anger
      en My blood is boiling. | I could punch a wall. | Not scared. Livid.
      ar دمي بيغلي.
      fr Ça me met hors de moi.
      = emotion=fear
      en Stomach in knots about what comes next. | Won't sleep tonight, what if it all goes wrong?
      ar خايف من اللي جاي.
      es Tengo un miedo horrible.
      = emotion=surprise
      en Did NOT see that coming. | My jaw is on the floor.
      ar ما توقعتها أبداً!
      fr Je n'en reviens pas.
