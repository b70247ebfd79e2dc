home_description:
  about: A description of a place to rent. | Property attributes
  languages: en ar de es
  weight: 1.2
  common: city
  fields:
    property_type: {choices: "apartment/flat/Apartment, house/home/House, room/shared/Room", keys: type kind dwelling, says: "Kind of property", chance: 0.7}
    furnished: {type: boolean, keys: is_furnished has_furniture möbliert, says: "Whether it is furnished, null if not said", chance: 0.55}
    pets_allowed: {type: boolean, keys: pet_friendly allows_pets, says: "Whether pets are allowed, null if not said", chance: 0.55}
    amenities: {list: true, choices: "balcony/terrace, parking/car_space, lift/elevator, garden/yard, air_conditioning/ac", keys: features facilities extras, says: "All the features it has", chance: 0.6}
    area: {type: integer, keys: square_metres area_sqm, says: "Floor area in square metres"}
    size: {from: area, choices: "small/compact, medium/average, large/spacious", below: [35, 80], explain: true, keys: size_class, says: "small is under 35 m², medium 35 to 79, large 80 or more; null without an area", chance: 0.3}
  pools:
    text: |
      * {home} {space? furniture? pets?} {feature+} | {home} {space furniture? pets? feature?}
    home: |
      = property_type=apartment
      en Third-floor two-bed in {town:city}. | Top-floor unit in a converted warehouse. | Condo, feels like a house.
      ar شقة للإيجار في {town:city}.
      de Wohnung in {town:city}.
      es Piso en {town:city}.
      = property_type=house
      en Detached cottage outside {town:city}. | Victorian end of terrace. | Bungalow to let.
      ar فيلا مستقلة.
      es Chalet independiente.
      = property_type=room
      en Spare double in our flat, kitchen shared. | Lodger wanted in {town:city}.
      ar غرفة في سكن مشترك.
      de WG-Zimmer frei.
    space: |
      en {many:area} square metres. | {many:area} sqm, {few} minutes from the station.
      ar المساحة {many:area} متراً.
      * {many:area} m².
    furniture: |
      = furnished=yes
      en Bed, sofa, the lot: just bring a suitcase. | All furniture stays.
      ar بالأثاث كاملاً.
      de Voll möbliert.
      = furnished=no
      en Comes empty. | Shown furnished in the photos but let without.
      ar بدون فرش.
      es Sin muebles.
    pets: |
      = pets_allowed=yes
      en Your dog is welcome. | We've nothing against cats.
      ar لا مانع من الحيوانات الأليفة.
      es Se admiten mascotas.
      = pets_allowed=no
      en Pets are no longer allowed. | Sorry, no animals.
      ar ممنوع الحيوانات.
      de Keine Haustiere.
    feature: |
      = balcony=yes; amenities+=balcony
      en Step out on the balcony for the sunset.
      ar فيها بلكونة.
      de Mit Südbalkon.
      = balcony=no
      en No balcony, alas.
      es No tiene balcón.
      = parking=yes; amenities+=parking
      en Own garage. | There's a spot for your car.
      ar موقف خاص للسيارة.
      es Plaza de garaje.
      = parking=no
      en Parking is not included.
      de Kein Stellplatz.
      = lift=yes; amenities+=lift
      en Has an elevator.
      ar يوجد مصعد.
      = lift=no
      en Stairs only.
      ar مفيش أسانسير.
      = amenities+=garden
      en Lawn and apple tree out back.
      de Garten inklusive.
      = amenities+=air_conditioning
      en Air-con keeps it cool.
      ar مكيفات راكبة.
used_item:
  about: A second-hand advert. | Item for sale
  languages: en ar fr pt
  common: currency city
  fields:
    item: {keys: product what article, says: "What is for sale", chance: 0.5}
    condition: {choices: "new/unused/New, good/lightly_used/Good, worn/heavily_used/Worn, broken/for_parts/Broken", keys: state item_condition wear, says: "Condition of the item", chance: 0.8}
    price: {type: number, keys: asking_price cost, says: "Current asking price", chance: 0.5}
    price_band: {from: price, choices: "budget/cheap/low, mid_range/moderate/mid, premium/expensive/high", below: [25, 150], explain: true, keys: price_level tier, says: "budget if the price is under 25, mid_range if under 150, otherwise premium | premium from 150, budget below 25, mid_range between", chance: 0.3}
    negotiable: {type: boolean, keys: accepts_offers open_to_offers, says: "Whether the price is negotiable, null if not said", chance: 0.5}
    delivers: {type: boolean, keys: delivery_available can_ship, says: "Whether the seller delivers or posts it, null if not said", chance: 0.4}
  pools:
    text: |
      en [Selling my/For sale:/Clearing out:] {thing:item}. {wear cost? haggle? carry?}
      ar للبيع {thing:item}. {wear cost? haggle? carry?}
      fr Vends {thing:item}. {wear cost? haggle?}
      pt Vendo {thing:item}. {wear cost? carry?}
    thing: |
      en road bike | espresso machine | guitar amp | lawnmower | PS4 | treadmill | record player | projector | dishwasher | camera
      ar ثلاجة | غسالة | دراجة | شاشة
      fr vélo | four | appareil photo
      pt notebook | fogão | violão
    wear: |
      = condition=new
      en Still sealed. | Unwanted gift, never out of the box.
      ar بالكرتونة لم تُفتح.
      fr Jamais déballé.
      pt Lacrado.
      = condition=good
      en Not new but you'd hardly know. | Used a handful of times, nothing broken.
      ar استعمال خفيف.
      fr Très peu servi.
      = condition=worn
      en Far from new: scuffed and faded, but it works. | Has had a hard life, still going.
      ar عليها خدوش كثيرة بس شغالة.
      pt Bem gasto, mas funciona.
      = condition=broken
      en Looks good, doesn't work. | Dead. Might suit a tinkerer.
      ar عطلانة تنفع قطع غيار.
      fr Ne fonctionne plus.
    cost: |
      en Asking {money:price}. | Listed at {money} before, now {money:price}. | {money:price}.
      ar السعر {money:price}.
      * {money:price}.
    haggle: |
      = negotiable=yes
      en Make me an offer. | Price isn't set in stone.
      ar قابل للتفاوض.
      fr À débattre.
      = negotiable=no
      en Don't bother haggling. | Price is not negotiable.
      ar السعر نهائي.
      fr Prix ferme.
    carry: |
      = delivers=yes
      en Can drop it round. | Happy to post.
      ar التوصيل متاح.
      pt Faço entrega.
      = delivers=no
      en Collection from {town:city} only. | I can't deliver.
      ar الاستلام من {town:city} فقط.
pet_profile:
  about: An animal up for adoption. | Shelter listing
  languages: en ar
  fields:
    pet_name: {keys: name animal_name, says: "The animal's name", chance: 0.6}
    species: {choices: "dog/canine, cat/feline, rabbit/bunny, bird/avian", keys: animal animal_type, says: "Kind of animal", chance: 0.8}
    age_years: {type: number, keys: age years_old, says: "Age in years, as a decimal", chance: 0.5}
    life_stage: {from: age_years, choices: "young/junior, adult/grown, senior/old", below: [2, 8], explain: true, keys: age_group, says: "young is under 2 years, senior is 8 or older, otherwise adult", chance: 0.3}
    good_with_children: {type: boolean, keys: child_friendly kids_ok, says: "Whether it suits children, null if not said", chance: 0.5}
    vaccinated: {type: boolean, keys: has_shots, says: "Whether it is vaccinated, null if not said", chance: 0.5}
    energy: {choices: "low/calm, high/active", keys: activity_level, says: "Energy level, if described"}
  pools:
    text: |
      en [Meet/This is/Say hello to] {called:pet_name}, {breed}. {age? kids? jabs? pace?}
      ar للتبني: {called:pet_name}، {breed}. {age? kids? jabs? pace?}
    called: |
      en Biscuit | Luna | Mr Pickles | Ziggy | Olive | Bear | Nacho | Tilly | Moss
      ar لوزة | سكر | مشمش | بندق
    breed: |
      = species=dog
      en a [beagle/greyhound/collie cross] | a spaniel who thinks he's a cat
      ar كلب هاسكي
      = species=cat
      en a [tabby/Siamese/Maine Coon] | a ginger tom, scared of dogs
      ar قط شيرازي
      = species=rabbit
      en a lop-eared bun
      ar أرنب أبيض
      = species=bird
      en a [cockatiel/budgie]
      ar ببغاء
    age: |
      = age_years=0.5
      en Six months old.
      ar عمره ستة أشهر.
      = age_years=1.5
      en Eighteen months old. | A year and a half.
      ar عمره سنة ونصف.
      =
      en Aged {few:age_years}, with us for {many} days. | Just turned {few:age_years}.
      ar عمره {few:age_years} سنوات.
    kids: |
      = good_with_children=yes
      en Adores toddlers. | Never had a problem with kids.
      ar يحب الأطفال.
      = good_with_children=no
      en Needs an adults-only home. | Not good with children.
      ar لا يناسب الأطفال.
    jabs: |
      = vaccinated=yes
      en Jabs all up to date.
      ar أخذ كل تطعيماته.
      = vaccinated=no
      en Has yet to be vaccinated.
      ar غير مطعّم.
    pace: |
      = energy=low
      en Naps twenty hours a day. | Hardly what you'd call active.
      ar هادئ وينام كثيراً.
      = energy=high
      en Never sits still. | Anything but calm.
      ar ما يوقف لعب.
dish_description:
  about: A dish on a menu. | Dietary details of a dish
  languages: en ar it
  fields:
    vegetarian: {type: boolean, keys: is_vegetarian meat_free, says: "Whether it is free of meat and fish", chance: 0.7}
    course: {choices: "starter/appetizer, main/main_course, dessert/sweet", keys: dish_type menu_section, says: "Which course it is", chance: 0.6}
    heat: {choices: "mild/not_spicy, medium/moderate, hot/very_spicy", keys: spice_level spiciness, says: "How spicy it is, null if not said", chance: 0.5}
    contains_nuts: {type: boolean, keys: has_nuts nut_allergen, says: "Whether it contains nuts, null if not said", chance: 0.5}
    weight_kg: {type: number, keys: portion_kg kilograms, says: "Weight of a portion in kilograms"}
  pools:
    text: |
      * {dish} {nuts? portion??}
    dish: |
      = vegetarian=no; course=main
      en [Slow-cooked lamb shank/Whole sea bass/Chicken thigh curry] with rice, the centrepiece of the meal. {heat?} | Our main looks vegetarian but there's bacon in the sauce. {heat?}
      ar طبق رئيسي: كبسة لحم. {heat?}
      it Secondo di pollo alla diavola. {heat?}
      = vegetarian=yes; course=main
      en A filling main of chickpeas and spinach. {heat?} | Main: "beef" burger made entirely of beans. {heat?}
      ar طبق رئيسي: كشري بالعدس والأرز. {heat?}
      = vegetarian=no; course=starter
      en To begin, three garlic prawns. {heat?} | A few chicken wings before your main. {heat?}
      = vegetarian=yes; course=starter
      en Whet your appetite with tomato bruschetta. {heat?}
      ar مقبلات: متبل باذنجان. {heat?}
      it Antipasto di verdure grigliate.
      = vegetarian=yes; course=dessert
      en Finish with warm [chocolate cake/apple crumble].
      ar كنافة بالقشطة.
      it Crostata di albicocche.
    heat: |
      = heat=hot
      en Will make your eyes water. | Far from mild.
      ar حار نار.
      it Piccantissimo.
      = heat=medium
      en A bit of a kick, nothing wild.
      ar حرارته متوسطة.
      = heat=mild
      en Not hot in the least. | Gentle enough for a toddler.
      ar غير حار.
    nuts: |
      = contains_nuts=yes
      en Topped with [pistachios/toasted almonds]. | No longer nut-free.
      ar مزين بالفستق.
      it Con nocciole.
      = contains_nuts=no
      en We've taken the nuts out of the recipe. | Safe for nut allergies.
      ar خالٍ من المكسرات.
    portion: |
      = weight_kg=0.5
      en Half a kilo. | 500 g portion.
      ar نصف كيلو.
      = weight_kg=0.25
      en A quarter-kilo serving.
      ar ربع كيلو.
      = weight_kg=0.35
      * 350 g.
job_blurb:
  about: A short job advert. | Attributes of a vacancy
  languages: en ar de
  common: email
  fields:
    role: {keys: job_title position vacancy, says: "The job offered", chance: 0.6}
    workplace: {choices: "remote/work_from_home, hybrid/mixed, on_site/office", keys: work_mode arrangement, says: "Where the work is done, if said", chance: 0.7}
    employment: {choices: "full_time/Full-time, part_time/Part-time, freelance/Contractor, internship/Trainee", keys: job_type contract_type, says: "Type of employment, if said", chance: 0.6}
    degree_required: {type: boolean, keys: needs_degree, says: "Whether a degree is required, null if not said", chance: 0.45}
    years_experience: {type: integer, keys: min_experience experience_years, says: "Years of experience asked for", chance: 0.45}
  pools:
    text: |
      en [We're hiring:/Wanted:/Know anyone? Open role:] {job:role}. {place? hours? degree? years??} [//CVs to {mail:email}]
      ar مطلوب {job:role}. {place? hours? degree? years??}
      de Wir suchen: {job:role}. {place? hours? degree?}
    job: |
      en bookkeeper | data analyst | copywriter | translator | support agent | UX designer | paralegal
      ar محاسب | مصمم جرافيك | مترجم | مبرمج
      de Buchhalterin | Entwickler | Texter
    place: |
      = workplace=remote
      en Work from wherever you like. | We don't even have an office.
      ar العمل من البيت بالكامل.
      de Komplett im Homeoffice.
      = workplace=hybrid
      en Two days with us, the rest at home.
      ar يومان في المكتب والباقي من المنزل.
      = workplace=on_site
      en This is not a remote role, you'll be in the building daily. | No longer hybrid, everyone's back at their desks.
      ar الدوام حضوري فقط.
      de Kein Homeoffice möglich.
    hours: |
      = employment=full_time
      en Permanent, forty hours a week.
      ar دوام كامل.
      = employment=part_time
      en Mornings only. | Not full time: 16 hours a week.
      de 20 Stunden pro Woche.
      = employment=freelance
      en You invoice us per project.
      ar بنظام العمل الحر.
      = employment=internship
      en Summer placement for students.
    degree: |
      = degree_required=yes
      en You must hold a bachelor's.
      ar يشترط البكالوريوس.
      = degree_required=no
      en A degree is nice but not required. | We don't care if you went to university.
      ar الشهادة ليست شرطاً.
      de Studium nicht nötig.
    years: |
      en At least {few:years_experience} years in the field; we're a team of {many}.
      ar خبرة {few:years_experience} سنوات.
