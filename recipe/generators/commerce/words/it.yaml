invoice: Fattura|FATTURA
credit_note: Nota di credito
quote: Preventivo
purchase_order: Ordine di acquisto
order_confirmation: Conferma d'ordine
receipt: Documento commerciale
number_mark: n.|nr.
dated: del
number: Numero
invoice_number: Fattura n.|Numero fattura|N. documento
invoice_date: Data|Data fattura|Data documento
day: Data
due_date: Scadenza
valid_until: Valido fino al
delivery_date: Data consegna
period: Periodo
customer_number: Cod. cliente
po_number: Vs. ordine|N. ordine
other_reference: DDT|Commessa
original_invoice: Rif. fattura
contact: Agente
currency: Valuta
seller: Fornitore|Cedente
supplier: Fornitore
buyer: Spett.le|Cliente|Destinatario
tax_id: P.IVA|Partita IVA
registration: REA
page: Pagina < di >
position: N.
description: Descrizione
sku: Codice
quantity: Q.tà|Quantità
hours: Ore
unit: U.M.
unit_price: Prezzo|Prezzo unitario
amount: Importo|Totale
tax_rate: IVA|% IVA
tax_column: Imposta
carried: Riporto
section_total: Totale sezione
subtotal: Subtotale|Totale merce
net: Imponibile
discount: Sconto
shipping: Spese di trasporto
service_charge: Servizio
tax: IVA
tax_included: di cui IVA
tax_total: Totale IVA
total: Totale|Totale documento
amount_paid: Già pagato
amount_due: Residuo da pagare
payment_terms: Condizioni di pagamento
term: "< giorni|< gg d.f."
payment_method: Modalità di pagamento
method: Bonifico|RiBa|Carta
pay_by: Da pagare entro il <.
paid_note: Pagata
unpaid_note: Non ancora pagata
intro: Dettaglio
closing: Grazie
regards: Cordiali saluti
item_note: come da accordi|garanzia inclusa
goods_unit: pz|kg|conf.
service_unit: ore|gg
receipt_number: Doc. n.
cashier: Operatore
table: Tavolo
till: Cassa
cash: Contanti
card: Carta|Bancomat
change: Resto
welcome: Benvenuti
farewell: Arrivederci e grazie
groceries_firm: Alimentari ~|{brand} Market
dishes_firm: Trattoria ~|Bar {brand}
goods: "{thing}|{thing} {quality}"
thing: Sedia ufficio|Risma carta|Cavo di rete|Vernice|Rubinetto|Guanti|Filtro olio|Scaffale|Lampada|Piastrelle
quality: bianco|nero|in acciaio|professionale|con supporto
services: "{work} {subject}"
work: Manutenzione|Installazione|Riparazione|Consulenza|Pulizia
subject: caldaia|sito web|impianto elettrico|uffici|server
scope: fase %|marzo
groceries: Latte intero|Pane|Mozzarella|Spaghetti|Acqua naturale|Pomodori|Prosciutto cotto|Biscotti
dishes: Pizza margherita|Caffè|Coperto|Lasagne|Tiramisù|Vino della casa|Cornetto
phone: Tel.|Telefono
