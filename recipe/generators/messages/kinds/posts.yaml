brand_post:
  about: A social-media post about a business. | Brand mention | Sentiment of a post
  languages: en ar de fr es
  weight: 2.2
  common: sentiment mood is_complaint message_language
  fields:
    is_question: {type: boolean, default: false, keys: asks_question wants_information is_enquiry, says: "Whether the writer is asking for information", chance: 0.3}
    sector: {choices: "food/restaurants/Food and drink, fitness/sport/Gym, entertainment/media/Entertainment, cars/automotive/Motoring, beauty/personal_care/Salon, education/schools/Education", keys: industry business_type trade, says: "The kind of business it concerns", chance: 0.5}
    mentioned_account: {keys: handle mention company_handle, says: "The account mentioned, with its @", chance: 0.35}
    hashtag: {keys: tag, says: "The hashtag, with its #", chance: 0.2}
  pools:
    text: |
      * {handle:mentioned_account} {post} {tag?? emoji??} | {post} {tag? emoji??} | {post} {handle:mentioned_account} | {post}
    tag: |
      * {word:hashtag}
    word: |
      en #monday | #customerservice | #justsaying | #weekend | #smallbiz | #update | #local
      ar #تجربتي | #خدمة_العملاء
      de #montag
      fr #serviceclient
      es #lunes
    emoji: |
      = sentiment==positive
      * {sweet}
      = sentiment==negative
      * {sour}
    post: |
      = sector=food; sentiment=negative
      en ordered a pizza at {clock}, it has now been two hours. starving | nothing says fresh like green fur on a sandwich | {money} for a latte and it's lukewarm, cool cool cool | third time you've forgotten my fries. impressive consistency | would it kill you to put some filling in the burrito?
      ar البرجر وصل بارد وناقص، برافو عليكم | ساعتين مستني البيتزا!
      de Kalte Pizza nach 90 Minuten, ganz großes Kino
      fr Un cheveu dans ma salade, charmant
      = sector=food; sentiment=positive
      en these doughnuts should be illegal, I've had {few} | your barista remembered my order and I nearly cried | diet ruined, no regrets. that brownie!! | never had a bad bowl of noodles here
      ar القهوة عندكم تعدل المزاج | أحلى شاورما أكلتها في حياتي
      es Sus croquetas son de otro mundo
      = sector=food; sentiment=neutral; is_question=yes
      en is the kitchen open after {clock}? | do you do oat milk | is the soup gluten free? asking for my sister | can I book a table for {few} on sunday
      ar المطعم فاتح يوم الجمعة؟ | عندكم وجبات نباتية؟
      fr Vous servez encore à {clock} ?
      = sector=food; sentiment=neutral
      en the bakery in {town} now opens at {clock} | picking up lunch from the deli, back in ten
      ar المقهى نقل إلى الشارع المقابل
      = sector=fitness; sentiment=negative
      en half the treadmills out of order, good thing I only pay full price | easier to leave the mafia than this gym | spin class axed AGAIN with no warning | the weights room smells like something died
      ar أجهزة النادي نصها خربان
      de Im Fitnessstudio ist wieder alles kaputt
      = sector=fitness; sentiment=positive
      en can't feel my legs, best workout ever | my trainer {first} is a miracle worker | never thought I'd say I don't hate the gym | first 10k done thanks to your running club
      ar نزلت {few} كيلو بفضل مدربين النادي
      es El gimnasio nuevo es una pasada
      = sector=fitness; sentiment=neutral; is_question=yes
      en do I need my own mat for pilates? | is there a student rate for the gym | what time is lane swimming tomorrow
      ar كم اشتراك الجيم الشهري؟
      = sector=entertainment; sentiment=negative
      en stream froze right at the final whistle. chef's kiss | {many} minutes of adverts before the film, really | that finale was an insult | queued all morning for concert tickets just to be kicked out at checkout
      ar البث قطع في أهم دقيقة في الماتش
      fr Deux heures de ma vie perdues devant ce film
      = sector=entertainment; sentiment=positive
      en that gig was SICK | sobbed through the whole last episode, what a masterpiece | not one dull minute in the new season | ok the sequel has no right being this good
      ar المسلسل الجديد خرافي
      de Was für ein Konzert, Gänsehaut!
      = sector=entertainment; sentiment=neutral; is_question=yes
      en does the {clock} screening have subtitles? | when is season 3 out | is "The Worst Day Ever" still showing
      es ¿A qué hora empieza la película?
      = sector=entertainment; sentiment=neutral
      en doors for tonight's show open at {clock} | watching a documentary about plane crashes | the festival has moved to {town} this year
      ar العرض يبدأ الساعة {clock}
      de Das Kino zeigt den Film ab Donnerstag
      = sector=cars; sentiment=negative
      en car went in with one rattle and came back with two | hire car had a quarter tank and someone's old socks | {money} to tell me you "couldn't find" the oil leak
      ar السيارة رجعت من الصيانة أسوأ من الأول
      es El taller me devolvió el coche rayado
      = sector=cars; sentiment=positive
      en an honest mechanic! they exist! | flat tyre sorted in 15 min and they wouldn't take a penny | dreaded the MOT and it was painless
      ar ورشة أمينة وشغلهم نظيف
      fr Garagiste honnête et rapide, merci
      = sector=cars; sentiment=neutral; is_question=yes
      en do you service hybrids? | how much roughly for front brake pads
      de Wechseln Sie auch Winterreifen?
      = sector=beauty; sentiment=negative
      en asked for a trim, left looking like a pineapple | manicure lasted a whole {few} hours, wow
      ar الصبغة بوظت شعري
      = sector=beauty; sentiment=positive
      en can't stop looking at my new fringe | that facial took ten years off me
      ar أحسن حلاق في {town}
      = sector=beauty; sentiment=neutral; is_question=yes
      en any walk-ins for a beard trim today? | do you need a patch test before a lash tint
      = sector=education; sentiment=negative
      en paid for a course and the tutor just reads the slides | {few} weeks and my essay still isn't marked
      ar الكورس ما يستاهل ولا ريال
      = sector=education; sentiment=positive
      en failed maths twice, passed with your tutors. can't thank you enough | first lecture I've ever wished was longer
      fr Des profs en or dans cette école
      = sector=education; sentiment=neutral
      en term starts on {future} | enrolment for evening classes closes friday | exam is in hall {few}
      ar التسجيل للفصل الجديد يبدأ الأحد
      es Las clases empiezan el lunes
staff_survey:
  about: An employee's comment to HR. | Staff survey answer
  languages: en ar
  fields:
    concerns: {list: true, choices: "pay/salary/Compensation, workload/hours/Overwork, management/leadership/Manager, career/growth/Progression, equipment/tools/Equipment, commute/travel/Commute", keys: issues complaints pain_points themes, says: "Everything they are unhappy about | All concerns raised", chance: 0.9}
    may_resign: {type: boolean, default: false, keys: flight_risk thinking_of_leaving, says: "Whether they suggest they might leave", chance: 0.55}
    years_of_service: {type: number, keys: tenure_years years_here, says: "Years with the employer", chance: 0.4}
    team: {keys: department unit, says: "Their team, as written", chance: 0.4}
  pools:
    text: |
      * {who?} {remark+} {plan?}
    group: |
      en accounts | dispatch | marketing | R&D | customer care | the warehouse
      ar المبيعات | المحاسبة | المخازن
    who: |
      = years_of_service=10
      en A decade in {group:team}.
      = years_of_service=2.5
      en Two and a half years here.
      ar لي سنتان ونصف في الشركة.
      =
      en I'm in {group:team}. | {few:years_of_service} years with the company, now in {group:team}. | Left {town} to join {group:team}.
      ar أعمل في {group:team} منذ {few:years_of_service} سنوات.
    remark: |
      = pay=bad; concerns+=pay
      en Rent's up, wages aren't. | New starters earn more than I do. | No raise in ages.
      ar المرتب ما بيكفيش.
      = pay=good
      en The salary is not the problem. | Can't complain about the money.
      ar الراتب جيد.
      = hours=bad; concerns+=workload
      en I'm doing three people's jobs. | Haven't left before {clock} or had a lunch break in months, it's too much.
      ar ضغط الشغل لا يُحتمل.
      = hours=good
      en Workload is no longer an issue.
      = boss=bad; concerns+=management
      en My lead takes the credit and passes the blame. | Nobody upstairs listens.
      ar المدير ما يسمع لأحد.
      = boss=good
      en My manager is great.
      ar مديري متعاون.
      = concerns+=career
      en There's nowhere to go from this role. | Passed over for promotion again.
      ar مفيش أي فرصة للترقية.
      = concerns+=equipment
      en My laptop takes {many} minutes to boot. | The scanners are held together with tape.
      ar الأجهزة قديمة وبطيئة.
      = concerns+=commute
      en Since the move it takes me two hours to get in.
      ar المشوار للمكتب طويل جداً.
    plan: |
      = may_resign=yes
      en I've started answering recruiters. | Not sure I'll be here by summer. | CV is updated, put it that way.
      ar بدأت أدور على شغل ثاني.
      = may_resign=no
      en I'm not about to quit. | Thought of leaving once, not any more.
      ar لا أفكر في الاستقالة.
weather_note:
  about: A short note on the weather and a trail. | Conditions report
  languages: en ar de
  weight: 0.7
  fields:
    weather: {choices: "sunny/clear/Sun, cloudy/overcast/Cloud, rainy/wet/Rain, snowy/snow/Snow, foggy/mist/Fog", keys: conditions sky, says: "The weather now", chance: 0.9}
    is_open: {type: boolean, keys: open path_open, says: "Whether the path is open, null if not said", chance: 0.6}
    difficulty: {choices: "easy/beginner, moderate/intermediate, hard/expert", keys: level grade, says: "How hard the route is, if said", chance: 0.5}
    distance_km: {type: number, keys: length_km kilometres, says: "Length of the route in km", chance: 0.5}
  pools:
    text: |
      * {sky} {access? effort? length?}
    sky: |
      = weather=sunny
      en Not a cloud anywhere. | The rain has gone, blue all over. | Bring a hat, it's blazing.
      ar السماء صافية والشمس ساطعة.
      de Keine Wolke am Himmel.
      = weather=cloudy
      en Far from sunny, flat grey, but dry. | No rain, no sun, just a grey lid.
      ar الجو مغيم بلا مطر.
      = weather=rainy
      en Chucking it down. | They promised sun; we're soaked.
      ar الدنيا بتمطر.
      de Es schüttet.
      = weather=snowy
      en Big white flakes since dawn.
      de Es schneit.
      = weather=foggy
      en Can't see ten metres, a real pea-souper.
      ar الشبورة كثيفة.
    access: |
      = is_open=yes
      en The path is no longer closed. | Barriers are gone, you can go through.
      ar أعيد فتح المسار.
      = is_open=no
      en The trail has not reopened. | Was open this morning, shut now.
      de Der Weg ist gesperrt.
    effort: |
      = difficulty=easy
      en Flat all the way, my gran could do it. | Hardly difficult.
      ar الطريق مناسب للمبتدئين.
      = difficulty=moderate
      en One or two climbs, nothing extreme.
      = difficulty=hard
      en Anything but easy, you'll need ropes.
      de Nur für sehr Geübte.
    length: |
      = distance_km=7.5
      en Seven and a half km round trip.
      de Siebeneinhalb Kilometer.
      = distance_km=0.8
      en 800 metres end to end.
      ar طوله 800 متر.
      =
      en The loop is {few:distance_km} km. | Sign says {few} km but it's really {few:distance_km}.
