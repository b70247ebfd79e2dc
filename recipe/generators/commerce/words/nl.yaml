invoice: Factuur|FACTUUR
credit_note: Creditnota
quote: Offerte
purchase_order: Inkooporder
order_confirmation: Orderbevestiging
receipt: Kassabon
number_mark: nr.|_
dated: van
number: Nummer
invoice_number: Factuurnummer|Factuurnr.
invoice_date: Factuurdatum|Datum
day: Datum
due_date: Vervaldatum|Betalen voor
valid_until: Geldig tot
delivery_date: Leverdatum
period: Periode
customer_number: Klantnummer|Debiteurnr.
po_number: Ordernummer|Bestelnummer
other_reference: Project|Pakbon
original_invoice: Betreft factuur
contact: Contactpersoon
currency: Valuta
seller: Van|Leverancier
supplier: Leverancier
buyer: Aan|Factuuradres|Klant
tax_id: BTW-nummer|Btw-nr.
registration: KvK|KvK-nummer
page: Pagina < van >
position: Nr.
description: Omschrijving|Product
sku: Artikelnr.
quantity: Aantal
hours: Uren
unit: Eenheid
unit_price: Prijs|Stukprijs|Prijs per stuk
amount: Bedrag|Totaal
tax_rate: BTW|Btw %
tax_column: Btw-bedrag
carried: Transport
section_total: Totaal groep
subtotal: Subtotaal
net: Totaal excl. btw
discount: Korting
shipping: Verzendkosten
service_charge: Bediening
tax: BTW|Btw
tax_included: waarvan btw
tax_total: Totaal btw
total: Totaal|Totaal incl. btw|Totaalbedrag
amount_paid: Reeds betaald
amount_due: Nog te betalen|Openstaand
payment_terms: Betalingstermijn
term: "< dagen"
payment_method: Betaalwijze
method: iDEAL|Overboeking|Incasso
pay_by: Gelieve te betalen voor <.
paid_note: Deze factuur is voldaan.
unpaid_note: Nog niet betaald
intro: Hierbij brengen wij in rekening
closing: Bedankt voor uw bestelling
regards: Met vriendelijke groet,
item_note: volgens afspraak|inclusief garantie
goods_unit: st|stuks|doos
service_unit: uur|dag
receipt_number: Bonnr.
cashier: Medewerker
table: Tafel
till: Kassa
cash: Contant
card: PIN|Pinnen
change: Wisselgeld
welcome: Welkom
farewell: Bedankt en tot ziens
groceries_firm: "{brand} Supermarkt|Bakkerij ~"
dishes_firm: Eetcafé ~|Brasserie {brand}
goods: "{thing}|{thing} {quality}"
thing: Bureaustoel|Printpapier|Netwerkkabel|Muurverf|Fietsband|Werkhandschoenen|Beeldscherm|Koffiebonen|Schroeven|Ledlamp
quality: wit|zwart|rvs|groot|met houder
services: "{work} {subject}"
work: Onderhoud|Installatie|Reparatie|Advies|Ontwerp|Schoonmaak
subject: website|cv-ketel|kantoor|netwerk|tuin|huisstijl
scope: week %#|maart
groceries: Halfvolle melk|Volkorenbrood|Jonge kaas|Hagelslag|Bananen|Pindakaas|Statiegeld|Kipfilet
dishes: Koffie verkeerd|Bitterballen|Tosti ham kaas|Appeltaart|Pils|Uitsmijter
phone: Tel.|Telefoon
