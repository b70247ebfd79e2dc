"""Which fields of a schema mean a term of an e-invoice."""

import pytest
from pydantic import BaseModel, Field

from constrain.extraction.invoices.fields import fields_of
from constrain.schema import load_schema
from constrain.schema.verbatim import SchemaNode


def terms(schema):
    slots, tables = fields_of(SchemaNode.root(load_schema(schema).normal_form))
    found = {".".join(slot.keys): slot.terms[0] for slot in slots}
    for table in tables:
        found |= {".".join(table.keys + column.keys): column.terms[0] for column in table.columns}
    return found


HEADER = (
    "number issue_date due_date seller.name buyer.name seller.vat_id currency net tax total "
    "name quantity price amount"
)


@pytest.mark.parametrize(
    "keys",
    [
        "invoiceNo invoiceDate dueDate vendorName billTo vatNumber currencyCode totalExclVat vatAmount "
        "grandTotal lineItems itemName qty unitPrice lineTotal",
        "Rechnungsnummer Rechnungsdatum Fälligkeitsdatum Lieferant Kunde USt-IdNr Währung Nettobetrag "
        "Mehrwertsteuer Bruttobetrag Positionen Bezeichnung Menge Einzelpreis Gesamtpreis",
        "rechnungs_nr datum faellig_am verkaeufer kaeufer ust_id waehrung netto mwst_betrag gesamtbetrag "
        "artikel beschreibung anzahl preis betrag",
        "numero_facture date_facture date_d_echeance fournisseur nom_du_client numero_tva devise total_ht "
        "montant_tva total_ttc lignes designation quantite prix_unitaire_ht montant_ht",
        "numero_de_factura fecha_de_emision fecha_de_vencimiento proveedor cliente nif moneda base_imponible "
        "iva importe_total lineas concepto cantidad precio_unitario importe",
        "numero_fattura data_fattura data_scadenza fornitore cliente partita_iva valuta imponibile iva "
        "totale righe descrizione quantita prezzo_unitario importo",
        "factuurnummer factuurdatum vervaldatum leverancier klant btw_nummer valuta subtotaal btw "
        "totaalbedrag factuurregels omschrijving aantal stukprijs bedrag",
        "numer_faktury data_wystawienia termin_płatności sprzedawca nabywca nip waluta kwota_netto kwota_vat "
        "kwota_brutto pozycje nazwa ilość cena_jednostkowa wartość",
        "رقم_الفاتورة تاريخ_الفاتورة تاريخ_الاستحقاق البائع العميل الرقم_الضريبي العملة الصافي "
        "الضريبة الإجمالي البنود الوصف الكمية سعر_الوحدة المبلغ",
        "发票号码 开票日期 到期日期 销售方 购买方 增值税号 币种 不含税金额 "
        "税额 价税合计 明细 名称 数量 单价 金额",
    ],
    ids=lambda keys: ascii(keys.split()[0]),
)
def test_keys_in_many_languages(keys):
    *head, items, name, quantity, price, amount = keys.split()
    text, number = {"type": "string"}, {"type": "number"}
    row = {"type": "object", "properties": {name: text, quantity: number, price: number, amount: number}}
    properties = dict(zip(head, [text] * 7 + [number] * 3, strict=True))

    found = terms({"type": "object", "properties": properties | {items: {"type": "array", "items": row}}})

    assert " ".join(found.values()).replace("seller.tax_number", "seller.vat_id") == HEADER


@pytest.mark.parametrize(
    ("field", "term"),
    [
        ("total float: Total before tax", "net"),
        ("total float: The total (net)", "net"),
        ("total float: Total with tax, before any payment is taken off", "total"),
        ("total float: Including tax", "total"),
        ("total float: Invoice total, VAT included", "total"),
        ("total float: Total amount due from the customer", "total"),
        ("total float: Total VAT", "tax"),
        ("amount float: Amount still due", "amount_due"),
        ("tax float: Amount, not rate", "tax"),
        ("tva float: Taux de TVA", "tax_rate"),
        ("f7 date: Due date", "due_date"),
        ("date date: Date of delivery", "delivery_date"),
        ("customer_number", "buyer.id"),
        ("Lieferadresse", "ship_to.address"),
        ("total float: Sum of the line items", "line_total"),
        ("total_before_discount float", "line_total"),
        ("issued_on date", "issue_date"),
        ("supplier_vat", "seller.vat_id"),
        ("date_limite date", "due_date"),
        ("po_number", "order_number"),
        *(
            (field, None)
            for field in (
                "total_weight float",
                "total float: What is left once the tax has been deducted",
                "total float: Total weight in kg",
                "total int: Total, in cents",
                "total_after_discount float",
                "total: The total in words",
                "vendor: Category of vendor",
                "total_items int",
                "total_lines int",
                "total_pages int",
                "previous_balance float",
                "vat_19 float",
                "cgst float",
                "skonto float",
                "vat_rate float: As a fraction, such as 0.19",
                "vat",
                "payment_date date",
                "payment_amount float",
                "order_date date",
                "date date: When the goods were packed",
                "vendor_category",
                "vendor_country: Name of the country",
                "shipping float",
                "name",
                "address",
                "is_paid bool",
                "payments[date, amount float]",
                "returned_items[name, quantity int, price float]",
                "items[name, price float]: Only the food",
            )
        ),
    ],
)
def test_every_word_and_the_description_count(field, term):
    found = terms(f"invoice_number\n{field}\n")
    assert list(found.values()) == ["number", *([term] if term else [])]


def test_fields_that_compete_for_a_term():
    assert terms("gst float, hst float, amount float, grand_total float") == {"grand_total": "total"}
    assert terms("subtotal float, discount float")["subtotal"] == "line_total"
    assert terms("items[name, description, qty int, price float, unit_price float]") == {
        "items.name": "name",
        "items.description": "details",
        "items.qty": "quantity",
        "items.price": "amount",
        "items.unit_price": "price",
    }


def test_a_schema_of_another_kind_gets_nothing():
    assert terms("subject, date date, number, name") == {}


def test_nested_pydantic_classes():
    class Address(BaseModel):
        city: str
        zip_code: str

    class Party(BaseModel):
        """A seller or a buyer."""

        name: str
        address: Address | None

    class Totals(BaseModel):
        tax: float
        gross: float
        x: float = Field(description="Net amount")

    class Payment(BaseModel):
        iban: str
        date: str

    class Bill(BaseModel):
        supplier: Party
        carrier: Party
        totals: Totals
        payment: Payment

    assert terms(Bill) == {
        "supplier.name": "seller.name",
        "supplier.address.city": "seller.city",
        "supplier.address.zip_code": "seller.postcode",
        "totals.tax": "tax",
        "totals.gross": "total",
        "totals.x": "net",
        "payment.iban": "iban",
    }
