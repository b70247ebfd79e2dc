# Adds to the pools in words/. In `remit`, < is an amount and > a date. In `small_print`, < is some fee.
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
pl:
  due_date: Termin platnosci|Termin|Termin zapłaty|Płatne do|Term. płatn.
  po_number: Zamówienie|Nr zam.|Zamowienie nr
  other_reference: Projekt|Nr sprawy
  net_column: Wartość netto|Netto
  gross: Wartość brutto|Brutto
  base: Podstawa
pt:
  due_date: Venc.|Vencto|Data de vencimento|Pagar até
  po_number: Pedido|Ordem de compra|Ped.|Encomenda
  other_reference: Projeto|Processo
  net_column: Valor líquido|Valor s/ imposto
  gross: Valor c/ imposto|Total c/ imposto
  base: Base de cálculo
tr: {due_date: Vade|Son Odeme|Son Öd. Tar., po_number: Siparis No|Sip. No|Sipariş, other_reference: Proje No|Dosya No}
id: {due_date: Jth Tempo|Tgl. Jatuh Tempo|Batas Bayar, po_number: No. Pesanan|PO|No. Order, other_reference: Proyek|No. Kontrak}
ar: {due_date: الاستحقاق|آخر موعد للسداد, po_number: رقم الطلب|امر الشراء, other_reference: رقم المشروع|رقم الملف}
ja: {due_date: 支払期日|振込期限, po_number: 発注番号|注文No., other_reference: 案件番号}
zh: {due_date: 到期日|付款截止日, po_number: 订单号|采购单号, other_reference: 项目编号}
