telecom_ticket:
  about: A message to a phone and internet provider. | Telecom support request | A post addressed to a mobile network
  languages: en ar de es
  common: sentiment priority is_urgent wants_refund threatens_to_leave contacted_before summary title customer_name phone reference city
  fields:
    category: {choices: "connectivity/network/Connection, billing/payments/Bill, equipment/hardware/Device, contract/plan/Subscription, roaming/abroad/International", keys: topic ticket_type area queue subject_area kategorie, says: "What the message is about | Category of the ticket", chance: 0.7}
    reports_fault: {type: boolean, default: false, keys: is_fault technical_problem something_broken, says: "Whether a technical fault is reported | True if something is not working now"}
  pools:
    issue: |
      = category=connectivity; reports_fault=yes; gist=their connection [is not working properly/keeps failing]; title=[Connection problems/Unreliable connection]
      en No internet since [last night/Sunday/this morning]. | Zero bars anywhere in {town:city} today. | My bill is fine, it's the line that drops every {few} minutes. | Paying for 500 meg and getting about 3. | Can't load a single page, can't make calls. | Buffering. Buffering. Buffering. That's my evening.
      ar النت فاصل من امبارح. | ما فيه شبكة في {town:city} من الصبح. | الاتصال ينقطع كل {few} دقائق.
      de Seit gestern kein Internet in {town:city}.
      es Llevo {few} horas sin cobertura.
      = category=billing; gist=their bill is wrong; title=[Incorrect bill/Unexpected charge]
      en Why has {money:amount} left my account when I pay half that? | The connection works fine, but you've invoiced me twice for [May/June/October]. | I've been stung with a late fee although I paid on time. | Mystery "premium services" on my statement again.
      ar الفاتورة جاية {money:amount} وأنا ما استهلكت شي. | الشبكة ممتازة لكن خصمتم الرصيد مرتين.
      de Sie haben {money:amount} zu viel abgebucht.
      es La factura viene con un cargo que no reconozco.
      = category=equipment; reports_fault=yes; gist=the device they were supplied with is faulty; title=Faulty equipment
      en The router you sent smells of burning and won't power up. | TV box remote has stopped responding, new batteries and all. | The handset I got from you no longer charges.
      ar الراوتر بيسخن ومش بيفتح. | جهاز المودم الذي أرسلتموه تالف.
      de Das Netzteil vom Router ist kaputt.
      = category=contract; gist=their contract was changed without their consent; title=Contract changed without consent
      en Apparently I'm tied in for another 24 months. I never signed anything. | You moved me to a different tariff without asking.
      ar غيرتم باقتي بدون موافقتي.
      es Me renovaron la permanencia sin avisar.
      = category=roaming; reports_fault=yes; gist=their phone does not work abroad; title=No service abroad
      en Landed in [Spain/Turkey/Japan] and my SIM won't register with any local carrier. | Works at home, dead as soon as I cross the border.
      ar سافرت تركيا والشريحة ما تشتغل هناك.
    question: |
      = category=roaming; gist=about using their phone abroad; title=Using the phone abroad
      en Off to [Morocco/Canada/Italy] next month, can I use my data there? | Does my allowance cover Switzerland?
      ar هل أقدر أستخدم الباقة في الإمارات وأنا مسافر؟
      = category=contract; gist=when their contract ends; title=Contract end date
      en When does my minimum term finish? Not leaving, just curious. | How many months are left on my deal?
      ar متى ينتهي عقدي؟
      de Wann endet meine Mindestlaufzeit?
      = category=billing; gist=how to change their payment date; title=Changing the payment date
      en Can I move my direct debit to the 28th? | Is it possible to pay after payday instead of the 1st?
      es ¿Puedo cambiar el día de cobro?
    praise: |
      = category=connectivity; gist=their connection works well; title=Connection working well
      en The outage is over and the line has never been faster. | No longer dropping out! Rock solid all week. | Full signal in the middle of nowhere, impressive.
      ar النت رجع وأسرع من الأول.
      de Die Störung ist behoben, läuft super.
      es Ya no se corta, va de maravilla.
software_ticket:
  about: A support request about a software product. | User feedback on an app | Classify the ticket
  languages: en ar fr de
  common: sentiment mood priority wants_refund threatens_to_leave summary title customer_name email reference requested_action
  fields:
    ticket_type: {choices: "bug/defect/Bug report, account_access/login/Account access, billing/payment/Billing, feature_request/enhancement/Feature request, how_to/question/How-to, feedback/praise/Feedback", keys: category type intent request_type kind classification, says: "Type of ticket | What kind of request this is", chance: 0.75}
    is_bug: {from: ticket_type, type: boolean, map: "bug>yes", default: false, keys: bug_report reports_bug, says: "Whether it reports a bug", chance: 0.1}
    platform: {choices: "ios/iOS/iphone, android/Android/android_phone, desktop/Desktop/computer_app, web/Web/browser", keys: client device_type environment, says: "Where they use the product, if said | The user's platform", chance: 0.4}
  pools:
    device: |
      = platform=ios
      en I'm on an iPhone [13/15/SE]. | Switched from Android to an iPhone last month.
      ar أستخدم آيفون.
      = platform=android
      en Using a [Pixel 8/Samsung Galaxy]. | This is on my Galaxy S23, I don't own an iPhone.
      ar جوالي سامسونج.
      = platform=web
      en I use it in [Firefox/Chrome/Edge]. | Not the desktop app, just the site in Safari.
      fr J'utilise Firefox.
      = platform=desktop
      en Running the installed Windows program. | It's the Mac app, not the web one.
    issue: |
      * {trouble} {device?}
    trouble: |
      = ticket_type=bug; gist=the app crashes; title=App crashes
      en Tap [export/share/save] and the whole thing closes. | Since the update it quits on launch. | I can log in fine, but opening any project kills the app.
      ar التطبيق يقفل فجأة بعد التحديث.
      fr L'appli plante dès l'ouverture.
      de Die App stürzt beim Speichern ab.
      = ticket_type=bug; priority=high; gist=their data has been lost and work has stopped; title=Data lost after sync
      en Sync wiped every customer record and our whole team of {many} has stopped working. | All our files vanished after syncing. We launch in an hour.
      ar بعد المزامنة اختفت كل بياناتنا والعمل متوقف بالكامل.
      = ticket_type=bug; gist=reports show wrong totals; title=Wrong totals in reports
      en The monthly report adds 2 and 2 and gets 5. | Totals on the dashboard don't match the rows under them.
      ar المجاميع في التقرير غلط.
      = ticket_type=account_access; gist=they cannot sign in; title=[Cannot sign in/Locked out of account]
      en The reset link never shows up so I can't get in. | Lost my 2FA phone and you've left me locked out. | It's paid up, yet it says my user doesn't exist.
      ar مش عارف أدخل على حسابي والكود مش بيوصل.
      fr Impossible de me connecter, mot de passe refusé.
      de Ich komme nicht mehr in mein Konto.
      = ticket_type=billing; gist=they were charged for something they did not want; title=Unwanted charge
      en The "free" trial just cost me {money:amount}. | We have {few} users and got invoiced for {many}.
      ar خصمتم {money:amount} رغم أن التجربة مجانية.
      fr Vous m'avez facturé l'essai gratuit.
    question: |
      = ticket_type=feature_request; gist=whether {wish} can be added; title=Request for {wish}
      * {wish}
      = ticket_type=how_to; gist=how to export their data; title=How to export data
      en Where's the button to download everything as CSV? {device?} | Probably not a bug, I just can't find how to export. {device?}
      ar كيف أصدّر بياناتي إلى إكسل؟
      de Wie exportiere ich meine Daten?
      = ticket_type=how_to; gist=how to add a colleague; title=Adding a team member
      en How do I invite a coworker? | What are the steps to give my assistant her own seat? {device?}
      fr Comment ajouter un collègue ?
    wish: |
      = wish=a dark mode
      en Any chance of a dark theme? | Could you add a night mode some day? {device?}
      ar ممكن تضيفوا الوضع الليلي؟
      fr Un mode sombre est-il prévu ?
      = wish=offline use
      en Would you consider making it work without a connection? | Suggestion: let us edit offline.
      de Könnten Sie einen Offline-Modus einbauen?
    praise: |
      = ticket_type=feedback; gist=the new version works well; title=Praise for the new version
      en Not a single crash since the update. {device?} | The redesign saves me an hour a day. | I hated v2 but v3 is anything but buggy.
      ar التحديث الجديد رائع وسريع.
      fr La nouvelle version est top.
      de Das Update ist richtig gelungen.
utility_ticket:
  about: A message to an energy or water supplier. | Utility customer contact
  languages: en ar
  common: sentiment is_complaint priority is_urgent wants_refund contacted_before summary title customer_name phone amount currency city
  fields:
    service: {choices: "electricity/power/Electric, gas/natural_gas/Gas, water/water_supply/Water", keys: utility supply_type supply, says: "Which supply it concerns, if that is clear | The utility concerned", chance: 0.6}
    reason: {choices: "outage/no_supply/Outage, leak/escape/Leak, meter/metering/Meter, bill/invoice/Bill, moving_home/move/Moving", keys: contact_reason topic category issue, says: "Why they are writing | Subject of the message", chance: 0.7}
  pools:
    issue: |
      = service=electricity; reason=outage; gist=their power is off; title=Power cut
      en Whole street has been dark since {clock}. | Lights out again and the freezer is thawing. | We have water and gas but not one socket works.
      ar الكهربا قاطعة من {few} ساعات. | النور مقطوع عن الحي كله.
      = service=water; reason=outage; gist=they have no water; title=No water supply
      en Nothing coming out of the taps in {town:city}. | No leak that I can see, the taps are simply dry.
      ar المية مقطوعة من الصبح.
      = service=gas; reason=leak; priority=high; gist=gas seems to be escaping; title=Suspected gas leak
      en Rotten egg smell by the cooker pipe and it's hissing. Kids in the house! | Strong smell of gas in the stairwell and nobody has come.
      ar فيه ريحة غاز قوية في العمارة ومحدش جه.
      = service=water; reason=leak; gist=a water pipe is leaking; title=Leaking water pipe
      en Your main has been gushing down our road for days. | The pavement outside is a fountain, still.
      ar ماسورة المياه مكسورة في شارعنا من أسبوع.
      = reason=bill; gist=their bill is too high; title=Bill too high
      en {money:amount} for a month when we were away?! | You doubled what I pay without a word.
      ar الفاتورة {money:amount} والشقة فاضية!
      = reason=meter; gist=their meter is faulty; title=Faulty meter
      en The display on the smart meter has been blank for {few} weeks. | Dial keeps spinning with everything turned off.
      ar العداد واقف وما يقرأ.
    question: |
      = reason=moving_home; gist=what to do when they move; title=Moving home
      en We get the keys to a new place on {future}. What do you need from me? | How do I take my account to {town:city}?
      ar سأنتقل إلى شقة جديدة، كيف أنقل الحساب؟
      = reason=meter; service=gas; gist=how to send a gas reading; title=Submitting a meter reading
      en Where do I submit my gas reading? | Can I send a photo of the gas meter?
    praise: |
      = reason=outage; service=electricity; gist=the power was restored quickly; title=Thanks for restoring power
      en Lights were back on in twenty minutes, in that storm! | Your crew worked all night to get our power back.
      ar رجعت الكهرباء خلال ربع ساعة، فريق ممتاز.
travel_post:
  about: A passenger's message to a transport company. | A tweet to an airline or railway | Passenger feedback
  languages: en ar de fr it
  weight: 1.3
  common: sentiment mood wants_refund requested_action summary title customer_name agent_name language_code message_language
  fields:
    complaint: {choices: "delay/late/Delay, cancellation/cancelled/Cancellation, luggage/baggage/Lost bag, staff/rudeness/Staff behaviour, cleanliness/dirty/Cleanliness, overcrowding/no_seat/Crowding", keys: negative_reason problem main_issue grievance complaint_reason, says: "The main complaint, null if there is none | What went wrong", chance: 0.7}
    mode: {choices: "air/plane/flight, rail/train/railway, bus/coach/road, ferry/boat/sea", keys: transport transport_mode travelling_by, says: "Means of transport, if clear | How they travel", chance: 0.4}
    destination: {keys: to going_to arrival_city ziel, says: "Where they are travelling to | Destination, if named"}
  pools:
    trip: |
      = mode=air
      en Flying {town} to {town:destination}. | Flight {code} to {town:destination}. | At the airport, gate 14.
      ar رحلة الطيران من {town} إلى {town:destination}.
      de Flug nach {town:destination}.
      fr Vol pour {town:destination}.
      = mode=rail
      en The {clock} train to {town:destination}. | Train out of {town}. | Took the train because I hate flying.
      ar قطار {town:destination}.
      de ICE von {town} nach {town:destination}.
      it Treno per {town:destination}.
      = mode=bus
      en Number {many} bus. | Night coach to {town:destination}.
      ar باص {town:destination}.
      = mode=ferry
      en Evening sailing from {town}. | Car ferry to {town:destination}.
    issue: |
      * {trip?} {trouble}
    trouble: |
      = complaint=delay; gist=their journey was delayed; title=Delayed journey
      en {few} hours and we haven't moved. | Not cancelled, they say, just "running behind" since noon. | Love arriving tomorrow for today's meeting. | Due out at {clock}. Still here.
      ar تأخرنا {few} ساعات بدون أي توضيح. | لسه ما اتحركناش من ساعتين.
      de Schon wieder {many} Minuten Verspätung.
      fr Deux heures de retard, encore.
      it Tre ore di ritardo.
      = complaint=cancellation; gist=their journey was cancelled; title=Journey cancelled
      en First it was delayed, now it's not going at all. | Scrapped ten minutes before departure. | Got a text saying it won't run today.
      ar ألغيتم الرحلة قبل موعدها بساعة.
      de Fällt ersatzlos aus.
      fr Supprimé sans prévenir.
      it Cancellato all'ultimo minuto.
      = complaint=luggage; gist=their luggage is missing; title=Missing luggage
      en I arrived on time, my suitcase didn't. | Day {few} without my clothes. Where is my bag? | The crew were lovely but you've lost my rucksack.
      ar شنطتي ضاعت وما أحد يعرف وينها.
      de Mein Koffer ist verschwunden.
      fr Ma valise a disparu.
      = complaint=staff; gist=a member of staff was rude; title=Rude staff
      en Your employee {first:agent_name} rolled her eyes and told my mum to shut up. | No delay, but I've never been spoken to like that by someone in uniform.
      ar الموظف كلمنا بأسلوب سيئ جداً.
      it Personale maleducatissimo.
      = complaint=cleanliness; gist=it was dirty on board; title=Dirty conditions on board
      en Gum on the seat, crumbs everywhere and the toilet... | My seat was far from clean.
      ar المقاعد وسخة والريحة لا تطاق.
      = complaint=overcrowding; gist=it was overcrowded; title=Overcrowding
      en Packed in like sardines. | You sold way more tickets than there are seats.
      ar زحمة فظيعة وما لقينا كراسي.
    question: |
      = gist=whether they can bring a pet; title=Travelling with a pet
      en {trip?} Can my [dog/cat] come along? | Are small pets allowed on board?
      ar هل مسموح أصطحب قطتي؟
      de Darf mein Hund mit?
      it Posso portare il cane?
      = gist=about the luggage allowance; title=Luggage allowance
      en {trip?} How many bags can I take? | What's the weight limit for a suitcase?
      ar كم الوزن المسموح للشنطة؟
      fr Combien de bagages puis-je prendre ?
    praise: |
      = gist=their journey went smoothly; title=Smooth journey
      en {trip?} No delays, no lost bags, no drama. | {trip} Early, spotless and the crew were a delight.
      ar {trip?} وصلنا في الموعد والطاقم رائع.
      de {trip?} Pünktlich und sauber, weiter so!
      fr {trip?} À l'heure et très confortable.
      it {trip?} Puntuale e pulito, bravi!
