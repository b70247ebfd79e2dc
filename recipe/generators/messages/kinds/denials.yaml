# What is mentioned only to be denied is no part of the answer.
car_check:
  about: "A vehicle check."
  languages: en ar de fr es
  weight: 2.4
  fields:
    faults: {list: true, from: found, keys: defects problems_found issues, says: "Faults found on the vehicle | The defects, as written", chance: 0.97}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
    date: {type: date, keys: note_date, says: "The date of the note", chance: 0.3}
  pools: &denials
    text: |
      * {head} {body} | {head}\n{body} | {body}\n{head}
    body: |
      * {yes} {no} | {no} {yes} | {yes} {no} {no} | {no} {yes} {no} | {yes} | {yes} | {yes} {yes} | {mixed} | {mixed} {no} | {no} | {no} {no} | {no}
    y: |
      * {thing:found@}
    n: |
      * {thing@}
    ys: |
      en {y} | {y} and {y} | {y}, {y} and {y} | {y}, {y}
      ar {y} | {y} و{y} | {y}، {y}، {y}
      de {y} | {y} und {y} | {y}, {y} und {y}
      fr {y} | {y} et {y} | {y}, {y} et {y}
      es {y} | {y} y {y} | {y}, {y}, {y}
    ns: |
      en {n} | {n} | {n} or {n}
      ar {n} | {n} أو {n}
      de {n} | {n} oder {n}
      fr {n}
      es {n} | {n} ni {n}
    yes: |
      * {has} {ys}.
    no: |
      en No {ns}. | {lacks} {ns}. | {lacks} {ns}. | {lacks} {ns}. | Neither {n} nor {n}. | No {n}, no {n}. | {n}: [none/no].
      ar لا يوجد {ns}. | {lacks} {ns}. | لا {n} ولا {n}.
      de {lacks} {ns}. | Weder {n} noch {n}. | {n}: nein.
      fr {lacks} {n}. | Ni {n} ni {n}. | {n} : non.
      es {lacks} {ns}. | Ni {n} ni {n}. | No hay {ns}.
    mixed: |
      en {has} {ys}[, but no/ but no/, no/; no/, without] {ns}. | No {ns}, [just/only/but there's] {ys}. | {has} not only {y} but also {y}. | {n}: no. {y}: yes. {n}: no. | {y} - yes; {n} - no; {y} - yes. | {has} {ys} (no {ns}).
      ar {has} {ys}، ولكن لا يوجد {ns}. | لا يوجد {ns}، فقط {ys}.
      de {has} {ys}, aber weder {n} noch {n}. | {n}: nein, {y}: ja.
      fr {has} {ys}, mais ni {n} ni {n}.
      es {has} {ys}, pero sin {ns}.
    head: |
      * Ref. {code:reference}. | {past:date}. | Ref. {code:reference}, {past:date}. |
    thing: |
      en rust | oil leak | worn brake pads | cracked windscreen | uneven tyre wear | coolant loss | accident damage | clutch slip | exhaust smoke | steering play | warning lights | dents
      ar صدأ | تسريب زيت | تآكل الفرامل | شرخ في الزجاج | اهتزاز المقود | ضعف البطارية | خدوش | دخان من العادم | نقص سائل التبريد
      de Rost | Ölverlust | Steinschlag | Unfallschaden | Dellen | Kratzer | Lenkspiel | Marderbiss | Hagelschaden
      fr corrosion | fuite d'huile | rayures | pneus usés | jeu dans la direction | fumée noire | bosses | freins usés | vibrations
      es óxido | fuga de aceite | arañazos | frenos gastados | abolladuras | humo negro | vibraciones | holgura | ruidos
    has: |
      en [Found/We noticed/The check showed/It has]
      ar [وجدنا/تبين وجود]
      de [Festgestellt:/Wir fanden]
      fr Constaté :
      es Se detectó:
    lacks: |
      en [No sign of/We ruled out/It has never had/Could not find any/Free of]
      ar [لم نجد/تم استبعاد]
      de Keine Hinweise auf
      fr Non constaté :
      es Se descarta
symptom_note:
  about: "A note on a patient."
  languages: en ar de fr es
  weight: 3
  fields:
    symptoms: {list: true, from: found, keys: complaints reported_symptoms presenting_complaints, says: "The patient's symptoms | Symptoms that the patient has", chance: 0.97}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
    date: {type: date, keys: note_date, says: "The date of the note", chance: 0.3}
  pools:
    <<: *denials
    thing: |
      en fever | cough | nausea | chest pain | dizziness | headache | shortness of breath | vomiting | sore throat | back pain | fatigue | chills | palpitations | blurred vision | numbness | weight loss
      ar حمى | سعال | غثيان | صداع | دوخة | ألم في الصدر | ضيق تنفس | قيء | إسهال
      de Fieber | Husten | Übelkeit | Schwindel | Atemnot | Kopfschmerzen | Erbrechen | Durchfall | Schüttelfrost
      fr fièvre | toux | nausées | vertiges | maux de tête | fatigue | frissons | vomissements | diarrhée
      es fiebre | tos | náuseas | mareo | dolor de cabeza | vómitos | diarrea | cansancio | escalofríos
    has: |
      en [Reports/Complains of/Presents with/c.o./Positive for/Has had]
      ar [يشكو من/يعاني من]
      de [Klagt über/Berichtet über]
      fr Signale :
      es [Refiere/Presenta]
    lacks: |
      en [Denies/Denies any/Negative for/Has not had/Never had]
      ar [ينفي وجود/لا يعاني من]
      de Verneint
      fr Ne signale pas de
      es [Niega/Sin]
flat_features:
  about: "A flat to let."
  languages: en ar de fr es
  weight: 2.4
  fields:
    features: {list: true, from: found, keys: amenities facilities extras, says: "Features of the flat | What the property has", chance: 0.97}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
    date: {type: date, keys: note_date, says: "The date of the note", chance: 0.3}
  pools:
    <<: *denials
    thing: |
      en balcony | parking | garden | dishwasher | air conditioning | lift | cellar | underfloor heating | fireplace | bathtub | roof terrace | gym | broadband | bike storage
      ar شرفة | مصعد | موقف سيارة | حديقة | تكييف مركزي | مسبح | غرفة خادمة | مخزن | مطبخ مجهز
      de Balkon | Aufzug | Keller | Garten | Einbauküche | Stellplatz | Kamin | Badewanne | Fußbodenheizung
      fr balcon | cave | parking | jardin | terrasse | cheminée | climatisation | piscine | gardien
      es balcón | ascensor | garaje | trastero | piscina | terraza | calefacción | jardín | portero
    has: |
      en [The flat comes with/Flat with/The property offers/You get]
      ar [الشقة فيها/تشمل الشقة]
      de Wohnung mit
      fr Appartement avec
      es Piso con
    lacks: |
      en [Sadly no/There is no/It comes without/The flat lacks]
      ar [بدون/ليس فيها]
      de [Leider ohne/Ohne]
      fr [Sans/Pas de]
      es [Sin/No tiene]
dish_contents:
  about: "What is in a dish."
  languages: en ar de
  weight: 2
  fields:
    ingredients: {list: true, from: found, keys: contains made_with, says: "Ingredients of the dish | What it is made with", chance: 0.97}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
    date: {type: date, keys: note_date, says: "The date of the note", chance: 0.3}
  pools:
    <<: *denials
    thing: |
      en peanuts | eggs | butter | garlic | sesame | honey | chickpeas | onion | cream | almonds | soy sauce | ginger | mushrooms | celery | lemon
      ar بيض | سمسم | ثوم | بصل | عسل | لوز | حليب | زبدة | ليمون
      de Butter | Sahne | Knoblauch | Sesam | Honig | Mandeln | Sellerie | Senf | Zwiebeln
    has: |
      en [Made with/The dish contains/Our recipe uses]
      ar يحتوي الطبق على
      de [Zubereitet mit/Enthält]
    lacks: |
      en [Made without/Free from/We never add/Does not contain]
      ar [خالٍ من/لا يحتوي على]
      de [Frei von/Ohne]
candidate_skills:
  about: "Notes on a candidate."
  languages: en
  weight: 1.6
  fields:
    skills: {list: true, from: found, keys: competencies experience_with, says: "Skills that the candidate has | The candidate's skills", chance: 0.97}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
    date: {type: date, keys: note_date, says: "The date of the note", chance: 0.3}
  pools:
    <<: *denials
    thing: |
      en Python | SQL | Excel | payroll | welding | bookkeeping | AutoCAD | first aid | Kubernetes | forklift driving | copywriting | SAP | Photoshop | cold calling
    has: |
      en [Experienced in/Strong in/The candidate knows/Years of practice in]
    lacks: |
      en [No experience with/Has never worked with/Does not know/Not trained in/Yet to learn]
side_effect_report:
  about: "A follow-up on a medicine."
  languages: en
  weight: 1.4
  fields:
    side_effects: {list: true, from: found, keys: adverse_events reactions, says: "Side effects experienced | Reactions that occurred", chance: 0.97}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
    date: {type: date, keys: note_date, says: "The date of the note", chance: 0.3}
  pools:
    <<: *denials
    thing: |
      en drowsiness | dry mouth | rash | itching | insomnia | swelling | cramps | heartburn | tremor | bruising | hair loss | sweating
    has: |
      en [Since the new tablets I've had/The dose gave me/I noticed]
    lacks: |
      en [I haven't had any/Thankfully no/I was warned about but never got/I did not get]
damage_survey:
  about: "A survey of a building."
  languages: en
  weight: 1.6
  fields:
    damage: {list: true, from: found, keys: findings defects damage_found, says: "Damage that was found | Defects of the building", chance: 0.97}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
    date: {type: date, keys: note_date, says: "The date of the note", chance: 0.3}
  pools:
    <<: *denials
    thing: |
      en damp | mould | subsidence | woodworm | broken tiles | cracked plaster | dry rot | water stains | asbestos | loose gutters | smoke damage | frayed wiring
    has: |
      en [The survey found/We observed/There is evidence of/Photos show]
    lacks: |
      en [No evidence of/Tests ruled out/We checked for but did not find/The building is clear of]
kit_included:
  about: "Equipment that is offered or handed over."
  languages: en
  weight: 1.6
  fields:
    accessories: {list: true, from: found, keys: equipment included_items included, says: "What is included | Accessories that come with it", chance: 0.97}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
    date: {type: date, keys: note_date, says: "The date of the note", chance: 0.3}
  pools:
    <<: *denials
    thing: |
      en charger | manual | carry case | tripod | spare battery | remote | original box | strap | memory card | wall mount | adapter | lens cap
    has: |
      en [Comes with/Includes/Supplied with/In the bag:]
    lacks: |
      en [Sold without/Does not include/Not included:/Doesn't come with]
intake_note:
  about: "An intake note."
  languages: en
  weight: 1.6
  fields:
    allergy: {keys: allergic_to known_allergy, says: "What the person is allergic to", chance: 0.7}
    medication: {keys: current_medication medicine, says: "Medicine that the person takes", chance: 0.7}
    diagnosis: {keys: condition diagnosed_with, says: "The diagnosis", chance: 0.7}
    name: {keys: full_name person, says: "The person's name", chance: 0.5}
  pools:
    text: |
      * [Patient/Seen today:/Intake for] {person:name}. {fact} {fact+}
    fact: |
      = has_allergy=yes
      en Allergic to {allergys:allergy}. | Known allergy: {allergys:allergy}. | Has a {allergys:allergy} allergy.
      = has_allergy=no
      en Not allergic to {allergys}. | A {allergys} allergy was ruled out. | Denies any allergy to {allergys}.
      = has_medication=yes
      en Takes {medications:medication} daily. | Currently on {medications:medication}.
      = has_medication=no
      en Has never taken {medications}. | Is not on {medications}. | Was offered {medications} but declined.
      = has_diagnosis=yes
      en Diagnosed with {diagnosiss:diagnosis}. | Tests confirmed {diagnosiss:diagnosis}.
      = has_diagnosis=no
      en Tests ruled out {diagnosiss}. | No evidence of {diagnosiss}. | It is not {diagnosiss}.
    allergys: |
      en penicillin | latex | shellfish | iodine | pollen
    medications: |
      en warfarin | metformin | insulin | ramipril | sertraline
    diagnosiss: |
      en asthma | pneumonia | gout | shingles | anaemia
applicant_note:
  about: "A note on an applicant."
  languages: en
  weight: 1.4
  fields:
    pet: {keys: animal pet_type, says: "The pet that the applicant has", chance: 0.7}
    employer: {keys: works_at company, says: "Where the applicant works", chance: 0.7}
    guarantor: {keys: guarantor_name cosigner, says: "Who guarantees the rent", chance: 0.7}
    name: {keys: full_name person, says: "The person's name", chance: 0.5}
  pools:
    text: |
      * [Applicant/Call with/Spoke to] {person:name}. {fact} {fact+}
    fact: |
      = has_pet=yes
      en Has a {pets:pet}. | Will bring a {pets:pet}.
      = has_pet=no
      en Does not have a {pets}. | Never owned a {pets}.
      = has_employer=yes
      en Works at {employers:employer}. | Employed by {employers:employer}.
      = has_employer=no
      en Has never worked for {employers}. | Is not employed by {employers}, despite the form.
      = has_guarantor=yes
      en {guarantors:guarantor} will act as guarantor. | The guarantor is {guarantors:guarantor}.
      = has_guarantor=no
      en {guarantors} refused to be guarantor. | {guarantors} is not a guarantor.
    pets: |
      en dog | cat | parrot | rabbit
    employers: |
      en {firm}
    guarantors: |
      en {person}
