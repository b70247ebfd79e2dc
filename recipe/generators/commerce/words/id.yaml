invoice: Faktur|Invoice|Tagihan
credit_note: Nota Kredit
quote: Penawaran
purchase_order: Pesanan Pembelian
order_confirmation: Konfirmasi Pesanan
receipt: Struk
number_mark: No.
dated: tanggal
number: Nomor
invoice_number: No. Faktur|No. Invoice
invoice_date: Tanggal|Tgl. Faktur
day: Tanggal|Tgl
due_date: Jatuh Tempo
valid_until: Berlaku hingga
delivery_date: Tanggal Kirim
period: Periode
customer_number: No. Pelanggan
po_number: No. PO
other_reference: Surat Jalan
original_invoice: Faktur Asal
contact: Sales
currency: Mata Uang
seller: Penjual|Dari
supplier: Pemasok
buyer: Kepada|Kepada Yth.|Pembeli
tax_id: NPWP
registration: NIB
page: Halaman < dari >
position: No
description: Nama Barang|Keterangan
sku: Kode
quantity: Qty|Banyaknya
hours: Jam
unit: Satuan
unit_price: Harga|Harga Satuan
amount: Jumlah|Total
tax_rate: PPN %
tax_column: Nilai PPN
carried: Pindahan
section_total: Total Bagian
subtotal: Subtotal|Sub Total
net: DPP|Subtotal
discount: Diskon|Disc
shipping: Ongkos Kirim
service_charge: Service|Service Charge
tax: PPN|Pajak|PB1|Tax
tax_included: Termasuk PPN
tax_total: Total Pajak
total: Total|Grand Total|TOTAL
amount_paid: Sudah Dibayar
amount_due: Sisa Tagihan
payment_terms: Termin
term: "< hari"
payment_method: Cara Bayar
method: Transfer|Tunai
pay_by: Mohon dibayar sebelum <.
paid_note: LUNAS
unpaid_note: Belum lunas
intro: Rincian
closing: Terima kasih
regards: Hormat kami,
item_note: sesuai kesepakatan
goods_unit: pcs|dus|unit
service_unit: jam|bulan
receipt_number: No. Struk
cashier: Kasir
table: Meja
till: POS
cash: Tunai|Cash
card: Debit|Kartu Kredit
change: Kembali|Kembalian|Change
welcome: Selamat datang
farewell: Terima kasih
groceries_firm: Toko ~|{brand} Mart
dishes_firm: Warung ~|Kopi {brand}
goods: "{thing}|{thing} {quality}"
thing: Kursi kantor|Kertas HVS|Kabel listrik|Cat tembok|Semen|Tinta printer|Pipa PVC
quality: putih|hitam|besar|premium
services: "{work} {subject}"
work: Perawatan|Pemasangan|Perbaikan|Sewa
subject: AC|jaringan|kendaraan|mesin fotokopi
scope: tahap %|Maret
groceries: Beras|Minyak goreng|Mie instan|Gula pasir|Air mineral|Roti tawar|Telur ayam
dishes: Nasi Goreng|Ayam Bakar|Es Teh Manis|Mie Ayam|Sate Kambing|Jus Alpukat|Nasi Putih|Bakso Urat|Kopi Susu|Tahu Goreng|Roti Coklat
phone: Telp.|HP
