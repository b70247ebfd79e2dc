invoice: Fatura|e-Arşiv Fatura
credit_note: İade Faturası
quote: Teklif
purchase_order: Satın Alma Siparişi
order_confirmation: Sipariş Onayı
receipt: Satış Fişi
number_mark: No
dated: "-"
number: Belge No
invoice_number: Fatura No|Fatura Numarası
invoice_date: Fatura Tarihi|Tarih
day: Tarih
due_date: Son Ödeme Tarihi|Vade Tarihi
valid_until: Geçerlilik Tarihi
delivery_date: Teslim Tarihi
period: Dönem
customer_number: Müşteri No
po_number: Sipariş No
other_reference: İrsaliye No
original_invoice: İlgili Fatura
contact: Yetkili
currency: Para Birimi
seller: Satıcı
supplier: Tedarikçi
buyer: Sayın|Alıcı
tax_id: VKN|Vergi No
registration: Ticaret Sicil No
page: Sayfa </>
position: Sıra
description: Açıklama|Mal / Hizmet
sku: Kod
quantity: Miktar
hours: Saat
unit: Birim
unit_price: Birim Fiyat
amount: Tutar
tax_rate: KDV Oranı
tax_column: KDV Tutarı
carried: Nakli Yekün
section_total: Grup Toplamı
subtotal: Ara Toplam
net: Matrah
discount: İskonto
shipping: Kargo
service_charge: Servis
tax: KDV
tax_included: Dahil KDV
tax_total: Toplam KDV
total: Genel Toplam|TOPLAM
amount_paid: Ödenen
amount_due: Kalan
payment_terms: Ödeme Koşulu
term: "< gün"
payment_method: Ödeme Şekli
method: Havale|Kredi kartı
pay_by: Lütfen < tarihine kadar ödeyiniz.
paid_note: Ödendi
unpaid_note: Henüz ödenmedi
intro: Ayrıntılar
closing: Teşekkür ederiz
regards: Saygılarımızla
item_note: anlaşmaya göre
goods_unit: Adet|kg|Koli
service_unit: saat|gün
receipt_number: Fiş No
cashier: Kasiyer
table: Masa
till: Kasa
cash: Nakit
card: Kredi Kartı
change: Para Üstü
welcome: Hoş geldiniz
farewell: Yine bekleriz
groceries_firm: "~ Market"
dishes_firm: "~ Lokantası"
goods: "{thing}|{quality} {thing}"
thing: Ofis koltuğu|Fotokopi kağıdı|Ağ kablosu|Duvar boyası|Cıvata|Eldiven|Yağ filtresi
quality: Beyaz|Siyah|Paslanmaz|Büyük
services: "{subject} {work}"
work: bakımı|kurulumu|onarımı|tasarımı
subject: Klima|Web sitesi|Asansör|Sunucu
scope: Mart|Aşama %
groceries: Süt|Ekmek|Beyaz peynir|Domates|Zeytin|Çay|Yoğurt
dishes: Adana kebap|Mercimek çorbası|Ayran|Lahmacun|Baklava
phone: Tel
