# Fields are "maker | keys | descriptions | options". prose.py explains the templates.
fields:
  city: city | location town place ort | The city; Town where it is
  phone: phone | contact_phone telephone phone_number | Phone number to call | chance=0.3
  email: email | contact_email email_address | Email address to write to | chance=0.3
  currency: text | currency_code | ISO code of the currency; Currency, such as USD | chance=0.15 described
kinds:
  flat:
    about: A flat to rent.; A property listing
    weight: 2
    shared: city phone currency
    fields:
      property_type: choice apartment/flat house | type kind_of_property | Kind of property
      rent: money 400 5000 | monthly_rent price price_per_month miete | Rent per month
      deposit: money 500 6000 | security_deposit bond | The deposit
      bedrooms: int 2 5 | beds bedroom_count num_bedrooms | Number of bedrooms
      bathrooms: int 1 3 | baths bathroom_count | Number of bathrooms
      area_sqm: int 35 240 | size_m2 square_meters living_area_m2 | Floor area in square metres
      floor: int 1 14 | floor_number storey | Which floor it is on
      furnished: bool | is_furnished | Whether it is furnished
      pets_allowed: bool | pets pet_friendly | Whether pets are allowed
      available_from: date 2022 2027 | move_in_date available_date | When it is available
    text:
      en: |
        <Bright|Spacious|Renovated|Quiet> <apartment{property_type=apartment}|flat{property_type=apartment}|townhouse{property_type=house}> <to let|for rent>< in {city}|, {city}|>
        {rent}<|/month| pcm> ~ The rent is {rent} a month<, plus {~money 30 150} for parking|>
        deposit {deposit} ~ We ask for a deposit of {deposit}
        {bedrooms} <bed|BR|bedrooms> ~ <It has|You get> {bedrooms:spelled} bedrooms
        {bathrooms} <bath|BA> ~ There is a large kitchen and {bathrooms:spelled} bathroom(s)
        {area_sqm} <m²|sqm> ~ It measures {area_sqm} m²<, with a {~int 5 20} m² terrace on top of that|>
        floor {floor} ~ The entrance is on floor {floor}
        <fully furnished{furnished=yes}|unfurnished{furnished=no}> ~ It comes <furnished{furnished=yes}|without furniture{furnished=no}>
        <no pets{pets_allowed=no}|pets OK{pets_allowed=yes}> ~ <Sorry, no animals{pets_allowed=no}|Cats and dogs are welcome{pets_allowed=yes}>
        avail. {available_from} ~ You can move in from {available_from}
        !{~int 2 20} min to <station|beach|centre> ~ <Shops are {~int 2 15} minutes away|The block dates from {~year 1920 2015}>
        call {phone} ~ Ring {~person} on {phone} to view
      de: |
        <Helle Wohnung{property_type=apartment}|Reihenhaus{property_type=house}> zu vermieten< in {city}|>
        Miete {rent}< zzgl. {~money 80 300} NK|>
        Kaution {deposit}
        {bedrooms} Schlafzimmer ~ Es gibt {bedrooms} Schlafzimmer
        {area_sqm} m² ~ Die Wohnfläche beträgt {area_sqm} m²
        <möbliert{furnished=yes}|unmöbliert{furnished=no}>
        <keine Haustiere{pets_allowed=no}|Haustiere erlaubt{pets_allowed=yes}>
        frei ab {available_from}
        !Baujahr {~year 1920 2020}
      fr: |
        À louer <appartement{property_type=apartment}|maison{property_type=house}>< à {city}|>
        loyer {rent} par mois
        {bedrooms} chambres ~ Le logement compte {bedrooms} chambres
        {area_sqm} m²
        <meublé{furnished=yes}|non meublé{furnished=no}>
        libre le {available_from}
        !à {~int 2 15} min de la gare
        tél. {phone}
      ar: |
        <شقة{property_type=apartment}|منزل{property_type=house}> للإيجار< في {city}|>
        الإيجار {rent} شهرياً
        التأمين {deposit}
        {bedrooms} غرف نوم ~ يتكون السكن من {bedrooms} غرف نوم وصالة
        {bathrooms} حمام
        المساحة {area_sqm} متر مربع
        الدور {floor}
        <مفروش بالكامل{furnished=yes}|بدون أثاث{furnished=no}>
        !على بعد {~int 3 10} دقائق من المترو
        للتواصل {phone}
      it: |
        Affittasi <appartamento{property_type=apartment}|villetta{property_type=house}>< a {city}|>
        !{rent} al mese
        {bedrooms} camere da letto
        {area_sqm} mq
        piano {floor}
        <arredato{furnished=yes}|non arredato{furnished=no}>
        cauzione {deposit}
      nl: |
        Te huur: <appartement{property_type=apartment}|woonhuis{property_type=house}>< in {city}|>
        !{rent} per maand
        {bedrooms} slaapkamers
        {area_sqm} m²
        borg {deposit}
        <geen huisdieren{pets_allowed=no}|huisdieren toegestaan{pets_allowed=yes}>
        beschikbaar per {available_from}
  car:
    about: A used car for sale.; A vehicle advert
    weight: 2
    shared: city phone currency
    fields:
      make: word car_make | brand manufacturer marke | Make of the car
      year: year 2003 2024 | model_year year_built | Year of the car
      price: money 1500 60000 | asking_price cost prix | Asking price
      mileage_km: int 4000 260000 | kilometers km odometer_km | Kilometres driven
      fuel: choice petrol/gasoline diesel electric hybrid | fuel_type | Type of fuel
      transmission: choice manual automatic/auto | gearbox | Type of gearbox
      color: word colour | colour paint exterior_color | Exterior colour
      horsepower: int 70 400 | hp power_hp | Power in hp
      negotiable: bool | price_negotiable open_to_offers | Whether the price is negotiable | chance=0.3
    text:
      en: |
        <{year} |>{make} <hatchback|estate|SUV|sedan> ~ Selling <my|our> <{year} |>{make}
        {price}<| ono{negotiable=yes}| firm{negotiable=no}> ~ <Asking {price}|Paid {~money 61000 70000} new, yours for {price}|{price}, no offers{negotiable=no}>
        {mileage_km} km ~ It has done {mileage_km} km
        <petrol{fuel=petrol}|diesel{fuel=diesel}|hybrid{fuel=hybrid}|EV{fuel=electric}> ~ It runs on <gasoline{fuel=petrol}|diesel{fuel=diesel}>
        <6-speed manual{transmission=manual}|auto{transmission=automatic}> ~ The gearbox is <manual{transmission=manual}|automatic{transmission=automatic}>
        {color} ~ Paint is {color}<, seats are {~word colour}|>
        {horsepower} hp ~ The engine makes {horsepower} hp
        !<{~int 16 19}" alloys|full service history> ~ <New tyres {~int 500 3000} km ago|Inspected until {~year 2026 2028}>
        located in {city} ~ Can be seen in {city}
        call {phone}
      de: |
        {make}< Kombi| Cabrio|> zu verkaufen
        Baujahr {year}
        !{price}< VB{negotiable=yes}| Festpreis{negotiable=no}|>
        {mileage_km} km ~ Der Wagen ist {mileage_km} km gelaufen
        <Benzin{fuel=petrol}|Diesel{fuel=diesel}>
        <Schaltgetriebe{transmission=manual}|Automatik{transmission=automatic}>
        {horsepower} PS
        Farbe {color}
        TÜV bis {~year 2026 2028}
      es: |
        Vendo {make}< de {year}|>< en {city}|>
        !{price}< negociables{negotiable=yes}|>
        {mileage_km} km ~ Tiene {mileage_km} km
        <gasolina{fuel=petrol}|diésel{fuel=diesel}|híbrido{fuel=hybrid}>
        cambio <manual{transmission=manual}|automático{transmission=automatic}>
        color {color}
        {horsepower} CV
      ar: |
        للبيع سيارة {make}< موديل {year}|>
        السعر {price}< قابل للتفاوض{negotiable=yes}| نهائي{negotiable=no}|>
        الممشى {mileage_km} كم ~ قطعت {mileage_km} كم فقط
        <بنزين{fuel=petrol}|ديزل{fuel=diesel}>
        ناقل حركة <يدوي{transmission=manual}|أوتوماتيك{transmission=automatic}>
        اللون {color}
        !<المعاينة في {city}|بحالة ممتازة>
        جوال {phone}
      pl: |
        Sprzedam {make}< z {year} r.|>
        !cena {price}< do negocjacji{negotiable=yes}|>
        przebieg {mileage_km} km
        <benzyna{fuel=petrol}|diesel{fuel=diesel}>
        kolor {color}
        tel. {phone}
      tr: |
        Satılık <{year} model |>{make}
        !fiyat {price}
        {mileage_km} km
        <manuel{transmission=manual}|otomatik{transmission=automatic}> vites
        renk {color}
        tel {phone}
  vacancy:
    about: A job advert.; A vacancy
    weight: 2
    shared: city email currency
    fields:
      title: job | job_title position role | Title of the job | chance=0.8
      company: company | employer hiring_company organization | The hiring company
      salary_min: money 20000 50000 | min_salary salary_from | Lowest salary offered
      salary_max: money 52000 120000 | max_salary salary_to | Highest salary offered
      employment_type: choice full_time/full-time part_time/part-time contract | job_type contract_type | Type of employment
      remote: bool | is_remote remote_work | Whether remote work is possible
      years_experience: int 2 10 | min_experience_years experience_years | Years of experience required
      skills: some tool | required_skills tools requirements | Tools and skills asked for | list
      deadline: date 2022 2027 | closing_date apply_by | Last day to apply
    text:
      en: |
        {title}< at {company}| - {company}|> ~ <{company} is <hiring|looking for its next>|Our client needs a new> {title}
        {city} ~ You will be based in {city}<, with occasional trips to {~city}|>
        <{salary_min} to {salary_max}|up to {salary_max}|from {salary_min}|competitive pay> ~ We pay <between {salary_min} and {salary_max}|up to {salary_max}|a competitive salary>
        <full-time{employment_type=full_time}|part time{employment_type=part_time}|freelance contract{employment_type=contract}>
        <remote{remote=yes}|on-site only{remote=no}> ~ <You may work from home{remote=yes}|This is not a remote role{remote=no}>
        {years_experience}+ yrs exp ~ You have at least {years_experience:spelled} years of experience
        must know {skills} ~ You should be comfortable with {skills}
        closes {deadline} ~ Applications close on {deadline}
        !{~int 20 30} days' leave ~ We are a team of {~int 8 400}, founded in {~year 1950 2018}
        CV to {email} ~ Send your CV to {email}
      fr: |
        <{company} recrute|Nous recrutons> : {title}
        poste basé à {city}
        salaire de {salary_min} à {salary_max}
        <temps plein{employment_type=full_time}|temps partiel{employment_type=part_time}>
        <télétravail possible{remote=yes}|pas de télétravail{remote=no}>
        {years_experience} ans d'expérience ~ Vous avez {years_experience} ans d'expérience
        maîtrise de {skills}
        !candidature <à {email}|avant le {deadline}>
      ar: |
        <تعلن {company} عن وظيفة|مطلوب> {title}
        مقر العمل {city}
        الراتب من {salary_min} إلى {salary_max}
        دوام <كامل{employment_type=full_time}|جزئي{employment_type=part_time}>
        خبرة لا تقل عن {years_experience} سنوات
        إجادة {skills}
        !<آخر موعد للتقديم {deadline}|ترسل السيرة الذاتية إلى {email}>
      pt: |
        Vaga: {title}< na {company}|>
        local: {city}
        salário até {salary_max}
        <remoto{remote=yes}|100% presencial{remote=no}>
        {years_experience} anos de experiência
        conhecimento em {skills}
        !inscrições até {deadline}
      id: |
        Lowongan {title}< di {company}|>
        penempatan {city}
        pengalaman minimal {years_experience} tahun
        menguasai {skills}
        !<kirim CV ke {email}|paling lambat {deadline}>
  event:
    about: An event or course announcement.; Details of an event
    weight: 2
    shared: city email
    fields:
      topic: word subject | subject theme | What it is about
      format: choice workshop conference course lecture/talk | event_type kind | Kind of event
      date: date 2025 2027 | event_date start_date when | Date on which it takes place or starts
      start_time: code 09:30 10:00 14:00 18:30 19:15 08:45 | time starts_at | Starting time as written
      organizer: company | host organiser organised_by | Who organises it
      speaker: person | presenter instructor led_by | Who speaks or teaches
      price: money 5 600 | fee ticket_price cost | Standard price, 0 if free
      capacity: int 8 400 | seats max_participants places | Number of places
      register_by: date 2024 2024 | registration_deadline deadline | Last day to register
    text:
      en: |
        <Workshop{format=workshop}|Conference{format=conference}|Evening course{format=course}>: {topic} ~ Join <our workshop{format=workshop}|a public lecture{format=lecture}|our new course{format=course}> on {topic}
        !<{date}|date TBA|{date}> ~ <It takes place on {date}|We start on {date}|Moved from {~date 2024 2024} to {date}|The date will be announced>
        from {start_time} ~ Things begin at {start_time}<, doors open 30 minutes before|>
        {city} ~ We meet in {city}< this time, after last year's success in {~city}|>
        hosted by {organizer} ~ It is run by {organizer}< and sponsored by {~company}|>
        with {speaker} ~ {speaker} of {~company} will present
        <tickets {price}|free entry{price=0}> ~ <A place costs {price}< (students {~money 2 4})|>|Admission is free{price=0}>
        {capacity} seats ~ There is room for {capacity} people
        register by {register_by}
        info {email} ~ Questions go to {email}
      de: |
        <Workshop{format=workshop}|Vortrag{format=lecture}|Kurs{format=course}> zum Thema {topic}
        !am {date}< um {start_time} Uhr|>< in {city}|>
        Veranstalter: {organizer}
        mit {speaker} ~ Es spricht {speaker}
        <Teilnahme {price}|Eintritt frei{price=0}>
        max. {capacity} Plätze
        Anmeldung bis {register_by}
      es: |
        <Taller{format=workshop}|Congreso{format=conference}|Curso{format=course}> de {topic}
        !el {date}< a las {start_time}|>< en {city}|>
        organiza {organizer}
        a cargo de {speaker}
        <precio {price}|entrada gratuita{price=0}>
        {capacity} plazas
      ar: |
        <ورشة عمل{format=workshop}|مؤتمر{format=conference}|دورة{format=course}> في {topic}
        !يوم {date}< الساعة {start_time}|>< في {city}|>
        بتنظيم من {organizer}
        يقدمها {speaker}
        <رسوم الاشتراك {price}|الحضور مجاني{price=0}>
        عدد المقاعد {capacity}
        آخر موعد للتسجيل {register_by}
