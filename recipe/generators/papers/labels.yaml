# The labels of form fields, in the columns of words.yaml. They also give each field its keys.
name: Name;Full name|Name|Nom complet;Nom et prénom|Nombre completo;Nombre y apellidos|الاسم;الاسم الكامل|Nome e cognome|Naam|Nome completo|Imię i nazwisko|Adı Soyadı|Nama lengkap|姓名
first_name: First name;Given name;Forename|Vorname|Prénom|Nombre|الاسم الأول|Nome|Voornaam|Primeiro nome|Imię|Adı|Nama depan|名
last_name: Last name;Surname;Family name|Nachname;Familienname|Nom de famille|Apellidos|اسم العائلة|Cognome|Achternaam|Sobrenome|Nazwisko|Soyadı|Nama belakang|姓
address: Address;Postal address;Mailing address|Anschrift;Adresse|Adresse|Dirección;Domicilio|العنوان|Indirizzo|Adres|Endereço|Adres|Adres|Alamat|地址
street: Street;Street address;Address line 1|Straße und Hausnummer|Rue|Calle|الشارع|Via|Straat|Rua|Ulica|Sokak|Jalan|街道
city: City;Town|Ort;Stadt|Ville|Ciudad;Localidad|المدينة|Città|Plaats|Cidade|Miasto|Şehir|Kota|城市
postal_code: Postal code;ZIP code;Postcode;ZIP|PLZ|Code postal|Código postal|الرمز البريدي|CAP|Postcode|CEP|Kod pocztowy|Posta kodu|Kode pos|邮编
location: Location;Address|Wohnort|Adresse|Residencia|محل الإقامة|Residenza|Woonplaats|Cidade|Adres|Adres|Domisili|现居地
phone: Phone;Tel.;Phone number;Telephone;Contact number|Telefon|Téléphone|Teléfono|الهاتف;رقم الجوال|Telefono|Telefoon|Telefone|Telefon|Telefon|Telepon|电话
email: Email;E-mail;Email address|E-Mail|Courriel;E-mail|Correo electrónico|البريد الإلكتروني|Email|E-mail|E-mail|E-mail|E-posta|Email|邮箱
date_of_birth: Date of birth;DOB;Birth date|Geburtsdatum|Date de naissance|Fecha de nacimiento|تاريخ الميلاد|Data di nascita|Geboortedatum|Data de nascimento|Data urodzenia|Doğum tarihi|Tanggal lahir|出生日期
job_title: Position;Job title;Designation;Role|Position|Poste|Puesto|المسمى الوظيفي|Ruolo|Functie|Cargo|Stanowisko|Pozisyon|Jabatan|职位
employer: Employer;Company;Organization|Arbeitgeber|Employeur|Empresa|جهة العمل|Azienda|Werkgever|Empresa|Pracodawca|Şirket|Perusahaan|公司
period: Duration;Period;Dates|Zeitraum|Période|Periodo|الفترة|Periodo|Periode|Período|Okres|Dönem|Periode|时间
reference: Reference;Reference number;Ref. No.|Aktenzeichen;Referenz|Référence|Referencia|الرقم المرجعي|Riferimento|Kenmerk|Protocolo|Numer sprawy|Referans no|Nomor referensi|编号
date_signed: Date signed;Signed on;Signature date|Unterschrieben am|Signé le|Fecha de firma|تاريخ التوقيع|Firmato il|Ondertekend op|Assinado em|Data podpisu|İmza tarihi|Tanggal tanda tangan|签字日期
issue_date: Date of issue;Issue date;Issued on|Ausgestellt am|Délivré le|Fecha de expedición|تاريخ الإصدار|Data di rilascio|Datum van afgifte|Data de emissão|Data wydania|Veriliş tarihi|Tanggal terbit|签发日期
expiry_date: Expiry date;Valid until;Expires;Expiration date|Gültig bis|Expire le|Válido hasta|تاريخ الانتهاء|Scadenza|Geldig tot|Validade|Ważne do|Son geçerlilik|Berlaku hingga|有效期至
start_date: Start date;Starting on;First day|Beginn|Date de début|Fecha de inicio|تاريخ البدء|Data di inizio|Startdatum|Data de início|Data rozpoczęcia|Başlangıç tarihi|Tanggal mulai|开始日期
id_number: ID number;ID No.;Identity number|Ausweisnummer|Numéro d'identité|DNI|رقم الهوية|Numero documento|Documentnummer|RG|Numer dokumentu|Kimlik no|NIK|证件号码
birthplace: Place of birth;Birthplace|Geburtsort|Lieu de naissance|Lugar de nacimiento|مكان الميلاد|Luogo di nascita|Geboorteplaats|Naturalidade|Miejsce urodzenia|Doğum yeri|Tempat lahir|出生地
fee: Fee;Fee paid;Fee amount|Gebühr|Frais|Cuota|الرسوم|Quota|Kosten|Taxa|Opłata|Ücret|Biaya|费用
newsletter: Newsletter;Subscribe to newsletter|Newsletter|Newsletter|Recibir boletín|الاشتراك في النشرة|Newsletter|Nieuwsbrief|Receber novidades|Newsletter|Bülten|Buletin|订阅通讯
payment_method: Payment method;Paid by;Method of payment|Zahlungsart|Mode de paiement|Forma de pago|طريقة الدفع|Pagamento|Betaalwijze|Forma de pagamento
marital_status: Marital status;Civil status|Familienstand|Situation familiale|Estado civil|الحالة الاجتماعية|Stato civile|Burgerlijke staat|Estado civil
tracking_number: Tracking number;Tracking No.;Waybill|Sendungsnummer|Numéro de suivi|Número de seguimiento|رقم الشحنة|Numero spedizione|Zendingnummer|Código de rastreio
weight_kg: Weight (kg);Gross weight kg|Gewicht (kg)|Poids (kg)|Peso (kg)|الوزن (كجم)|Peso (kg)|Gewicht (kg)|Peso (kg)
packages: Packages;Number of pieces;Parcels|Anzahl Pakete|Nombre de colis|Bultos|عدد الطرود|Colli|Aantal colli|Volumes
fragile: Fragile;Fragile contents|Zerbrechlich|Fragile|Frágil|قابل للكسر|Fragile|Breekbaar|Frágil
salary: Salary;Annual salary;Yearly pay|Jahresgehalt|Salaire annuel|Salario anual|الراتب السنوي
department: Department;Dept.;Division|Abteilung|Service|Departamento|القسم
driving_licence: Driving licence;Has driver's license|Führerschein|Permis de conduire|Carné de conducir|رخصة قيادة
relocate: Willing to relocate;Open to relocation|Umzugsbereit|Mobilité géographique|Dispuesto a mudarse|الاستعداد للانتقال
policy_number: Policy number;Policy No.;Insurance number|Versicherungsnummer|Numéro de police|Número de póliza|رقم الوثيقة
incident_date: Date of incident;Incident date;Date of loss|Schadentag|Date du sinistre|Fecha del siniestro|تاريخ الحادث
description: Description;What happened;Incident details|Hergang|Circonstances|Descripción|وصف الحادث
amount_claimed: Amount claimed;Claim amount;Estimated loss|Schadenhöhe|Montant réclamé|Importe reclamado|مبلغ المطالبة
deductible: Deductible;Excess|Selbstbeteiligung|Franchise|Franquicia|مبلغ التحمل
police_notified: Police notified;Reported to police|Polizei informiert|Police prévenue|Policía avisada|تم إبلاغ الشرطة
plate: Licence plate;Registration number;Plate No.|Kennzeichen|Immatriculation|Matrícula|رقم اللوحة
make: Make;Vehicle make;Manufacturer|Marke|Marque|Marca|الماركة
colour: Colour;Color|Farbe|Couleur|Color|اللون
mileage: Mileage;Odometer;Odometer reading|Kilometerstand|Kilométrage|Kilometraje|قراءة العداد
serial_number: Serial number;Serial No.|Seriennummer|Numéro de série|Número de serie|الرقم التسلسلي
inspector: Inspector;Inspected by|Prüfer|Contrôleur|Inspector|اسم الفاحص
inspection_date: Inspection date;Date inspected|Prüfdatum|Date du contrôle|Fecha de inspección|تاريخ الفحص
next_inspection: Next inspection;Next inspection due|Nächste Prüfung|Prochain contrôle|Próxima inspección|الفحص القادم
outcome: Result;Outcome;Overall result|Ergebnis|Résultat|Resultado|النتيجة
priority: Priority;Urgency|Priorität|Priorité|Prioridad|الأولوية
check_in: Check-in;Arrival;Arrival date|Anreise|Arrivée|Llegada|تاريخ الوصول
nights: Nights;Number of nights|Nächte|Nuits|Noches|عدد الليالي
adults: Adults;Number of adults|Erwachsene|Adultes|Adultos|البالغون
children: Children;Number of children|Kinder|Enfants|Niños|عدد الأطفال
breakfast: Breakfast included;Breakfast|Frühstück|Petit-déjeuner|Desayuno|شامل الإفطار
total: Total;Total price;Total amount|Gesamtpreis|Total|Importe total|الإجمالي
deposit: Deposit;Deposit paid|Anzahlung|Acompte|Anticipo|العربون
doctor: Doctor;Physician;Attending doctor|Arzt|Médecin|Médico|الطبيب
allergies: Allergies;Drug allergies;Allergic to|Allergien|Allergies|Alergias|الحساسية
smoker: Smoker;Smokes|Raucher|Fumeur|Fumador|مدخن
fasting: Fasting;Patient fasting|Nüchtern|À jeun|En ayunas|صائم
collected_on: Collected on;Collection date;Sample date|Entnahme am|Prélevé le|Fecha de toma|تاريخ سحب العينة
refills: Refills;Repeats|Wiederholungen|Renouvellements|Repeticiones|مرات التكرار
course: Course;Programme;Course title|Kurs|Formation|Curso|الدورة
hours: Hours;Total hours|Stunden|Heures|Horas|عدد الساعات
issuer: Issued by;Issuer;Issuing body|Aussteller|Délivré par|Expedido por|جهة الإصدار
meeting_date: Date;Meeting date;Held on|Datum|Date|Fecha|تاريخ الاجتماع
chair: Chair;Chaired by;Chairperson|Leitung|Président de séance|Preside|رئيس الاجتماع
attendees: Attendees;Present;Participants|Anwesend|Présents|Asistentes|الحضور
absent: Absent;Apologies;Absentees|Entschuldigt|Excusés|Ausentes|الغياب
next_meeting: Next meeting;Next meeting date|Nächster Termin|Prochaine réunion|Próxima reunión|الاجتماع القادم
days: Days requested;Number of days|Anzahl Tage|Nombre de jours|Días solicitados|عدد الأيام
approved: Approved;Request approved|Genehmigt|Accordé|Aprobado|تمت الموافقة
manager: Manager;Supervisor;Line manager|Vorgesetzter|Responsable|Supervisor|المدير المباشر
iban: IBAN;Bank account;Account number|IBAN|IBAN|IBAN|رقم الحساب
loan_amount: Loan amount;Amount requested|Kreditbetrag|Montant demandé|Importe solicitado|مبلغ التمويل
action_items: Action items;Actions;Next steps|Aufgaben|Actions|Tareas|المهام
task: Task;Action|Aufgabe|Action|Tarea|المهمة
owner: Owner;Assigned to;Responsible|Zuständig|Responsable|Responsable|المسؤول
due_date: Due;Due date;Deadline|Frist|Échéance|Plazo|الموعد
medications: Medications;Medicines;Prescribed drugs|Medikamente|Médicaments|Medicamentos|الأدوية
drug: Drug;Medicine;Medication|Arzneimittel|Médicament|Medicamento|الدواء
dose: Dose;Strength;Dosage|Dosis|Dosage|Dosis|الجرعة
quantity: Quantity;Qty|Menge|Quantité|Cantidad|الكمية
results: Results;Test results;Tests|Befunde|Résultats|Resultados|النتائج
test: Test;Analyte;Test name|Parameter|Analyse|Prueba|التحليل
value: Value;Result|Wert|Valeur|Valor|القيمة
unit: Unit;Units|Einheit|Unité|Unidad|الوحدة
# People
applicant: Applicant|Antragsteller|Demandeur|Solicitante|مقدم الطلب|Richiedente|Aanvrager|Requerente|Wnioskodawca|Başvuran|Pemohon|申请人
emergency_contact: Emergency contact;Next of kin|Notfallkontakt|Personne à prévenir|Contacto de emergencia|جهة اتصال الطوارئ|Contatto di emergenza|Noodcontact|Contato de emergência
spouse: Spouse;Partner|Ehepartner|Conjoint|Cónyuge|الزوج/الزوجة|Coniuge|Partner|Cônjuge|Małżonek|Eşi|Pasangan|配偶
sender: Sender;Shipper|Absender|Expéditeur|Remitente|المرسل|Mittente|Afzender|Remetente
recipient: Recipient;Consignee;Receiver|Empfänger|Destinataire|Destinatario|المستلم|Destinatario|Ontvanger|Destinatário
claimant: Claimant;Policyholder;Insured|Versicherungsnehmer|Assuré|Asegurado|المؤمن له
witness: Witness|Zeuge|Témoin|Testigo|الشاهد
patient: Patient|Patient|Patient|Paciente|المريض
student: Student;Pupil|Schüler|Élève|Alumno|الطالب
guardian: Guardian;Parent|Erziehungsberechtigter|Représentant légal|Tutor|ولي الأمر
guarantor: Guarantor;Co-signer|Bürge|Garant|Avalista|الكفيل
# Options
cash: Cash|Bar|Espèces|Efectivo|نقداً|Contanti|Contant|Dinheiro
card: Card;Credit card|Karte|Carte bancaire|Tarjeta|بطاقة|Carta|Pinpas|Cartão
bank_transfer: Bank transfer;Wire|Überweisung|Virement|Transferencia|تحويل بنكي|Bonifico|Overschrijving|Transferência
single: Single|ledig|Célibataire|Soltero/a|أعزب|Celibe/nubile|Ongehuwd|Solteiro(a)
married: Married|verheiratet|Marié(e)|Casado/a|متزوج|Coniugato/a|Gehuwd|Casado(a)
divorced: Divorced|geschieden|Divorcé(e)|Divorciado/a|مطلق|Divorziato/a|Gescheiden|Divorciado(a)
pass: Pass;Passed|bestanden|Favorable|Apto|ناجح
fail: Fail;Failed|nicht bestanden|Défavorable|No apto|راسب
low: Low|niedrig|Basse|Baja|منخفضة
medium: Medium|mittel|Moyenne|Media|متوسطة
high: High|hoch|Haute|Alta|عالية
# Short lists and their columns
sessions: Sessions;Talks;Workshops|Vorträge|Séances|Sesiones|الجلسات
products: Products;Items;Articles|Produkte|Produits|Productos|المنتجات
staff: Staff;Employees;Staff members|Mitarbeitende|Salariés|Empleados|الموظفون
bookings: Bookings;Reservations|Buchungen|Réservations|Reservas|الحجوزات
deliveries: Deliveries;Shipments|Lieferungen|Livraisons|Entregas|الشحنات
vehicles: Vehicles;Cars|Fahrzeuge|Véhicules|Vehículos|المركبات
players: Players;Competitors|Spieler|Joueurs|Jugadores|اللاعبون
expenses: Expenses;Expense items|Ausgaben|Dépenses|Gastos|المصروفات
weekday: Day;Weekday|Tag|Jour|Día|اليوم
day: Date|Datum|Date|Fecha|التاريخ
time: Time;Start time|Uhrzeit|Heure|Hora|الوقت
room: Room;Venue|Raum|Salle|Sala|القاعة
session: Session;Title;Topic|Thema|Sujet|Tema|الموضوع
speaker: Speaker;Presenter|Referent|Intervenant|Ponente|المتحدث
category: Category;Section|Kategorie|Catégorie|Categoría|الفئة
product: Product;Item;Product name|Artikel|Produit|Producto|المنتج
supplier: Supplier;Vendor|Lieferant|Fournisseur|Proveedor|المورد
price: Price;Unit price|Preis|Prix|Precio|السعر
employee: Name;Employee;Employee name|Name|Nom|Nombre|الاسم
extension: Extension;Phone extension|Durchwahl|Poste téléphonique|Extensión|التحويلة
guest: Guest;Name;Guest name|Gast|Client|Huésped|النزيل
customer: Customer;Client|Kunde|Client|Cliente|العميل
destination: Destination;City|Zielort|Destination|Destino|الوجهة
player: Player;Name|Name|Joueur|Jugador|اللاعب
club: Club;Team|Verein|Club|Equipo|الفريق
points: Points;Score|Punkte|Points|Puntos|النقاط
expense: Expense;Description|Posten|Libellé|Concepto|البند
amount: Amount;Cost|Betrag|Montant|Importe|المبلغ
sum: Total;Grand total;Sum|Summe;Gesamt|Total|Total;Suma|المجموع
prepared_by: Prepared by;Compiled by|Erstellt von|Établi par|Elaborado por|إعداد
# Lists of tick boxes
services: Services requested;Selected services;Extras chosen|Gewünschte Leistungen|Services demandés|Servicios solicitados|الخدمات المطلوبة
enclosures: Documents enclosed;Enclosures;Attached documents|Anlagen|Pièces jointes|Documentos adjuntos|المرفقات
