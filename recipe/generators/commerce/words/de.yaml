invoice: Rechnung|RECHNUNG|Rechnung|Schlussrechnung
credit_note: Gutschrift
quote: Angebot|Kostenvoranschlag
purchase_order: Bestellung
order_confirmation: Auftragsbestätigung|Bestellbestätigung
receipt: Kassenbon|Quittung|Kundenbeleg
number_mark: Nr.|Nr.|_
dated: vom
number: Nr.|Nummer|Belegnummer
invoice_number: Rechnungsnummer|Rechnungs-Nr.|Rechnung Nr.|Re.-Nr.|Belegnr.|Rechnungsnr.
invoice_date: Datum|Rechnungsdatum|Belegdatum|Re.-Datum
day: Datum
due_date: Fällig am|Zahlbar bis|Fälligkeitsdatum
valid_until: Gültig bis
delivery_date: Lieferdatum|Liefertermin
period: Leistungszeitraum|Abrechnungszeitraum
customer_number: Kundennummer|Kd.-Nr.|Kunden-Nr.
po_number: Bestellnummer|Ihre Bestellung|Bestell-Nr.
other_reference: Lieferschein|Projekt|Vertragsnr.|Kostenstelle
original_invoice: Zu Rechnung
contact: Ansprechpartner|Bearbeiter
currency: Währung
seller: Verkäufer|Rechnungssteller|Lieferant
supplier: Lieferant
buyer: Rechnungsadresse|Kunde|Käufer|Auftraggeber
tax_id: USt-IdNr.|USt-ID|UID
registration: HRB|Amtsgericht Köln HRB
bank: Sparkasse ~|Volksbank ~|~ Bank AG
page: Seite < von >|Seite <
position: Pos.|Pos|Nr.
description: Bezeichnung|Beschreibung|Artikel|Leistung
sku: Art.-Nr.|Artikelnummer
quantity: Menge|Anzahl|Anz.
hours: Stunden
unit: Einheit|ME
unit_price: Einzelpreis|E-Preis|Preis|Preis/Einh.
amount: Gesamt|Betrag|Gesamtpreis|G-Preis
tax_rate: MwSt.|USt. %
tax_column: Steuerbetrag
carried: Übertrag
section_total: Summe Titel
subtotal: Zwischensumme|Warenwert|Summe Positionen
net: Nettobetrag|Summe netto|Netto|Gesamt netto
discount: Rabatt|Nachlass
shipping: Versandkosten|Fracht|Porto
service_charge: Bedienung
tax: MwSt.|zzgl. USt.|Umsatzsteuer|USt
tax_included: enthaltene MwSt.|inkl. MwSt.|davon USt.
tax_total: Steuer gesamt
total: Gesamtbetrag|Summe|Endbetrag|Bruttobetrag|Gesamtsumme
amount_paid: Bereits bezahlt|Anzahlung
amount_due: Offener Betrag|Restbetrag|Noch zu zahlen
payment_terms: Zahlungsbedingungen|Zahlungsziel
term: < Tage netto|innerhalb von < Tagen ohne Abzug|< Tage
payment_method: Zahlungsart
method: Überweisung|Lastschrift|PayPal|Kreditkarte
pay_by: Bitte überweisen Sie den Betrag bis zum <.|Zahlbar ohne Abzug bis <
paid_note: Betrag dankend erhalten.|Bezahlt
unpaid_note: Noch nicht bezahlt|Die Ware bleibt bis zur Bezahlung unser Eigentum.
intro: Wir berechnen Ihnen wie folgt|Sehr geehrte Damen und Herren, vielen Dank für Ihren Auftrag.
closing: Vielen Dank für Ihr Vertrauen.|Es gelten unsere AGB.
regards: Mit freundlichen Grüßen
serial: Seriennr.|Charge
item_note: gemäß Absprache|inkl. 24 Monate Garantie|Lieferung erfolgt separat
goods_unit: Stk|Stück|St.|m|Pck.|kg
service_unit: Std.|h|Tag|pauschal
receipt_number: Bon-Nr.|Beleg
cashier: Es bediente Sie|Kassierer
table: Tisch
till: Kasse|Filiale
cash: Bar|Bargeld
card: EC-Karte|girocard|Kartenzahlung
change: Rückgeld|Zurück
welcome: Herzlich willkommen
farewell: Vielen Dank für Ihren Einkauf|Auf Wiedersehen
firm: "{brand} {legal}|~ {sector} {legal}|{sector} ~|{brand} {sector} {legal}"
sector: Elektro|Haustechnik|Bürobedarf|Logistik|Bau|IT-Service|Werbeagentur|Großhandel|Maschinenbau
legal: GmbH|GmbH|AG|GmbH & Co. KG|e.K.|UG
groceries_firm: "{brand} Markt|Frischemarkt ~|Drogerie ~"
dishes_firm: Gasthaus ~|Café {brand}|Bäckerei ~
goods: "{thing}|{thing} {quality}|{thing} {quality} mit {part}"
thing: Bürostuhl|Kopierpapier|Tonerkartusche|Netzwerkkabel|Sechskantschraube|Kugellager|Kupferrohr|Arbeitshandschuhe|LED-Leuchte|Wandfarbe|Bremsbeläge|Ölfilter|Aktenordner|Steckdose|Schreibtisch|Dichtungsring|Faltkarton|Waschtischarmatur|Akkuschrauber|Monitor
quality: verzinkt|weiß|schwarz|Edelstahl|Profi|höhenverstellbar|Standard|extra stark
part: Halterung|Zubehör|Abdeckung|Montagesatz
services: "{job}|{work} {subject}|{work} und {work} {subject}"
job: Arbeitszeit Monteur|Anfahrtspauschale|Beratung|Projektleitung|Finanzbuchhaltung|Reisekosten|Entsorgung|Übersetzung|Malerarbeiten
work: Wartung|Reparatur|Montage|Prüfung|Planung|Reinigung|Einrichtung
subject: Heizungsanlage|Webseite|Server|Aufzug|Dachrinne|Telefonanlage|Onlineshop|Lüftung
scope: KW %#|Phase %|vor Ort|März|2. OG
hotel: Übernachtung|Doppelzimmer|Frühstück|Tiefgarage|Minibar|Kurtaxe
utility: Grundpreis|Arbeitspreis Strom|Netzentgelt|Messstellenbetrieb|DSL 100 Flat|Mobilfunk Tarif M|Abwasser
groceries: Vollmilch|Bio Bananen|Roggenbrot|Butter|Gouda jung|Mineralwasser|Hähnchenbrust|Rispentomaten|Joghurt Natur|Spülmittel|Apfelsaft|Eier Freiland|Pfand|Schokolade|Kartoffeln|Zahnpasta
dishes: Wiener Schnitzel|Pils vom Fass|Apfelschorle|Käsespätzle|Currywurst|Milchkaffee|Tagessuppe|Gem. Salat|Brezel|Apfelstrudel
statement: Kontoauszug|Umsatzübersicht
statement_period: Zeitraum
statement_date: Erstellt am
holder: Kontoinhaber
bank_account: Kontonummer|Konto-Nr.
card_number: Kartennummer
branch: BLZ|Filiale
opening_balance: Alter Kontostand|Anfangssaldo
closing_balance: Neuer Kontostand|Endsaldo
total_credits: Summe Gutschriften
total_debits: Summe Belastungen
minimum_payment: Mindestbetrag
credit_limit: Kreditrahmen
value_date: Valuta|Wertstellung
details: Buchungstext|Vorgang|Verwendungszweck
reference: Referenz
debit: Soll|Belastung
credit: Haben|Gutschrift
signed_amount: Betrag
balance: Saldo
money_in: Gehalt <|Gutschrift >|Bareinzahlung|Erstattung <
money_out: Lastschrift <|Kartenzahlung <|Dauerauftrag Miete|Geldautomat %###|Überweisung an >|Kontoführung
card_credit: Zahlungseingang|Gutschrift
payslip: Gehaltsabrechnung|Lohnabrechnung
employee: Mitarbeiter|Name
employee_id: Personalnummer|Pers.-Nr.
job_title: Tätigkeit
role: Sachbearbeiterin|Elektriker|Pflegefachkraft|Entwickler|Verkäuferin
pay_period: Abrechnungszeitraum
pay_date: Auszahlung am
base_pay: Grundgehalt|Monatslohn
earning: Überstunden|Urlaubsgeld|Prämie|Nachtzuschlag
deduction: Lohnsteuer|Kirchensteuer|Rentenversicherung|Krankenversicherung|Pflegeversicherung
earnings: Bezüge
deductions: Abzüge
gross_pay: Gesamtbrutto
deducted: Summe Abzüge
net_pay: Auszahlungsbetrag|Nettoverdienst
year_to_date: Jahreswert
delivery_title: Lieferschein
ship_to: Lieferadresse|Empfänger
ordered: Bestellt
delivered: Geliefert
carrier: Spedition|Versand durch
tracking: Sendungsnummer
signature: Unterschrift
timesheet: Stundenzettel|Tätigkeitsnachweis
approver: Genehmigt von
project: Projekt
task: Tätigkeit
start: Beginn|Von
end: Ende|Bis
worked: Stunden|Std.
total_hours: Summe Stunden
weekday: Tag
schedule: Buchungsbestätigung|Terminplan
client: Kunde
service: Leistung
location: Ort
duration: Minuten
fee: Preis
booked: "{services}"
programme: Raummiete|Fahrstunde|Stadtführung|Krankengymnastik|Werbespot Abendschau
place: Raum %##|Halle %|vor Ort
phone: Tel.|Telefon|Fon
