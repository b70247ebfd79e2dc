"""One invoice in each syntax, in PDFs, and in QR codes."""

from base64 import b64encode

import numpy as np
import zxingcpp
from fpdf import FPDF
from PIL import Image

IBAN, OTHER_IBAN = "DE02120300000000202051", "DE02500105170137075030"
PAGE = [
    "Weller & Söhne GmbH",
    "Invoice R-77 of 3 March 2026",
    "To: Atelier Brun",
    "Oak board  2  50.00  100.00",
    "Brass hinge  10  11.00  110.00",
    "Loyalty discount  -10.00",
    "Net  200.00",
    "VAT  38.00",
    "Total  238.00",
    "Packed by Jonas",
]

_UBL_LINE = """<a:InvoiceLine><b:ID>{}</b:ID><b:InvoicedQuantity unitCode="H87">{}</b:InvoicedQuantity>
<b:LineExtensionAmount currencyID="EUR">{}</b:LineExtensionAmount><a:Item><b:Name>{}</b:Name>
<a:ClassifiedTaxCategory><b:Percent>19</b:Percent></a:ClassifiedTaxCategory></a:Item>
<a:Price><b:PriceAmount currencyID="EUR">{}</b:PriceAmount></a:Price></a:InvoiceLine>"""
_LINES = [
    (1, 0, 0, "Joinery", 0),
    (2, 2, "100.00", "Oak board", "50.00"),
    (3, 10, "110.00", "Brass hinge", "11.00"),
]
_OASIS = "urn:oasis:names:specification:ubl:schema:xsd"
UBL = f"""<?xml version="1.0" encoding="UTF-8"?>
<Invoice xmlns="{_OASIS}:Invoice-2" xmlns:a="{_OASIS}:CommonAggregateComponents-2"
 xmlns:b="{_OASIS}:CommonBasicComponents-2">
<b:CustomizationID>urn:cen.eu:en16931:2017</b:CustomizationID><b:ID>R-77</b:ID>
<b:IssueDate>2026-03-03</b:IssueDate><b:DueDate>2026-04-02</b:DueDate><b:InvoiceTypeCode>380</b:InvoiceTypeCode>
<b:DocumentCurrencyCode>EUR</b:DocumentCurrencyCode><a:OrderReference><b:ID>PO-5</b:ID></a:OrderReference>
<a:ProjectReference><b:ID>Harbour</b:ID></a:ProjectReference>
<a:AccountingSupplierParty><a:Party><a:PostalAddress><b:StreetName>Am Kai 4</b:StreetName>
<b:CityName>Kiel</b:CityName><b:PostalZone>24103</b:PostalZone>
<a:Country><b:IdentificationCode>DE</b:IdentificationCode></a:Country></a:PostalAddress>
<a:PartyTaxScheme><b:CompanyID>DE136695976</b:CompanyID><a:TaxScheme><b:ID>VAT</b:ID></a:TaxScheme></a:PartyTaxScheme>
<a:PartyLegalEntity><b:RegistrationName>Weller &amp; Söhne GmbH</b:RegistrationName></a:PartyLegalEntity>
</a:Party></a:AccountingSupplierParty>
<a:AccountingCustomerParty><a:Party><a:PartyName><b:Name>Atelier Brun</b:Name></a:PartyName></a:Party>
</a:AccountingCustomerParty>
<a:PaymentMeans><a:PayeeFinancialAccount><b:ID>{IBAN}</b:ID></a:PayeeFinancialAccount></a:PaymentMeans>
<a:AllowanceCharge><b:ChargeIndicator>false</b:ChargeIndicator>
<b:AllowanceChargeReason>Loyalty discount</b:AllowanceChargeReason><b:Amount currencyID="EUR">10.00</b:Amount>
</a:AllowanceCharge>
<a:TaxTotal><b:TaxAmount currencyID="SEK">410.00</b:TaxAmount></a:TaxTotal>
<a:TaxTotal><b:TaxAmount currencyID="EUR">38.00</b:TaxAmount><a:TaxSubtotal>
<b:TaxableAmount currencyID="EUR">200.00</b:TaxableAmount><b:TaxAmount currencyID="EUR">38.00</b:TaxAmount>
<a:TaxCategory><b:Percent>19</b:Percent></a:TaxCategory></a:TaxSubtotal></a:TaxTotal>
<a:LegalMonetaryTotal><b:LineExtensionAmount>210.00</b:LineExtensionAmount>
<b:TaxExclusiveAmount>200.00</b:TaxExclusiveAmount><b:TaxInclusiveAmount>238.00</b:TaxInclusiveAmount>
<b:PayableAmount>138.00</b:PayableAmount></a:LegalMonetaryTotal>
{"".join(_UBL_LINE.format(*line) for line in _LINES)}</Invoice>"""
CREDIT_NOTE = UBL.replace("InvoicedQ", "CreditedQ").replace("Invoice", "CreditNote")

_CII_LINE = """<IncludedSupplyChainTradeLineItem>
<AssociatedDocumentLineDocument><LineID>{0}</LineID></AssociatedDocumentLineDocument>
<SpecifiedTradeProduct><Name>{3}</Name></SpecifiedTradeProduct><SpecifiedLineTradeAgreement>
<NetPriceProductTradePrice><ChargeAmount>{4}</ChargeAmount></NetPriceProductTradePrice></SpecifiedLineTradeAgreement>
<SpecifiedLineTradeDelivery><BilledQuantity unitCode="H87">{1}</BilledQuantity></SpecifiedLineTradeDelivery>
<SpecifiedLineTradeSettlement><ApplicableTradeTax><RateApplicablePercent>19</RateApplicablePercent>
</ApplicableTradeTax><SpecifiedTradeSettlementLineMonetarySummation><LineTotalAmount>{2}</LineTotalAmount>
</SpecifiedTradeSettlementLineMonetarySummation></SpecifiedLineTradeSettlement></IncludedSupplyChainTradeLineItem>"""
CII = f"""<r:CrossIndustryInvoice xmlns:r="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100">
<r:ExchangedDocument><ID>R-77</ID><TypeCode>380</TypeCode>
<IssueDateTime><DateTimeString format="102">20260303</DateTimeString></IssueDateTime></r:ExchangedDocument>
<r:SupplyChainTradeTransaction>{"".join(_CII_LINE.format(*line) for line in _LINES)}
<ApplicableHeaderTradeAgreement><SellerTradeParty><Name>Weller &amp; Söhne GmbH</Name>
<PostalTradeAddress><PostcodeCode>24103</PostcodeCode><LineOne>Am Kai 4</LineOne><CityName>Kiel</CityName>
<CountryID>DE</CountryID></PostalTradeAddress>
<SpecifiedTaxRegistration><ID schemeID="VA">DE136695976</ID></SpecifiedTaxRegistration></SellerTradeParty>
<BuyerTradeParty><Name>Atelier Brun</Name></BuyerTradeParty>
<BuyerOrderReferencedDocument><IssuerAssignedID>PO-5</IssuerAssignedID></BuyerOrderReferencedDocument>
</ApplicableHeaderTradeAgreement><ApplicableHeaderTradeSettlement><InvoiceCurrencyCode>EUR</InvoiceCurrencyCode>
<SpecifiedTradeSettlementPaymentMeans><PayeePartyCreditorFinancialAccount><IBANID>{IBAN}</IBANID>
</PayeePartyCreditorFinancialAccount></SpecifiedTradeSettlementPaymentMeans>
<ApplicableTradeTax><CalculatedAmount>38.00</CalculatedAmount><BasisAmount>200.00</BasisAmount>
<RateApplicablePercent>19</RateApplicablePercent></ApplicableTradeTax>
<SpecifiedTradeAllowanceCharge><ChargeIndicator><Indicator>false</Indicator></ChargeIndicator>
<ActualAmount>10.00</ActualAmount><Reason>Loyalty discount</Reason></SpecifiedTradeAllowanceCharge>
<SpecifiedTradePaymentTerms><DueDateDateTime><DateTimeString>20260402</DateTimeString></DueDateDateTime>
</SpecifiedTradePaymentTerms><SpecifiedTradeSettlementHeaderMonetarySummation>
<LineTotalAmount>210.00</LineTotalAmount><TaxBasisTotalAmount>200.00</TaxBasisTotalAmount>
<TaxTotalAmount currencyID="SEK">410.00</TaxTotalAmount>
<TaxTotalAmount currencyID="EUR">38.00</TaxTotalAmount>
<GrandTotalAmount>238.00</GrandTotalAmount><DuePayableAmount>138.00</DuePayableAmount>
</SpecifiedTradeSettlementHeaderMonetarySummation></ApplicableHeaderTradeSettlement>
</r:SupplyChainTradeTransaction></r:CrossIndustryInvoice>"""


def zatca(seller="Weller & Söhne GmbH", total="238.00"):
    fields = [text.encode() for text in (seller, "310482957600003", "2026-03-03T09:30:00Z", total, "38.00")]
    return b64encode(
        b"".join(bytes([tag, len(own)]) + own for tag, own in enumerate([*fields, b"\xff"], 1))
    ).decode()


def epc(amount="238.00", iban=IBAN):
    return f"BCD\n002\n1\nSCT\n\nWeller & Söhne GmbH\n{iban}\nEUR{amount}\n\n\nR-77"


SWISS = "\r\n".join(
    [
        *(
            "SPC",
            "0200",
            "1",
            "CH4431999123000889012",
            "S",
            "Bühler AG",
            "Seeweg",
            "7",
            "8001",
            "Zürich",
            "CH",
        ),
        *[""] * 7,
        *("238.00", "CHF", "K", "Atelier Brun", "Rue Haute 2", "1003 Lausanne", "", "", "CH"),
        *("QRR", "210000000003139471430009017", "", "EPD", r"//S1/10/R\/77/11/260303/30/106017086"),
    ]
)


def code_picture(payload, scale=1):
    return Image.fromarray(np.array(zxingcpp.create_barcode(payload, zxingcpp.QRCode).to_image(scale=scale)))


def invoice_pdf(lines=PAGE, attached=(), code=None, is_drawn=True):
    """`attached` has pairs of a name and a text."""
    file = FPDF()
    file.set_font("helvetica", size=11)
    file.add_page()
    for row, line in enumerate(lines):
        file.text(20, 30 + 8 * row, line)
    for name, text in attached:
        file.embed_file(bytes=text.encode(), basename=name)
    if code and is_drawn:
        for row, column in np.argwhere(np.array(code_picture(code)) == 0):
            file.rect(150 + column * 0.4, 200 + row * 0.4, 0.4, 0.4, "F")
    elif code:
        file.image(code_picture(code, 4), 150, 200, 30)
    return bytes(file.output())
