# A reply overrides what it quotes, and a correction what it corrects.
delivery_reply:
  about: "An e-mail about the delivery. | An e-mail thread"
  languages: en ar de fr es
  weight: 4
  fields:
    quantity: {type: integer, keys: qty units, says: "Number of units ordered | The quantity", chance: 0.8}
    delivery_date: {type: date, from: date, keys: delivery_day scheduled_date, says: "Date of the delivery", chance: 0.8}
    address: {keys: street_address location, says: "Address of the delivery", chance: 0.7}
    price: {type: number, keys: agreed_price amount, says: "The price", chance: 0.7}
    sender: {keys: from sender_name written_by, says: "Who wrote the message | Name of the sender", chance: 0.6}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
  pools: &replies
    text: |
      * {new}\n\n{header}\n{quote}
    new: |
      * {hi}\n{change} {change??} {rest?}\n{bye}\n{person:sender} | {change} {change?}\n\n{person:sender} | {from} {person:sender}\n\n{change} {rest?} | {hi}\n{change} {rest?}\n{bye}\n{person:sender} | {hi}\n{fine}\n{person:sender} | {from} {person:sender}\n{change} {change??}
    hi: |
      en [Hi/Hello/Good morning],
      ar مرحباً،
      de Guten Tag,
      fr Bonjour,
      es Hola,
    bye: |
      en [Thanks/Regards/Best],
      ar مع التحية،
      de Viele Grüße
      fr Cordialement,
      es Saludos,
    rest: |
      en Everything else stays the same. | The rest is fine. | Sorry for the bother.
      ar الباقي كما هو.
      de Alles andere bleibt.
      fr Le reste ne change pas.
      es Lo demás sigue igual.
    fine: |
      en All confirmed, thank you. | No changes from our side.
      ar نؤكد التفاصيل أدناه.
      de Passt so, danke.
      fr C'est confirmé.
      es Todo confirmado.
    header: |
      = style=angle
      en On {past}, {person} wrote: | On {past} at {clock}, {person} wrote:
      ar في {past}، كتب {person}:
      de Am {past} schrieb {person}:
      fr Le {past}, {person} a écrit :
      es El {past}, {person} escribió:
      = style=plain
      * [-----Original Message-----/---------- Forwarded message ----------/________________]\nFrom: {person}\nSent: {past}\n
    q: |
      * {angle:angle}
    from: |
      en From:
      ar من:
      de Von:
      fr De :
      es De:
    angle: |
      = style==angle
      * >
    quantity_line: |
      = on_quantity==new
      en {q} [Quantity/Qty/Units]: {many}
      ar {q} الكمية: {many}
      de {q} Menge: {many}
      fr {q} Quantité: {many}
      es {q} Cantidad: {many}
      = on_quantity=old
      en {q} [Quantity/Qty/Units]: {many:quantity}
      ar {q} الكمية: {many:quantity}
      de {q} Menge: {many:quantity}
      fr {q} Quantité: {many:quantity}
      es {q} Cantidad: {many:quantity}
    guests_line: |
      = on_guests==new
      en {q} [Guests/Party size/Attendees]: {many}
      ar {q} عدد الضيوف: {many}
      de {q} Personen: {many}
      fr {q} Invités: {many}
      es {q} Invitados: {many}
      = on_guests=old
      en {q} [Guests/Party size/Attendees]: {many:guests}
      ar {q} عدد الضيوف: {many:guests}
      de {q} Personen: {many:guests}
      fr {q} Invités: {many:guests}
      es {q} Invitados: {many:guests}
    price_line: |
      = on_price==new
      en {q} [Price/Agreed price/Quoted price]: {money}
      ar {q} السعر: {money}
      de {q} Preis: {money}
      fr {q} Prix: {money}
      es {q} Precio: {money}
      = on_price=old
      en {q} [Price/Agreed price/Quoted price]: {money:price}
      ar {q} السعر: {money:price}
      de {q} Preis: {money:price}
      fr {q} Prix: {money:price}
      es {q} Precio: {money:price}
    date_line: |
      = on_date==new
      en {q} Date: {future}
      ar {q} التاريخ: {future}
      de {q} Termin: {future}
      fr {q} Date: {future}
      es {q} Fecha: {future}
      = on_date=old
      en {q} Date: {future:date}
      ar {q} التاريخ: {future:date}
      de {q} Termin: {future:date}
      fr {q} Date: {future:date}
      es {q} Fecha: {future:date}
    time_line: |
      = on_time==new
      en {q} [Time/Start time]: {clock}
      ar {q} الساعة: {clock}
      de {q} Uhrzeit: {clock}
      fr {q} Heure: {clock}
      es {q} Hora: {clock}
      = on_time=old
      en {q} [Time/Start time]: {clock:time}
      ar {q} الساعة: {clock:time}
      de {q} Uhrzeit: {clock:time}
      fr {q} Heure: {clock:time}
      es {q} Hora: {clock:time}
    address_line: |
      = on_address==new
      en {q} [Address/Location]: {street}
      ar {q} العنوان: {street}
      de {q} Adresse: {street}
      fr {q} Adresse: {street}
      es {q} Dirección: {street}
      = on_address=old
      en {q} [Address/Location]: {street:address}
      ar {q} العنوان: {street:address}
      de {q} Adresse: {street:address}
      fr {q} Adresse: {street:address}
      es {q} Dirección: {street:address}
    title: |
      en Your delivery is booked.
      ar تفاصيل التوصيل
      de Ihre Lieferung
      fr Votre livraison
      es Su entrega
    quote: |
      * {q} {title}\n{q} Ref: {code:reference}\n{quantity_line}\n{date_line}\n{address_line}\n{price_line} | {q} {title}\n{price_line}\n{address_line}\n{date_line}\n{quantity_line} | {q} {title}\n{q} Ref: {code:reference}\n{date_line}\n{address_line}\n{price_line}\n{quantity_line}
    change: |
      = on_quantity=new
      en Make that {many:quantity} units. | We need {many:quantity} [units/pieces] after all. | Please change the quantity to {many:quantity}.
      ar عدّلوا الكمية إلى {many:quantity}.
      de Bitte die Menge auf {many:quantity} ändern.
      fr Finalement il nous faut {many:quantity} unités.
      es Al final necesitamos {many:quantity} unidades.
      = on_date=new
      en That day no longer works, so it's moved to {future:date}. | Let's do {future:date} instead. | It has been rescheduled for {future:date}.
      ar تم تغيير الموعد إلى {future:date}.
      de Wir verschieben auf den {future:date}.
      fr C'est déplacé au {future:date}.
      es Lo cambiamos al {future:date}.
      = on_address=new
      en Please use {street:address} instead of the address below. | We've moved, so come to {street:address}.
      ar العنوان الصحيح هو {street:address}.
      de Die Adresse ist jetzt {street:address}.
      fr La bonne adresse est {street:address}.
      es La dirección correcta es {street:address}.
      = on_price=new
      en As agreed by phone, the price is now {money:price}. | The price below is wrong, it should read {money:price}. | We settled on {money:price} instead.
      ar السعر الجديد هو {money:price}.
      de Der Preis beträgt jetzt {money:price}.
      fr Le prix passe à {money:price}.
      es El precio queda en {money:price}.
booking_reply:
  about: "An e-mail about the booking. | An e-mail thread"
  languages: en ar de fr es
  weight: 3
  fields:
    guests: {type: integer, keys: party_size headcount attendees, says: "Number of people", chance: 0.8}
    booking_date: {type: date, from: date, keys: booking_day scheduled_date, says: "Date of the booking", chance: 0.8}
    time: {type: text, explain: true, keys: start_time, says: "Time of the booking, 24-hour HH:MM", chance: 0.6}
    price: {type: number, keys: agreed_price amount, says: "The price", chance: 0.7}
    sender: {keys: from sender_name written_by, says: "Who wrote the message | Name of the sender", chance: 0.6}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
  pools:
    <<: *replies
    title: |
      en We confirm your booking.
      ar تأكيد الحجز
      de Ihre Buchung
      fr Votre réservation
      es Su reserva
    quote: |
      * {q} {title}\n{q} Ref: {code:reference}\n{guests_line}\n{date_line}\n{time_line}\n{price_line} | {q} {title}\n{price_line}\n{time_line}\n{date_line}\n{guests_line} | {q} {title}\n{q} Ref: {code:reference}\n{date_line}\n{time_line}\n{price_line}\n{guests_line}
    change: |
      = on_guests=new
      en We'll be {many:guests} people in the end. | The headcount is now {many:guests}.
      ar أصبح عدد الضيوف {many:guests}.
      de Wir sind jetzt {many:guests} Personen.
      fr Nous serons finalement {many:guests} personnes.
      es Al final seremos {many:guests} personas.
      = on_date=new
      en That day no longer works, so it's moved to {future:date}. | Let's do {future:date} instead. | It has been rescheduled for {future:date}.
      ar تم تغيير الموعد إلى {future:date}.
      de Wir verschieben auf den {future:date}.
      fr C'est déplacé au {future:date}.
      es Lo cambiamos al {future:date}.
      = on_time=new
      en Make it {clock:time} instead. | We'll start at {clock:time} rather than the time below.
      ar الساعة الجديدة {clock:time}.
      de Neue Uhrzeit: {clock:time}.
      fr Ce sera plutôt à {clock:time}.
      es Mejor a las {clock:time}.
      = on_price=new
      en As agreed by phone, the price is now {money:price}. | The price below is wrong, it should read {money:price}. | We settled on {money:price} instead.
      ar السعر الجديد هو {money:price}.
      de Der Preis beträgt jetzt {money:price}.
      fr Le prix passe à {money:price}.
      es El precio queda en {money:price}.
appointment_reply:
  about: "An e-mail about the appointment. | An e-mail thread"
  languages: en ar de fr es
  weight: 2
  fields:
    appointment_date: {type: date, from: date, keys: appointment_day scheduled_date, says: "Date of the appointment", chance: 0.8}
    time: {type: text, explain: true, keys: start_time, says: "Time of the appointment, 24-hour HH:MM", chance: 0.6}
    address: {keys: street_address location, says: "Address of the appointment", chance: 0.7}
    sender: {keys: from sender_name written_by, says: "Who wrote the message | Name of the sender", chance: 0.6}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
  pools:
    <<: *replies
    title: |
      en Your appointment details.
      ar تفاصيل الموعد
      de Ihr Termin
      fr Votre rendez-vous
      es Su cita
    quote: |
      * {q} {title}\n{q} Ref: {code:reference}\n{date_line}\n{time_line}\n{address_line} | {q} {title}\n{address_line}\n{time_line}\n{date_line} | {q} {title}\n{q} Ref: {code:reference}\n{time_line}\n{address_line}\n{date_line}
    change: |
      = on_date=new
      en That day no longer works, so it's moved to {future:date}. | Let's do {future:date} instead. | It has been rescheduled for {future:date}.
      ar تم تغيير الموعد إلى {future:date}.
      de Wir verschieben auf den {future:date}.
      fr C'est déplacé au {future:date}.
      es Lo cambiamos al {future:date}.
      = on_time=new
      en Make it {clock:time} instead. | We'll start at {clock:time} rather than the time below.
      ar الساعة الجديدة {clock:time}.
      de Neue Uhrzeit: {clock:time}.
      fr Ce sera plutôt à {clock:time}.
      es Mejor a las {clock:time}.
      = on_address=new
      en Please use {street:address} instead of the address below. | We've moved, so come to {street:address}.
      ar العنوان الصحيح هو {street:address}.
      de Die Adresse ist jetzt {street:address}.
      fr La bonne adresse est {street:address}.
      es La dirección correcta es {street:address}.
collection_reply:
  about: "An e-mail about the collection. | An e-mail thread"
  languages: en ar de fr es
  weight: 2
  fields:
    quantity: {type: integer, keys: qty units, says: "Number of units ordered | The quantity", chance: 0.8}
    price: {type: number, keys: agreed_price amount, says: "The price", chance: 0.7}
    collection_date: {type: date, from: date, keys: collection_day scheduled_date, says: "Date of the collection", chance: 0.8}
    time: {type: text, explain: true, keys: start_time, says: "Time of the collection, 24-hour HH:MM", chance: 0.6}
    sender: {keys: from sender_name written_by, says: "Who wrote the message | Name of the sender", chance: 0.6}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
  pools:
    <<: *replies
    title: |
      en Collection arranged as follows.
      ar تفاصيل الاستلام
      de Ihre Abholung
      fr Votre retrait
      es Su recogida
    quote: |
      * {q} {title}\n{q} Ref: {code:reference}\n{quantity_line}\n{price_line}\n{date_line}\n{time_line} | {q} {title}\n{time_line}\n{date_line}\n{price_line}\n{quantity_line} | {q} {title}\n{q} Ref: {code:reference}\n{price_line}\n{date_line}\n{time_line}\n{quantity_line}
    change: |
      = on_quantity=new
      en Make that {many:quantity} units. | We need {many:quantity} [units/pieces] after all. | Please change the quantity to {many:quantity}.
      ar عدّلوا الكمية إلى {many:quantity}.
      de Bitte die Menge auf {many:quantity} ändern.
      fr Finalement il nous faut {many:quantity} unités.
      es Al final necesitamos {many:quantity} unidades.
      = on_price=new
      en As agreed by phone, the price is now {money:price}. | The price below is wrong, it should read {money:price}. | We settled on {money:price} instead.
      ar السعر الجديد هو {money:price}.
      de Der Preis beträgt jetzt {money:price}.
      fr Le prix passe à {money:price}.
      es El precio queda en {money:price}.
      = on_date=new
      en That day no longer works, so it's moved to {future:date}. | Let's do {future:date} instead. | It has been rescheduled for {future:date}.
      ar تم تغيير الموعد إلى {future:date}.
      de Wir verschieben auf den {future:date}.
      fr C'est déplacé au {future:date}.
      es Lo cambiamos al {future:date}.
      = on_time=new
      en Make it {clock:time} instead. | We'll start at {clock:time} rather than the time below.
      ar الساعة الجديدة {clock:time}.
      de Neue Uhrzeit: {clock:time}.
      fr Ce sera plutôt à {clock:time}.
      es Mejor a las {clock:time}.
corrected_message:
  about: "A message about a delivery."
  languages: en ar de fr es
  weight: 2.5
  fields:
    quantity: {type: integer, keys: qty units, says: "Number of units ordered | The quantity", chance: 0.8}
    price: {type: number, keys: agreed_price amount, says: "The price", chance: 0.7}
    delivery_date: {type: date, from: date, keys: delivery_day scheduled_date, says: "Date of the delivery", chance: 0.8}
    address: {keys: street_address location, says: "Address of the delivery", chance: 0.7}
    sender: {keys: from sender_name written_by, says: "Who wrote the message | Name of the sender", chance: 0.6}
    reference: {keys: ref reference_number, says: "The reference number", chance: 0.4}
  pools:
    text: |
      * {person:sender}: {fact} {fact+} | {fact} {fact+}\n- {person:sender}
    oops: |
      en [, sorry, I mean/... no wait,/, scratch that,/, oops, make that/, actually no,]
      ar ، عفواً أقصد
      de , nein, ich meine
      fr , pardon, plutôt
      es , perdón, quise decir
    fact: |
      = on_quantity=yes
      en [We need/Send/Units needed:] {many:quantity}. | [We need/Send/Units needed:] {many}{oops} {many:quantity}.
      ar الكمية {many:quantity}. | الكمية {many}{oops} {many:quantity}.
      de Menge: {many:quantity}. | Menge: {many}{oops} {many:quantity}.
      fr Quantité : {many:quantity}. | Quantité : {many}{oops} {many:quantity}.
      es Cantidad: {many:quantity}. | Cantidad: {many}{oops} {many:quantity}.
      = on_price=yes
      en [The price is/It comes to] {money:price}. | [The price is/It comes to] {money}{oops} {money:price}.
      ar السعر {money:price}. | السعر {money}{oops} {money:price}.
      de Der Preis ist {money:price}. | Der Preis ist {money}{oops} {money:price}.
      fr Le prix est {money:price}. | Le prix est {money}{oops} {money:price}.
      es El precio es {money:price}. | El precio es {money}{oops} {money:price}.
      = on_date=yes
      en [Delivery is on/Deliver on] {future:date}. | [Delivery is on/Deliver on] {future}{oops} {future:date}.
      ar التوصيل بتاريخ {future:date}. | التوصيل بتاريخ {future}{oops} {future:date}.
      de Lieferung am {future:date}. | Lieferung am {future}{oops} {future:date}.
      fr Livraison le {future:date}. | Livraison le {future}{oops} {future:date}.
      es Entrega el {future:date}. | Entrega el {future}{oops} {future:date}.
      = on_address=yes
      en [It goes to/The address is] {street:address}. | [It goes to/The address is] {street}{oops} {street:address}.
      ar العنوان {street:address}. | العنوان {street}{oops} {street:address}.
      de Die Adresse ist {street:address}. | Die Adresse ist {street}{oops} {street:address}.
      fr L'adresse est {street:address}. | L'adresse est {street}{oops} {street:address}.
      es La dirección es {street:address}. | La dirección es {street}{oops} {street:address}.
