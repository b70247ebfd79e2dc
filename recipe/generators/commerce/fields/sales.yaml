# `keys` are parted by spaces and the descriptions in `about` by bars. See kinds.py for `printed` and `same`.
invoice:
  about: An invoice.|A supplier's invoice.|Data from a bill or invoice|Invoice details for accounts payable|Key fields of a vendor invoice
  fields:
    invoice_number: &invoice_number {same: number, chance: 0.85, keys: invoice_no invoice_id number invoice_num inv_no document_number bill_number invoice_ref rechnungsnummer numero_facture numero_factura رقم_الفاتورة, about: "The invoice number|Identifier of the invoice|Number that the issuer gave this invoice|Invoice ID as printed"}
    invoice_date: &invoice_date {same: date, type: date, printed: issue_date, chance: 0.85, keys: date date date_issued issued_on issued date_of_issue document_date bill_date rechnungsdatum date_facture fecha تاريخ_الفاتورة, about: "Date of issue|The date the invoice was issued|Invoice date|Date of the invoice, not the due date"}
    due_date: {type: date, printed: payment_due, chance: 0.6, keys: due due_on pay_by payment_due_date date_due payment_deadline faellig_am date_echeance vencimiento, about: "When payment is due|Due date, if stated|Last day to pay"}
    vendor: &vendor {same: seller_name, group: seller, chance: 0.8, keys: vendor_name seller_name supplier supplier_name seller_company merchant provider sold_by lieferant fournisseur proveedor المورد, about: "Name of the seller|The company that supplies the goods or services|Supplier's name|Who is selling, not the customer|Vendor name as printed"}
    seller: &seller
      {group: seller, chance: 0.15, keys: vendor supplier vendor_details seller_info, about: "The seller|Details of the supplier", fields: &party {
        name: {chance: 1, keys: legal_name full_name, about: "Name|Name as printed"},
        address: {chance: 0.7, keys: postal_address full_address, about: "Postal address|Full address on one line"},
        tax_id: {chance: 0.5, keys: vat_number vat_id tax_number, about: "Tax or VAT number|Tax registration number"},
        email: {chance: 0.2, keys: email_address e_mail, about: Email address},
        phone: {chance: 0.2, keys: telephone phone_number tel, about: Phone number}}}
    customer: &customer {same: buyer_name, group: buyer, chance: 0.5, keys: customer_name buyer_name client client_name bill_to_name billed_to purchaser kunde cliente العميل, about: "Name of the customer|Who is buying|The buyer's name|Person or company that is billed"}
    buyer: &buyer {group: buyer, chance: 0.1, keys: customer client bill_to customer_details, about: "The buyer|Details of the customer", fields: *party}
    seller_address: &seller_address {chance: 0.12, keys: vendor_address supplier_address, about: "The seller's postal address|Address of the supplier"}
    buyer_address: &buyer_address {chance: 0.1, keys: customer_address billing_address client_address, about: "The customer's postal address|Address of the buyer"}
    seller_tax_id: &seller_tax_id {chance: 0.22, keys: vendor_tax_id supplier_vat_number vat_number vat_id tax_id seller_vat ust_id الرقم_الضريبي, about: "The seller's tax or VAT number|Tax ID of the supplier, not of the customer"}
    buyer_tax_id: &buyer_tax_id {chance: 0.06, keys: customer_vat_number client_tax_id customer_tax_id, about: "The customer's tax or VAT number"}
    seller_email: {chance: 0.04, keys: vendor_email supplier_email, about: "The seller's email address"}
    seller_phone: {chance: 0.04, keys: vendor_phone supplier_phone, about: "The seller's phone number"}
    customer_number: &customer_number {chance: 0.09, keys: customer_id customer_no client_number kundennummer, about: "The customer's number with the seller|Customer ID"}
    po_number: {chance: 0.35, keys: purchase_order order_number po order_no purchase_order_number order_id bestellnummer, about: "Purchase order number|Number of the order that is billed, if any"}
    delivery_date: &delivery_date {type: date, chance: 0.05, keys: date_of_delivery lieferdatum, about: "Date of delivery"}
    period_start: {type: date, chance: 0.03, keys: billing_period_start service_from, about: "First day of the billing period"}
    period_end: {type: date, chance: 0.03, keys: billing_period_end service_to, about: "Last day of the billing period"}
    currency: &currency {group: currency, needs_description: true, chance: 0.4, keys: currency currency_code ccy iso_currency, about: "ISO 4217 code|Three-letter currency code, such as USD or EUR|ISO code of the currency"}
    currency_code: &currency_code
      {same: currency, group: currency, chance: 0.12, keys: currency waehrung devise moneda, about: "Currency of the amounts|The currency", choices: {
        USD: USD, EUR: EUR, GBP: GBP, INR: INR, SAR: SAR, AED: AED, EGP: EGP, KWD: KWD, JOD: JOD, BHD: BHD, OMR: OMR, TND: TND, CHF: CHF, BRL: BRL, PLN: PLN, TRY: TRY, IDR: IDR, JPY: JPY, CNY: CNY, MYR: MYR, CAD: CAD, AUD: AUD}}
    currency_symbol: &currency_symbol {group: currency, chance: 0.08, keys: currency currency_sign, about: "Currency sign or code as printed with the amounts"}
    items: &items
      list: true
      chance: 0.93
      keys: line_items line_items lines products positions entries rows item_list articles positionen lignes conceptos البنود
      about: The line items|One entry for each row of the table|Goods or services listed|Every item, in order|All lines, without totals
      fields:
        description: {chance: 1, keys: name name item item_name product product_name title item_description desc bezeichnung designation descripcion الوصف, about: "Name of the product or service|Item description|What the line is for, as printed"}
        quantity: {type: number, chance: 0.87, keys: qty qty count item_quantity menge quantite cantidad الكمية, about: "Quantity|Number of units|How many, if stated"}
        unit_price: {type: number, chance: 0.85, keys: price_per_unit unit_cost price_each unit_rate einzelpreis prix_unitaire precio_unitario سعر_الوحدة, about: "Price of one unit|Unit price|Price per unit, if printed"}
        amount: {type: number, chance: 0.9, keys: total line_total total_price line_amount item_total extended_price sum betrag montant importe المبلغ, about: "Total of the line|Line amount|Amount for this row as printed|Line amount, before tax if both are printed"}
        sku: {chance: 0.14, keys: code item_code product_code article_number part_number, about: "Product code|Article number or SKU"}
        unit: {chance: 0.07, keys: uom unit_of_measure einheit, about: "Unit of measure"}
        tax_rate: {type: number, chance: 0.08, keys: vat_rate tax_percent vat_percent, about: "Tax rate printed on the line, in percent"}
        discount_percent: {same: discount, type: number, chance: 0.03, keys: discount_pct discount_rate, about: "Discount on the line in percent"}
    item_count: &item_count {type: integer, chance: 0.04, keys: number_of_lines line_count num_line_items, needs_description: true, about: "Number of line items|How many item lines are listed"}
    subtotal: &subtotal {type: number, chance: 0.75, keys: sub_total subtotal_amount net_amount net_total total_before_tax zwischensumme total_ht base_imponible, about: "Subtotal before tax|The subtotal|Sum before tax, as printed"}
    tax: &tax {type: number, chance: 0.78, keys: tax_amount vat vat_amount total_tax tax_total sales_tax mwst tva iva الضريبة, about: "Total tax amount|Amount of VAT or sales tax|Tax charged, not the rate"}
    tax_rate: &tax_rate {type: number, chance: 0.1, keys: vat_rate tax_percent vat_percentage steuersatz, about: "Tax rate in percent, if there is a single one|The one VAT rate as a percentage"}
    discount: &discount {type: number, chance: 0.14, needs_description: true, keys: discount_amount total_discount rabatt remise descuento, about: "Discount on the total, as a positive amount|Overall discount amount, without a minus sign"}
    shipping: &shipping {type: number, chance: 0.1, keys: shipping_cost freight delivery_fee shipping_amount versandkosten, about: "Shipping charge|Cost of delivery"}
    total: &total {type: number, chance: 0.92, keys: total_amount total_amount grand_total gross_amount total_gross amount total_incl_tax gesamtbetrag total_ttc importe_total الإجمالي, about: "Total including tax|The grand total|Final total, before any payments are deducted|Total amount"}
    amount_paid: {type: number, chance: 0.06, keys: paid_amount payments_received already_paid, about: "Amount already paid|Payments received so far"}
    amount_due: {type: number, chance: 0.12, keys: balance_due outstanding remaining_balance open_amount, about: "Amount still to be paid|What remains to pay after any payments"}
    paid: {type: boolean, group: paid, chance: 0.1, keys: is_paid fully_paid settled bezahlt, about: "Whether the invoice has been paid in full|True if nothing is left to pay"}
    status: {group: paid, chance: 0.08, keys: payment_status invoice_status, about: "Whether it is paid in full|State of payment", choices: {paid: PAID|settled|Paid, open: unpaid|due|outstanding|UNPAID}}
    payment_terms: &payment_terms {chance: 0.12, keys: terms terms_of_payment zahlungsbedingungen, about: "Payment terms as printed|The terms of payment"}
    payment_method: &payment_method {chance: 0.07, keys: method_of_payment payment_mode zahlungsart, about: "Method of payment as printed"}
    iban: &iban {chance: 0.12, keys: seller_iban bank_iban vendor_iban, about: "IBAN to pay to|The seller's IBAN"}
    bic: &bic {chance: 0.03, keys: swift swift_code, about: "BIC or SWIFT code"}
credit_note:
  about: A credit note.|Credit memo from a supplier
  fields:
    <<: &sale {vendor: *vendor, seller: *seller, customer: *customer, buyer: *buyer, seller_address: *seller_address, buyer_address: *buyer_address, currency: *currency, currency_code: *currency_code, items: *items, subtotal: *subtotal, tax: *tax, discount: *discount, shipping: *shipping, total: *total}
    credit_note_number: {same: number, chance: 0.9, keys: number credit_memo_no document_number, about: "Number of the credit note"}
    date: &date {type: date, printed: document_date, chance: 0.85, keys: issue_date issued_on dated datum fecha, about: "Date of the document|When it was issued"}
    original_invoice: {keys: invoice_reference related_invoice credited_invoice_number, about: "Number of the invoice that is credited"}
quote:
  about: A quotation.|A price quote or estimate
  fields:
    <<: *sale
    quote_number: {same: number, chance: 0.9, keys: number quotation_no estimate_number quote_id offer_number, about: "Number of the quote"}
    date: *date
    valid_until: {type: date, printed: expires, keys: expiry_date valid_to expiration_date, about: "Last day on which the offer holds|Expiry date of the quote"}
    payment_terms: *payment_terms
purchase_order:
  about: A purchase order.|An order sent to a supplier
  fields:
    <<: *sale
    po_number: {same: number, chance: 0.9, keys: order_number number purchase_order_no po_id, about: "Number of the purchase order"}
    date: *date
    delivery_date: {<<: *delivery_date, chance: 0.5}
    payment_terms: *payment_terms
order_confirmation:
  about: An order confirmation.|Confirmation of an online order
  fields:
    <<: *sale
    order_number: {same: number, chance: 0.9, keys: order_id order_no number, about: "Number of the order"}
    date: *date
    delivery_date: {<<: *delivery_date, chance: 0.4}
    payment_method: {<<: *payment_method, chance: 0.4}
receipt:
  about: A till receipt.|A shop or restaurant receipt|Receipt for an expense claim|Data from a scanned receipt
  fields:
    merchant_name: &merchant_name {group: merchant, chance: 0.8, keys: merchant store store_name shop vendor business_name company seller haendler comercio المتجر, about: "Name of the shop or restaurant|The merchant|Business that issued the receipt"}
    merchant: {group: merchant, chance: 0.1, keys: store vendor business, about: "The shop or restaurant", fields: *party}
    merchant_address: {chance: 0.3, keys: address store_address shop_address, about: "Address of the business|The store's full address"}
    merchant_phone: {chance: 0.1, keys: phone store_phone telephone, about: "Phone number of the business"}
    merchant_tax_id: {chance: 0.1, keys: tax_id vat_number, about: "The merchant's tax number"}
    receipt_number: {same: number, chance: 0.3, keys: receipt_no receipt_id number transaction_id ticket_number, about: "Number of the receipt|Receipt or transaction number"}
    date: {type: date, printed: purchase_date, chance: 0.75, keys: transaction_date receipt_date datum fecha التاريخ, about: "Date of purchase|Date on the receipt"}
    time: {chance: 0.22, keys: purchase_time transaction_time uhrzeit, about: "Time as printed|Time of the purchase"}
    cashier: {chance: 0.08, keys: served_by staff_name, about: "Name of the cashier or server"}
    currency: {<<: *currency, chance: 0.2}
    currency_symbol: *currency_symbol
    items: *items
    item_count: *item_count
    subtotal: *subtotal
    tax: *tax
    tax_rate: *tax_rate
    discount: *discount
    service_charge: {type: number, chance: 0.15, keys: service service_fee, about: "Service charge amount"}
    total: *total
    cash: &cash {type: number, chance: 0.25, keys: cash_tendered cash_paid cash_given cash_amount, about: "Cash handed over|Amount tendered in cash"}
    change: &change {type: number, chance: 0.25, keys: change_due change_given change_amount rueckgeld, about: "Change given back"}
    payment_method: {group: payment, chance: 0.2, keys: paid_with tender, about: "How it was paid, as printed"}
    payment_type: {group: payment, chance: 0.25, keys: payment_method payment paid_by, about: "How it was paid|Means of payment", choices: {cash: CASH|Cash, card: CARD|Card|payment_card, voucher: gift_voucher|other}}
    card_last_digits: {chance: 0.08, keys: card_last4 last_four, about: "Last four digits of the card"}
short_invoice:
  about: An invoice.|A short bill|Key fields of an invoice
  fields:
    invoice_number: {<<: *invoice_number, chance: 0.4}
    invoice_date: {<<: *invoice_date, chance: 0.25}
    vendor: {<<: *vendor, chance: 0.85}
    customer: {<<: *customer, chance: 0.75}
    seller_tax_id: {<<: *seller_tax_id, chance: 0.55, keys: vendor_tax_id supplier_vat_number seller_vat supplier_tax_id}
    buyer_tax_id: {<<: *buyer_tax_id, chance: 0.55}
    customer_number: {<<: *customer_number, chance: 0.3}
    discount: {<<: *discount, chance: 0.3, about: "Discount as a positive amount, not counting coupons|Amount of any discount other than a coupon, without its sign"}
    coupon: {type: number, chance: 0.2, needs_description: true, keys: coupon_amount coupon_value voucher_amount, about: "Value of a coupon, as a positive amount|Amount taken off by a coupon or voucher, without its sign"}
    shipping: {<<: *shipping, chance: 0.3}
    tax: {<<: *tax, chance: 0.45}
    total: {<<: *total, chance: 0.8}
    cash: {<<: *cash, chance: 0.1}
    change: {<<: *change, chance: 0.1}
    iban: {<<: *iban, chance: 0.35}
    bic: {<<: *bic, chance: 0.15}
short_receipt:
  about: A till receipt.|A small shop receipt
  fields:
    merchant_name: {<<: *merchant_name, chance: 0.35}
    date: {<<: *date, chance: 0.25}
    lines:
      {list: true, group: rows, chance: 1.5, needs_description: true, keys: items items line_items entries rows positionen, about: "Every line above the total, with negative amounts for what is taken off|All lines, including vouchers, refunds and discounts (negative)|Every item line; coupons and returns count too, as negative amounts|Each line that adds to or takes from the total", fields: &row {
        description: {chance: 1.5, keys: name item text label, about: "Text of the line|Name as printed"},
        amount: {type: number, chance: 1.5, keys: price total line_total, about: "Amount of the line|Line amount with its sign"}}}
    goods: {list: true, group: rows, chance: 0.25, needs_description: true, keys: items products purchases, about: "Only the goods bought, without discounts, vouchers or refunds|Purchased products; leave out lines that take money off", fields: *row}
    total: *total
    cash: *cash
    change: *change
notice:
  about: A billing document.|An invoice, credit note or reminder|Post for accounts payable
  fields:
    document_type: {chance: 0.75, keys: type kind doc_type belegart, about: "Kind of this document|What the document itself is", choices: {invoice: INVOICE|Invoice, credit_note: CREDIT_NOTE|Credit note, reminder: PAYMENT_REMINDER|Payment reminder, corrected_invoice: CORRECTED_INVOICE|Corrected invoice}}
    document_number: {same: number, chance: 0.9, keys: number document_no doc_id belegnummer, about: "This document's own number|Number of this document, not of one that it mentions"}
    date: {<<: *date, chance: 0.8}
    referenced_invoice: {chance: 0.8, keys: original_invoice_number related_invoice refers_to_invoice referenced_invoice_number, about: "Number of the earlier invoice that it refers to, if any|The invoice that is credited, corrected or overdue"}
    referenced_invoice_date: {type: date, chance: 0.35, keys: original_invoice_date related_invoice_date, about: "Date of the earlier invoice that it refers to"}
    issuer: {chance: 0.3, keys: sender issued_by supplier vendor, about: "Name of the firm that issued it"}
    customer_number: {<<: *customer_number, chance: 0.2}
    total: {type: number, chance: 0.5, keys: amount total_amount, about: "The total, with its sign as printed"}
tax_summary:
  about: An invoice with several tax rates.|Tax details of an invoice
  fields:
    invoice_number: {<<: *invoice_number, chance: 0.35}
    vendor: {<<: *vendor, chance: 0.25}
    taxes:
      {list: true, chance: 0.8, keys: tax_breakdown vat_breakdown vat_lines tax_lines tax_summary, about: "One entry for each tax rate|Tax by rate|The rows of the VAT table", fields: {
        rate: {type: number, chance: 1.5, keys: tax_rate percent vat_rate, about: "Rate in percent"},
        net: {type: number, chance: 0.9, keys: base net_amount taxable_amount, about: "Amount that is taxed at this rate|Net amount"},
        tax: {type: number, chance: 1.5, keys: tax_amount vat vat_amount, about: "Tax at this rate"}}}
    tax: {<<: *tax, chance: 0.6, keys: total_tax tax_total total_vat, about: "Total tax amount|Tax of all rates together"}
    total: {<<: *total, chance: 0.7}
