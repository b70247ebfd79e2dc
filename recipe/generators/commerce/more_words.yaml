# Adds to the pools in words/. In `remit`, < is an amount and > a date. In `small_print`, < is some fee.
# In the pools that end in `_for`, < is the number of an earlier invoice and > its date.
en:
  due_date: Due dt|Pmt due|Pay before|Payment deadline|Due by|Pay until|Net due date
  po_number: "Order|Order #|Ord. No|P/O|PO No|PO Ref|Your PO|Order ref.|Purch. order"
  other_reference: Project No.|Case No.|Matter|Subscription ID|Agreement|Ticket|Quote No.
  customer_number: "Acct|Account No.|Cust. ID|Client code|Cust #"
  net_column: Net|Net amount|Net worth|Amount excl. VAT|Total excl. tax
  gross: Gross|Gross amount|Gross worth|Amount incl. VAT|Total incl. tax
  base: Tax base|Taxable|Base
  old_balance: Previous balance (settled)|Last invoice, paid|Previous bill, paid in full
  remit: Please transfer < by >, quoting the invoice number.|< will be charged to your account on >.
  small_print: Late payments incur a fee of < plus 1.5% a month.|Share capital <. Registered no. %######.|Goods remain our property until paid for.|For help call 0800-###-####, Mon-Fri 9-17.|Refer a friend and get < off.|Our terms of service apply. Disputes must be raised within 30 days.|This is a computer-generated document and needs no signature.
  office: Registered office|Head office of the issuer
  payee: Account holder|Payable to|Beneficiary|Make cheques payable to
  coupon: Coupon|Voucher|Promo coupon
  credit_row: Voucher|Coupon|Bottle deposit return|Refund|Discount|Loyalty reward|Multibuy saving|Staff discount|Returned {food}|Coupon {food}
  reminder: Payment Reminder|REMINDER|Overdue Notice|Second reminder
  corrected_invoice: Corrected Invoice|Amended Invoice|Revised invoice
  credit_note_for: We credit you for invoice < dated >.|Refund for goods billed on > (invoice <)|Against invoice < of >
  reminder_for: "Our invoice < of > is still unpaid.|We have had no payment for the invoice dated >, no. <.|Overdue: invoice <, issued >"
  corrected_invoice_for: This replaces invoice < dated >.|Our invoice of > (no. <) showed a wrong address.|Supersedes < of >
fr:
  due_date: Echeance|Éch.|Ech.|Date éch.|Date limite|Date limite de paiement|Payable le|A payer avant|Échéance le
  po_number: Commande|Cde|N° Cde|Réf. commande|BC|N° BC|Cde client|V/Cde|Commande n°
  other_reference: Affaire|N° dossier|Projet|Code projet|N° devis|Réf. affaire
  customer_number: Réf. client|Cpte client|Client n°|Code clt
  net_column: Montant HT|Total HT|Mt HT|Net HT
  gross: Montant TTC|Total TTC|Mt TTC|TTC
  base: Base HT|Base TVA|Base
  old_balance: Solde précédent (réglé)|Dernière facture, acquittée
  remit: La somme de < sera prélevée le >.|Merci de virer < avant le >.
  small_print: "Indemnité forfaitaire pour frais de recouvrement : <.|SARL au capital de < - RCS %## ### ###|Pas d'escompte pour paiement anticipé.|Pénalités de retard : 3 fois le taux légal (art. L441-10)."
  office: Siège social
  payee: Titulaire du compte|Bénéficiaire
  coupon: Bon d'achat|Coupon
  credit_row: Bon de réduction|Remise fidélité|Retour consigne|Remboursement|Coupon
  reminder: Relance|Rappel de paiement
  corrected_invoice: Facture rectificative
  credit_note_for: Avoir sur la facture < du >|Retour d'articles facturés le > (facture <)
  reminder_for: Notre facture < du > reste impayée.|La facture du >, n° <, est échue.
  corrected_invoice_for: Annule et remplace la facture < du >.
de:
  due_date: Fällig|Faellig|Fallig am|Fälligkeit|Zahlungsziel|Zahlb. bis|Zahlungstermin
  po_number: Bestellung|Best.-Nr.|Bestellnr|Auftrag|Auftragsnr.|Auftr.-Nr|Ihr Auftrag
  other_reference: Projekt-Nr.|Aktenzeichen|Vorgang|Angebot Nr.|Az.
  customer_number: KdNr|Kundennr|Debitor|Kundenkonto
  net_column: Netto|Nettobetrag|Gesamt netto
  gross: Brutto|Bruttobetrag|Gesamt brutto
  base: Steuerbasis|Bemessungsgrundlage
  old_balance: Vorheriger Saldo (beglichen)|Letzte Rechnung, bezahlt
  remit: Der Betrag von < wird am > abgebucht.|Bitte überweisen Sie < bis >.
  small_print: Je Mahnung berechnen wir <.|Stammkapital <, HRB %####|Die Ware bleibt bis zur Bezahlung unser Eigentum.|Es gelten unsere AGB. Einwände binnen 8 Wochen.
  office: Sitz der Gesellschaft|Firmensitz
  payee: Kontoinhaber|Zahlungsempfänger
  coupon: Gutschein|Coupon
  credit_row: Leergut|Pfandrückgabe|Gutschein|Rabatt|Coupon|Retoure|Treuerabatt
  reminder: Zahlungserinnerung|Mahnung|2. Mahnung
  corrected_invoice: Korrigierte Rechnung|Berichtigte Rechnung
  credit_note_for: "Zu unserer Rechnung < vom > schreiben wir Ihnen gut:|Retoure zur Rechnung vom >, Nr. <"
  reminder_for: Unsere Rechnung < vom > ist noch offen.|Zur Rechnung vom > (Nr. <) fehlt Ihre Zahlung.
  corrected_invoice_for: Ersetzt die Rechnung < vom >.|Die Rechnung vom > (Nr. <) ist damit ungültig.
es:
  due_date: Vto.|Vto|Fecha vto.|F. venc.|Vencim.|Fecha límite de pago|Pagar antes de
  po_number: Pedido|Ped.|N. pedido|Orden de compra|OC|S/Pedido|Ref. pedido
  other_reference: Proyecto|Nº exp.|Obra|Presupuesto|Nº caso
  customer_number: Cod. cli.|Cuenta cliente|ID cliente
  net_column: Neto|Importe neto|Importe sin IVA|Base
  gross: Total con IVA|Importe con IVA|Total IVA incl.
  base: Base IVA|Base imp.|Base
  old_balance: Saldo anterior (pagado)|Última factura, abonada
  remit: Se cargarán < en su cuenta el >.|Transfiera < antes del >.
  small_print: Gastos por devolución de recibo <.|Inscrita en el Registro Mercantil, tomo %###, folio %#.|Capital social <.|Sus datos se tratan conforme al RGPD 2016/679.
  office: Domicilio social
  payee: Titular de la cuenta|Beneficiario
  coupon: Cupón|Vale
  credit_row: Cupón|Vale descuento|Devolución|Retorno envases|Descuento
  reminder: Recordatorio de pago|Aviso de impago
  corrected_invoice: Factura corregida|Factura sustitutiva
  credit_note_for: Abono de la factura < de fecha >
  reminder_for: Nuestra factura < del > sigue pendiente.
  corrected_invoice_for: Sustituye a la factura < del >.
nl:
  due_date: Vervaldag|Vervalt|Verv. datum|Vervaldat.|Uiterste betaaldatum|Te betalen voor
  po_number: Order|Ordernr.|Uw order|Bestelnr|Inkooporder|Bestelling|PO-nummer
  other_reference: Projectnr.|Dossier|Zaaknummer|Contractnr|Offertenr.
  customer_number: Klantnr|Deb.nr|Relatienummer|Klantcode
  net_column: Netto|Bedrag excl. btw|Totaal excl.
  gross: Bruto|Bedrag incl. btw|Totaal incl.
  base: Grondslag|Btw-basis
  old_balance: Vorig saldo (voldaan)|Vorige factuur, betaald
  remit: Het bedrag van < wordt op > afgeschreven.|Graag < overmaken voor >.
  small_print: Bij een aanmaning rekenen wij < kosten.|Onze algemene voorwaarden zijn gedeponeerd onder nr. %#######.|Reclames binnen 8 dagen.
  office: Statutaire zetel
  payee: Rekeninghouder|Ten name van
  coupon: Waardebon|Coupon
  credit_row: Statiegeld retour|Emballage retour|Korting|Waardebon
  reminder: Betalingsherinnering|Aanmaning
  corrected_invoice: Gecorrigeerde factuur
  credit_note_for: Creditering van factuur < van >
  reminder_for: Factuur < van > staat nog open.
  corrected_invoice_for: Vervangt factuur < van >.
it:
  due_date: Scad.|Data scadenza|Data scad.|Pagare entro|Scade il
  po_number: Ordine|Ord.|Rif. ordine|Ordine n.|Ordine d'acquisto|ODA
  other_reference: Pratica|Progetto|N. contratto|CIG|Preventivo
  customer_number: Codice cliente|Cod. cli.|N. cliente
  net_column: Imponibile|Netto|Importo netto
  gross: Lordo|Totale ivato|Importo IVA incl.
  base: Base imponibile|Base IVA
  old_balance: Saldo precedente (pagato)|Ultima fattura, saldata
  remit: L'importo di < sarà addebitato il >.|Versare < entro il >.
  small_print: Capitale sociale < i.v. - REA %#####|Spese di sollecito <.|Copia di cortesia, non valida ai fini fiscali.
  office: Sede legale
  payee: Intestatario del conto|Beneficiario
  coupon: Buono|Coupon
  credit_row: Buono sconto|Reso|Sconto|Reso vuoti
  reminder: Sollecito di pagamento
  corrected_invoice: Fattura corretta
  credit_note_for: A storno della fattura < del >
  reminder_for: La fattura < del > risulta non pagata.
  corrected_invoice_for: Sostituisce la fattura < del >.
pl:
  due_date: Termin platnosci|Termin|Termin zapłaty|Płatne do|Term. płatn.
  po_number: Zamówienie|Nr zam.|Zamowienie nr
  other_reference: Projekt|Nr sprawy
  net_column: Wartość netto|Netto
  gross: Wartość brutto|Brutto
  base: Podstawa
  office: Siedziba spółki
  payee: Właściciel rachunku
  coupon: Kupon
  credit_row: Rabat|Zwrot kaucji|Kupon|Zwrot
pt:
  due_date: Venc.|Vencto|Data de vencimento|Pagar até
  po_number: Pedido|Ordem de compra|Ped.|Encomenda
  other_reference: Projeto|Processo
  net_column: Valor líquido|Valor s/ imposto
  gross: Valor c/ imposto|Total c/ imposto
  base: Base de cálculo
  office: Sede social
  payee: Favorecido
  coupon: Cupom
  credit_row: Desconto|Cupom|Devolução|Vale
tr:
  due_date: Vade|Son Odeme|Son Öd. Tar.
  po_number: Siparis No|Sip. No|Sipariş
  other_reference: Proje No|Dosya No
  office: Şirket merkezi
  payee: Hesap sahibi
  coupon: Kupon
  credit_row: İndirim|Kupon|İade|Depozito iadesi
id:
  due_date: Jth Tempo|Tgl. Jatuh Tempo|Batas Bayar
  po_number: No. Pesanan|PO|No. Order
  other_reference: Proyek|No. Kontrak
  office: Kantor pusat
  payee: Pemilik rekening
  coupon: Kupon|Voucher
  credit_row: Voucher|Diskon|Potongan|Retur
ar:
  due_date: الاستحقاق|آخر موعد للسداد
  po_number: رقم الطلب|امر الشراء
  other_reference: رقم المشروع|رقم الملف
  office: المقر الرئيسي
  payee: اسم المستفيد|صاحب الحساب
  coupon: قسيمة|كوبون
  credit_row: قسيمة شراء|خصم|مرتجع|كوبون
  reminder: تذكير بالسداد
  corrected_invoice: فاتورة معدلة
  credit_note_for: مرتجع عن الفاتورة رقم < بتاريخ >
  reminder_for: لم تسدد الفاتورة رقم < بتاريخ >
  corrected_invoice_for: تحل محل الفاتورة رقم < بتاريخ >
ja:
  due_date: 支払期日|振込期限
  po_number: 発注番号|注文No.
  other_reference: 案件番号
  office: 発行元
  payee: 口座名義
  coupon: クーポン
  credit_row: 値引|クーポン|返品|割引券
  reminder: 督促状
  corrected_invoice: 訂正請求書
  credit_note_for: ">付の請求書 < の返金です。"
  reminder_for: ">付の請求書 < が未入金です。"
  corrected_invoice_for: ">付の請求書 < を訂正します。"
zh:
  due_date: 到期日|付款截止日
  po_number: 订单号|采购单号
  other_reference: 项目编号
  office: 开票单位
  payee: 收款单位|收款户名
  coupon: 优惠券
  credit_row: 优惠券|会员折扣|退货|退押金
  reminder: 催款通知
  corrected_invoice: 更正发票
  credit_note_for: 冲销>开具的发票 <
  reminder_for: ">开具的发票 < 尚未付款。"
  corrected_invoice_for: 本单替换>开具的发票 <
