product_review:
  about: A customer review. | Review of something bought | Analyse the review
  languages: en ar de fr es it nl pt pl tr id ja zh
  weight: 2
  common: sentiment summary language language_code message_language customer_name
  fields:
    stars: {type: integer, keys: rating star_rating score sterne note, says: "Stars given out of 5, null if none are given | The rating the reviewer states, 1-5", chance: 0.6}
    recommends: {type: boolean, keys: would_recommend recommended recommendation, says: "Whether they recommend it, null if they do not say | Would they recommend it?", chance: 0.5}
  pools:
    text: |
      * {verdict} {rating? advice?} {sign??} | {verdict} {advice?} {rating}
    thing: |
      en backpack | tent | mattress | frying pan | phone case | office chair | raincoat | novel | board game | pushchair | mouse | yoga mat | suitcase | moisturiser
    verdict: |
      = sentiment=positive; summary=The reviewer [is very pleased with/likes] the {product:product}.
      en Best {thing:product} I've owned. | Wanted to hate this {thing:product}. Can't. | Not bad at all, in fact brilliant. | Don't believe the bad reviews, it's great. | Zero regrets after {few} months. | obsessed with this {thing:product} 😍 | Anything but flimsy, worth every penny. | Disappointed at first, but it has completely won me over.
      ar منتج ممتاز وجودته عالية. | تحفة بجد وأحسن من الصور. | ما ندمت أبداً، يستاهل كل ريال. | توقعته سيئاً لكنه فاجأني بجودته.
      de Hält, was es verspricht. | Keine Sekunde bereut.
      fr Pas déçue du tout, au contraire ! | Excellente qualité.
      es Una maravilla. | No tiene ni un fallo.
      it Ottimo acquisto. | Niente male, anzi perfetto.
      nl Heel blij mee. | Geen moment spijt gehad.
      pt Amei, superou as expectativas.
      pl Świetna jakość, jestem zachwycona.
      tr Harika bir ürün, bayıldım.
      id Barangnya bagus banget.
      ja 買ってよかったです。
      zh 质量很好，非常喜欢。
      = sentiment=neutral; summary=The reviewer finds the {product:product} average.
      en It's a {thing:product}. Does what it does. | Neither great nor terrible. | Some good, some bad, it evens out. | Average {thing:product}, no strong feelings. | Meh. Okay I suppose.
      ar عادي، لا حلو ولا وحش. | متوسط، يؤدي الغرض فقط.
      de Weder gut noch schlecht.
      fr Correct, sans plus.
      es Ni fu ni fa.
      it Nella media.
      nl Gewoon gemiddeld.
      pt Nem bom nem ruim.
      pl Przeciętny produkt.
      tr Ne iyi ne kötü.
      id Biasa saja.
      ja 可もなく不可もなく。
      zh 一般般吧。
      = sentiment=negative; summary=The reviewer is [disappointed with/unhappy with] the {product:product}.
      en Far from the "excellent" {thing:product} they advertise. | Perfect if you enjoy throwing money away. | Loved it for a week. Then I didn't. Junk. | I wish I could say something good about this {thing:product}. | Straight in the bin. | Not great, not even good. | The box was the best part.
      ar خسارة الفلوس. | ليس جيداً كما يقولون أبداً. | ممتاز إذا تبغى ترمي فلوسك. | خامة رديئة جداً.
      de Alles andere als hochwertig. | Rausgeworfenes Geld.
      fr Loin d'être génial. | Cassé au bout de deux jours.
      es De bueno no tiene nada. | Dinero tirado.
      it Soldi buttati.
      nl Verre van goed.
      pt Péssimo, me arrependi.
      pl Szkoda pieniędzy.
      tr Hiç beğenmedim.
      id Jelek, cepat rusak.
      ja すぐ壊れました。がっかりです。
      zh 质量太差了。
    rating: |
      = sentiment=positive; stars=5
      en Five stars. | Full marks. | Gave it three originally, bumping to five.
      ar خمس نجوم.
      de Volle fünf Sterne.
      es Cinco estrellas.
      * ★★★★★ | 5/5
      = sentiment=positive; stars=4
      en Four stars. | One star short of the full five. | Four out of five.
      ar أربع نجوم من خمس.
      fr Quatre étoiles.
      * ★★★★☆ | ⭐⭐⭐⭐
      = sentiment=neutral; stars=3
      en Three stars. | A middling three from me.
      ar ثلاث نجوم.
      it Tre stelle.
      * ★★★☆☆ | 3/5
      = sentiment=negative; stars=2
      en Two stars, and that's generous. | Was five stars, now two.
      ar نجمتان فقط.
      de Zwei Sterne.
      * ★★☆☆☆
      = sentiment=negative; stars=1
      en One star because zero isn't allowed. | A single star.
      ar نجمة واحدة وكثير عليه.
      es Una estrella.
      * ★☆☆☆☆
    advice: |
      = sentiment=positive; recommends=yes
      en Get one. | Can't recommend it enough. | Told all my friends to buy it. | Wouldn't hesitate to recommend.
      ar أنصح به بشدة.
      de Klare Kaufempfehlung.
      fr Je recommande.
      it Consigliato.
      pl Polecam.
      tr Tavsiye ederim.
      ja おすすめです。
      = sentiment=negative; recommends=no
      en Steer clear. | I'd recommend buying literally anything else. | Can't recommend. | Save your money.
      ar لا أنصح به.
      de Finger weg.
      es No lo recomiendo.
      nl Geen aanrader.
      pt Não recomendo.
      zh 不推荐。
hotel_review:
  about: A guest's review of a hotel. | Guest feedback by aspect
  languages: en ar de fr
  weight: 1.3
  fields:
    liked: {list: true, choices: &aspects "location/Location/area, staff/Staff/service, cleanliness/Cleanliness/hygiene, breakfast/Breakfast/food, bed/Bed/comfort, price/Price/value, wifi/WiFi/internet", keys: pros positives praised strengths, says: "Aspects that are praised | Everything they liked", chance: 0.65}
    disliked: {list: true, choices: *aspects, keys: cons negatives complaints criticised, says: "Aspects that are criticised | All they complain about", chance: 0.65}
    topics: {list: true, choices: *aspects, keys: aspects tags themes mentioned, says: "All topics that are mentioned | Aspects discussed, good or bad"}
    nights: {type: integer, keys: length_of_stay number_of_nights nights_stayed, says: "Nights stayed, if said", chance: 0.5}
    travelled_as: {choices: "solo/alone/Single, couple/pair/Couple, family/with_children/Family, business/work/Business", keys: trip_type traveller_type guest_type, says: "Type of traveller, if clear", chance: 0.5}
  pools:
    text: |
      * {stay? party?} {remark+} | {remark+} {stay?? party??}
    stay: |
      = nights=7
      en Stayed a week.
      ar أقمنا أسبوعاً.
      = nights=1
      en Just the one night.
      = nights=2
      en Friday to Sunday.
      ar قعدنا ليلتين.
      =
      en {few:nights} nights in room {many}. | Booked {few} nights, ended up staying {few:nights}.
      ar الإقامة {few:nights} ليالٍ.
      de {few:nights} Nächte.
      fr Séjour de {few:nights} nuits.
    party: |
      = travelled_as=couple
      en Anniversary trip with my [wife/husband]. | Just us two, honeymoon.
      ar كنت مع زوجتي في شهر العسل.
      = travelled_as=family
      en Came with the kids. | Us and our toddler.
      ar رحنا مع العيال.
      de Mit den Kindern da gewesen.
      = travelled_as=business
      en In town for a conference. | Company sent me.
      fr Déplacement professionnel.
      = travelled_as=solo
      en Holiday on my own, no family this time.
    remark: |
      = location=good; liked+=location; topics+=location
      en Two minutes' walk from everything. | You couldn't be better placed for the old town.
      ar قريب من كل شي.
      de Super zentral.
      = location=bad; disliked+=location; topics+=location
      en Miles from anywhere. | "Central" if you count the motorway.
      ar بعيد جداً عن وسط البلد.
      fr Loin de tout.
      = staff=good; liked+=staff; topics+=staff
      en Nothing was too much trouble for reception. | Everyone working there was a gem.
      ar الموظفون في قمة الذوق.
      fr Accueil adorable.
      = staff=bad; disliked+=staff; topics+=staff
      en The front desk was anything but welcoming. | Receptionist never looked up from his phone.
      ar الاستقبال تعاملهم جاف.
      de Personal unfreundlich.
      = clean=good; liked+=cleanliness; topics+=cleanliness
      en Not a speck of dust. | Spotless bathroom.
      ar الغرفة نظيفة جداً.
      de Blitzsauber.
      = clean=bad; disliked+=cleanliness; topics+=cleanliness
      en Someone else's hair in the shower. | Mould on the tiles, sticky carpet.
      ar الحمام مش نضيف.
      fr Salle de bain sale.
      = meal=good; liked+=breakfast; topics+=breakfast
      en Still dreaming of the morning pastries. | Great buffet to start the day.
      ar الفطور متنوع ولذيذ.
      = meal=bad; disliked+=breakfast; topics+=breakfast
      en Cold eggs and stale toast every morning. | Breakfast was nothing to get up for.
      de Das Frühstück war mager.
      = bed=good; liked+=bed; topics+=bed
      en Mattress like a cloud.
      fr Literie parfaite.
      = bed=bad; disliked+=bed; topics+=bed
      en Could feel every spring.
      ar السرير يكسر الظهر.
      = price=good; liked+=price; topics+=price
      en A steal at {money}. | Didn't cost much at all.
      ar السعر مناسب جداً.
      = price=bad; disliked+=price; topics+=price
      en {money} a night is daylight robbery.
      de Viel zu teuer.
      = wifi=bad; disliked+=wifi; topics+=wifi
      en Couldn't even get online to send an email.
      ar النت ضعيف.
restaurant_review:
  about: A diner's review. | Restaurant feedback
  languages: en ar es
  common: agent_name
  fields:
    food: {choices: &verdicts "good/positive/liked, average/neutral/okay, bad/negative/disliked", keys: food_sentiment food_quality food_opinion, says: "Opinion of the food, null if not given", chance: 0.8}
    service: {choices: *verdicts, keys: service_sentiment service_quality, says: "Opinion of the service, null if not given", chance: 0.8}
    cuisine: {choices: "italian/Italian, japanese/Japanese, indian/Indian, mexican/Mexican, lebanese/Lebanese", keys: cuisine_type food_type, says: "Cuisine, judging by the dishes", chance: 0.5}
    will_return: {type: boolean, keys: would_return coming_back, says: "Whether they would come again, null if not said", chance: 0.5}
    party_size: {type: integer, keys: diners guests people, says: "How many people ate, if it can be told"}
  pools:
    text: |
      * {party? dishes?} {taste waiting?} {again?} | {dishes?} {waiting taste?} {again?}
    party: |
      = party_size=2
      en Date night. | Me and my dad.
      ar رحت أنا وصاحبي.
      = party_size=4
      en Went with three friends. | Two couples.
      es Fui con tres amigos.
      =
      en Table for {few:party_size} at {clock}. | There were {few:party_size} of us.
    dishes: |
      = cuisine=italian
      en Had [carbonara/gnocchi] and tiramisu.
      ar طلبنا لازانيا وريزوتو.
      = cuisine=japanese
      en Ordered [ramen/sashimi] and tempura. | The Indian next door was shut so sushi it was.
      es Pedimos sushi.
      = cuisine=indian
      en Rogan josh, dal, garlic naan.
      = cuisine=mexican
      en Got tacos al pastor.
      es Probamos las enchiladas.
      = cuisine=lebanese
      en Shared tabbouleh and kibbeh.
      ar أخذنا تبولة وكبة.
    taste: |
      = food=good
      en Plates licked clean. | Couldn't fault a single bite. | The cooking is far from ordinary, wow.
      ar الأكل يجنن.
      es Todo riquísimo.
      = food=average
      en The meal was fine, forgettable. | Food so-so.
      ar الأكل عادي.
      = food=bad
      en Everything tasted of the freezer. | I wouldn't call any of it delicious, or edible.
      ar الأكل بارد وما له طعم.
      es La comida, incomible.
    waiting: |
      = service=good
      en {first:agent_name} looked after us beautifully. | Never had to wait for anything.
      ar الخدمة سريعة والشباب محترمين.
      es Los camareros, un diez.
      = service=average
      en Waiters were ok, nothing special.
      = service=bad
      en Only {many} minutes to get a menu, lovely. | Our server {first:agent_name} forgot us twice.
      ar استنينا ساعة عشان حد يعبرنا.
      es Nos ignoraron media hora.
    again: |
      = food==good; will_return=yes
      en Won't be our last visit. | Already booked again.
      ar أكيد راجعين.
      es Repetiremos.
      = service==bad; will_return=no
      en Never again. | First and last time.
      ar مش هكررها.
      es No volveremos.
