# How the value of each field is made. A field that is not here is a code.
makers:
  date 2019 2021: date_signed issue_date incident_date inspection_date collected_on meeting_date
  date 2022 2024: start_date check_in next_inspection next_meeting due_date day
  date 2025 2034: expiry_date
  date 1950 2003: date_of_birth
  bool: newsletter fragile driving_licence relocate police_notified breakfast smoker fasting approved
  money 15 400: fee deposit deductible price amount
  money 450 9000: total amount_claimed
  money 18000 120000: salary loan_amount
  int 1 6: packages nights adults
  int 0 4: children refills
  int 2 40: hours days quantity points
  int 900 240000: mileage
  decimal 0 90: weight_kg value
  person: inspector doctor chair manager owner speaker employee guest customer player prepared_by
  people: attendees absent
  company: employer issuer supplier
  city: birthplace destination
  job: job_title
  phone: phone
  email: email
  choice cash card/credit_card bank_transfer/transfer: payment_method
  choice single married divorced: marital_status
  choice pass/passed fail/failed: outcome
  choice low medium high: priority
  word department: department
  word incident: description
  word car_make: make
  word colour: colour
  word weekday: weekday
  word room: room
  word session: session
  word category: category
  word product: product
  word expense: expense
  club: club
  clock: time
  code x###: extension
  some service: services
  some enclosure: enclosures
  word subject: course
  word task: task
  word drug: drug
  word analyte: test
  word lab_unit: unit
  some drug: allergies
  "code DE#################### GB##????############## SA######################": iban
  "code ???-#### ??##-??? ####???": plate
  "code %0mg %00mg %5mg": dose
tables:
  action_items: task owner due_date
  medications: drug dose quantity
  results: test value unit
# The languages of its title are those of a form. "holder" is a person whose role is not printed.
forms:
  membership:
    title: Membership Application;Registration Form;Club Sign-up|Aufnahmeantrag|Bulletin d'adhésion|Solicitud de alta|استمارة عضوية|Modulo di iscrizione|Inschrijfformulier|Ficha de inscrição|Formularz zgłoszeniowy|Üyelik Formu|Formulir Pendaftaran|会员申请表
    people: holder
    fields: reference start_date fee payment_method newsletter iban date_signed
  permit:
    title: Residence Permit Application;Visa Application|Visumantrag|Demande de visa|Solicitud de visado|طلب تأشيرة|Domanda di visto|Visumaanvraag|Pedido de visto|Wniosek wizowy|Vize Başvurusu|Permohonan Visa|签证申请表
    people: applicant spouse
    fields: reference fee date_signed
  identity_card:
    title: Identity Card;Staff Pass;Resident Card|Ausweis|Carte d'identité|Documento de identidad|بطاقة هوية|Carta d'identità|Identiteitskaart|Carteira de identidade|Legitymacja|Kimlik Kartı|Kartu Identitas|身份证件
    people: holder
    fields: id_number birthplace issue_date expiry_date marital_status job_title
  shipping_label:
    title: Shipping Label;Consignment Note;Express Parcel|Paketschein|Bordereau d'envoi|Etiqueta de envío|بوليصة شحن|Lettera di vettura|Verzendlabel|Etiqueta de envio
    people: sender recipient
    fields: tracking_number weight_kg packages fragile fee
  job_application:
    title: Job Application;Application for Employment|Bewerbungsbogen|Fiche de candidature|Solicitud de empleo|طلب توظيف
    people: holder
    fields: job_title department salary start_date driving_licence relocate marital_status date_signed
  claim:
    title: Insurance Claim Form;Notice of Loss|Schadenanzeige|Déclaration de sinistre|Parte de siniestro|نموذج مطالبة تأمين
    people: claimant witness
    fields: policy_number incident_date description amount_claimed deductible police_notified date_signed
  vehicle_inspection:
    title: Vehicle Inspection Report;Roadworthiness Test|Prüfbericht|Contrôle technique|Inspección técnica|تقرير فحص مركبة
    fields: plate make colour mileage inspector inspection_date next_inspection outcome fee
  equipment_inspection:
    title: Equipment Check;Lift Inspection Record;Fire Safety Inspection|Wartungsprotokoll|Fiche de vérification|Acta de revisión|تقرير فحص معدات
    fields: serial_number reference department inspector inspection_date next_inspection outcome priority
  booking:
    title: Booking Confirmation;Guest Registration|Buchungsbestätigung|Confirmation de réservation|Confirmación de reserva|تأكيد حجز
    people: holder
    fields: reference check_in nights adults children breakfast total deposit payment_method
  patient_intake:
    title: New Patient Form;Admission Record|Patientenaufnahme|Fiche d'admission|Ficha de ingreso|استمارة دخول مريض
    people: patient emergency_contact
    fields: policy_number doctor allergies smoker weight_kg
  prescription:
    title: Prescription;Rx|Rezept|Ordonnance|Receta médica|وصفة طبية
    people: patient
    fields: doctor issue_date refills allergies medications
  lab_report:
    title: Laboratory Report;Blood Test Results|Laborbefund|Compte rendu d'analyses|Informe de laboratorio|تقرير مختبر
    people: patient
    fields: reference doctor collected_on fasting results
  certificate:
    title: Certificate of Completion;Training Record|Teilnahmebescheinigung|Attestation de formation|Certificado de formación|شهادة إتمام دورة
    people: holder
    fields: course hours issuer issue_date expiry_date serial_number outcome
  minutes:
    title: Meeting Minutes;Board Meeting Notes;Weekly Sync|Protokoll|Compte rendu de réunion|Acta de reunión|محضر اجتماع
    fields: meeting_date department chair attendees absent next_meeting action_items
  leave_request:
    title: Leave Request;Time Off Form|Urlaubsantrag|Demande de congé|Solicitud de vacaciones|طلب إجازة
    people: holder
    fields: department job_title start_date days manager approved date_signed
  enrolment:
    title: Enrolment Form;Student Registration|Anmeldung|Fiche d'inscription|Matrícula|استمارة تسجيل طالب
    people: student guardian
    fields: course start_date fee payment_method allergies
  loan_application:
    title: Loan Application;Credit Request|Kreditantrag|Demande de prêt|Solicitud de préstamo|طلب تمويل
    people: applicant guarantor
    fields: loan_amount reference iban approved date_signed
