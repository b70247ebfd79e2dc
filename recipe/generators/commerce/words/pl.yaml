invoice: Faktura|Faktura VAT
credit_note: Faktura korygująca
quote: Oferta
purchase_order: Zamówienie
order_confirmation: Potwierdzenie zamówienia
receipt: Paragon fiskalny
number_mark: nr
dated: z dnia
number: Numer
invoice_number: Numer faktury|Faktura nr
invoice_date: Data wystawienia
day: Data
due_date: Termin płatności
valid_until: Ważna do
delivery_date: Data dostawy
period: Okres
customer_number: Nr klienta
po_number: Nr zamówienia
other_reference: Nr umowy|WZ
original_invoice: Do faktury
contact: Wystawił
currency: Waluta
seller: Sprzedawca
supplier: Dostawca
buyer: Nabywca
tax_id: NIP
registration: REGON|KRS
page: Strona < z >
position: Lp.
description: Nazwa|Nazwa towaru lub usługi
sku: Kod
quantity: Ilość
hours: Godziny
unit: J.m.
unit_price: Cena|Cena jedn.
amount: Wartość
tax_rate: Stawka VAT
tax_column: Kwota VAT
carried: Z przeniesienia
section_total: Suma grupy
subtotal: Suma pozycji
net: Razem netto
discount: Rabat
shipping: Wysyłka
service_charge: Serwis
tax: VAT
tax_included: w tym VAT
tax_total: Razem VAT
total: Razem brutto|SUMA
amount_paid: Zapłacono
amount_due: Pozostało do zapłaty
payment_terms: Warunki płatności
term: "< dni"
payment_method: Sposób płatności
method: przelew|gotówka
pay_by: Prosimy o wpłatę do <.
paid_note: Opłacona
unpaid_note: Nie zapłacono
intro: Pozycje
closing: Dziękujemy
regards: Z poważaniem
item_note: zgodnie z umową
goods_unit: szt.|kg|opak.
service_unit: godz.|usł.
receipt_number: Nr paragonu
cashier: Kasjer
table: Stolik
till: Kasa
cash: Gotówka
card: Karta
change: Reszta
welcome: Witamy
farewell: Zapraszamy ponownie
groceries_firm: Sklep {brand}
dishes_firm: Bar {brand}
goods: "{thing}|{thing} {quality}"
thing: Krzesło biurowe|Papier ksero|Kabel sieciowy|Farba|Śruba|Rękawice|Filtr oleju|Żarówka
quality: premium|ze stali|z uchwytem|do biura
services: "{work} {subject}"
work: Naprawa|Montaż|Przegląd|Projekt|Obsługa
subject: kotła|strony internetowej|sieci|pojazdu
scope: etap %|marzec
groceries: Mleko|Chleb żytni|Masło|Ser żółty|Jabłka|Woda gazowana|Kiełbasa
dishes: Pierogi ruskie|Żurek|Kawa|Kotlet schabowy|Herbata
phone: Tel.
