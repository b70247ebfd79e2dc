"""Where UBL and CII keep each term of EN 16931.

A path is ElementTree's, without namespaces. Of the paths that `|` joins, the first that finds a value counts.
"""

from collections.abc import Mapping
from typing import NamedTuple

Paths = Mapping[str, str]


class Group(NamedTuple):
    """Elements that repeat, and the paths inside each."""

    path: str
    terms: Paths


class Syntax(NamedTuple):
    terms: Paths
    lines: Group
    taxes: Group
    adjustments: Group
    renamed: Mapping[str, str]  # tags of a variant that differs only in its names


def _under(parents: str, paths: Paths, prefix: str = "") -> dict[str, str]:
    return {
        prefix + term: "|".join(
            f"{parent}/{path}" for parent in parents.split("|") for path in own.split("|")
        )
        for term, own in paths.items()
    }


_UBL_ADDRESS = {
    "street": "StreetName",
    "house": "BuildingNumber",
    "street_2": "AdditionalStreetName",
    "street_3": "AddressLine/Line",
    "postcode": "PostalZone",
    "city": "CityName",
    "region": "CountrySubentityCode|CountrySubentity",
    "country": "Country/IdentificationCode",
}
_UBL_PARTY = {
    "name": "PartyLegalEntity/RegistrationName|PartyName/Name",
    "id": "PartyIdentification/ID",
    "vat_id": "PartyTaxScheme/TaxScheme[ID='VAT']/../CompanyID",
    "tax_number": "PartyTaxScheme/TaxScheme[ID!='VAT']/../CompanyID",
    "registration": "PartyLegalEntity/CompanyID",
    "contact": "Contact/Name",
    "phone": "Contact/Telephone",
    "email": "Contact/ElectronicMail|EndpointID[@schemeID='EM']",
    **_under("PostalAddress", _UBL_ADDRESS),
}
UBL = Syntax(
    {
        "number": "ID",
        "type_code": "InvoiceTypeCode",
        "issue_date": "IssueDate",
        "due_date": "DueDate|PaymentMeans/PaymentDueDate|PaymentTerms/PaymentDueDate",
        "delivery_date": "Delivery/ActualDeliveryDate",
        "period_start": "InvoicePeriod/StartDate",
        "period_end": "InvoicePeriod/EndDate",
        "currency": "DocumentCurrencyCode",
        "order_number": "OrderReference/ID",
        "buyer_reference": "BuyerReference",
        "contract_number": "ContractDocumentReference/ID",
        "delivery_note": "DespatchDocumentReference/ID",
        "preceding_invoice": "BillingReference/InvoiceDocumentReference/ID",
        "note": "Note",
        "payment_terms": "PaymentTerms/Note",
        "payment_reference": "PaymentMeans/PaymentID",
        **_under(
            "PaymentMeans/PayeeFinancialAccount",
            {
                "account": "ID",
                "account_holder": "Name",
                "bic": "FinancialInstitutionBranch/FinancialInstitution/ID|FinancialInstitutionBranch/ID",
            },
        ),
        **_under("AccountingSupplierParty/Party", _UBL_PARTY, "seller."),
        **_under("AccountingCustomerParty/Party", _UBL_PARTY, "buyer."),
        **_under("PayeeParty", _UBL_PARTY, "payee."),
        **_under("Delivery/DeliveryLocation/Address|Delivery/DeliveryAddress", _UBL_ADDRESS, "ship_to."),
        "ship_to.name": "Delivery/DeliveryParty/PartyName/Name",
        "tax": "TaxTotal/TaxAmount",
        **_under(
            "LegalMonetaryTotal",
            {
                "line_total": "LineExtensionAmount",
                "discount": "AllowanceTotalAmount",
                "charges": "ChargeTotalAmount",
                "net": "TaxExclusiveAmount",
                "total": "TaxInclusiveAmount",
                "prepaid": "PrepaidAmount",
                "amount_due": "PayableAmount",
            },
        ),
    },
    Group(
        "InvoiceLine",
        {
            "position": "ID",
            "code": "Item/SellersItemIdentification/ID",
            "gtin": "Item/StandardItemIdentification/ID",
            "name": "Item/Name|Item/Description",
            "details": "Item/Description",
            "note": "Note",
            "quantity": "InvoicedQuantity",
            "unit": "InvoicedQuantity@unitCode",
            "price": "Price/PriceAmount",
            "tax_rate": "Item/ClassifiedTaxCategory/Percent|TaxTotal/TaxSubtotal/TaxCategory/Percent",
            "tax": "TaxTotal/TaxAmount",
            "amount": "LineExtensionAmount",
        },
    ),
    Group(
        "TaxTotal/TaxSubtotal",
        {"tax_rate": "TaxCategory/Percent|Percent", "net": "TaxableAmount", "tax": "TaxAmount"},
    ),
    Group(
        "AllowanceCharge",
        {
            "is_charge": "ChargeIndicator",
            "name": "AllowanceChargeReason",
            "tax_rate": "TaxCategory/Percent",
            "amount": "Amount",
        },
    ),
    {
        "CreditNoteTypeCode": "InvoiceTypeCode",
        "CreditNoteLine": "InvoiceLine",
        "CreditedQuantity": "InvoicedQuantity",
    },
)

_CII_PARTY = {
    "name": "Name",
    "id": "ID",
    "vat_id": "SpecifiedTaxRegistration/ID[@schemeID='VA']",
    "tax_number": "SpecifiedTaxRegistration/ID[@schemeID='FC']",
    "registration": "SpecifiedLegalOrganization/ID",
    "contact": "DefinedTradeContact/PersonName",
    "phone": "DefinedTradeContact/TelephoneUniversalCommunication/CompleteNumber",
    "email": "DefinedTradeContact/EmailURIUniversalCommunication/URIID"
    "|URIUniversalCommunication/URIID[@schemeID='EM']",
    **_under(
        "PostalTradeAddress",
        {
            "street": "LineOne",
            "street_2": "LineTwo",
            "street_3": "LineThree",
            "postcode": "PostcodeCode",
            "city": "CityName",
            "region": "CountrySubDivisionName",
            "country": "CountryID",
        },
    ),
}
_AGREEMENT, _DELIVERY, _SETTLEMENT = (
    f"SupplyChainTradeTransaction/ApplicableHeaderTrade{part}"
    for part in ("Agreement", "Delivery", "Settlement")
)
_MEANS = "SpecifiedTradeSettlementPaymentMeans"
CII = Syntax(
    {
        **_under(
            "ExchangedDocument",
            {
                "number": "ID",
                "type_code": "TypeCode",
                "issue_date": "IssueDateTime/*|IssueDateTime",
                "note": "IncludedNote/Content",
            },
        ),
        "buyer_reference": f"{_AGREEMENT}/BuyerReference",
        **{
            term: f"{parent}ReferencedDocument/IssuerAssignedID|{parent}ReferencedDocument/ID"
            for term, parent in {
                "order_number": f"{_AGREEMENT}/BuyerOrder",
                "contract_number": f"{_AGREEMENT}/Contract",
                "delivery_note": f"{_DELIVERY}/DeliveryNote",
                "preceding_invoice": f"{_SETTLEMENT}/Invoice",
            }.items()
        },
        "delivery_date": f"{_DELIVERY}/ActualDeliverySupplyChainEvent/OccurrenceDateTime/*",
        **_under(f"{_AGREEMENT}/SellerTradeParty", _CII_PARTY, "seller."),
        **_under(f"{_AGREEMENT}/BuyerTradeParty", _CII_PARTY, "buyer."),
        **_under(f"{_DELIVERY}/ShipToTradeParty", _CII_PARTY, "ship_to."),
        **_under(f"{_SETTLEMENT}/PayeeTradeParty", _CII_PARTY, "payee."),
        **_under(
            _SETTLEMENT,
            {
                "currency": "InvoiceCurrencyCode",
                "due_date": "SpecifiedTradePaymentTerms/DueDateDateTime/*",
                "period_start": "BillingSpecifiedPeriod/StartDateTime/*",
                "period_end": "BillingSpecifiedPeriod/EndDateTime/*",
                "payment_terms": "SpecifiedTradePaymentTerms/Description",
                "payment_reference": "PaymentReference",
                "bic": f"{_MEANS}/PayeeSpecifiedCreditorFinancialInstitution/BICID",
                **_under(
                    f"{_MEANS}/PayeePartyCreditorFinancialAccount",
                    {"account": "IBANID|ProprietaryID", "account_holder": "AccountName"},
                ),
                **_under(
                    "SpecifiedTradeSettlementHeaderMonetarySummation|SpecifiedTradeSettlementMonetarySummation",
                    {
                        "line_total": "LineTotalAmount",
                        "discount": "AllowanceTotalAmount",
                        "charges": "ChargeTotalAmount",
                        "net": "TaxBasisTotalAmount",
                        "tax": "TaxTotalAmount",
                        "total": "GrandTotalAmount",
                        "prepaid": "TotalPrepaidAmount",
                        "amount_due": "DuePayableAmount",
                    },
                ),
            },
        ),
    },
    Group(
        "SupplyChainTradeTransaction/IncludedSupplyChainTradeLineItem",
        {
            **_under(
                "AssociatedDocumentLineDocument",
                {"position": "LineID", "status": "LineStatusReasonCode", "note": "IncludedNote/Content"},
            ),
            **_under(
                "SpecifiedTradeProduct",
                {
                    "code": "SellerAssignedID",
                    "gtin": "GlobalID",
                    "name": "Name|Description",
                    "details": "Description",
                },
            ),
            "quantity": "SpecifiedLineTradeDelivery/BilledQuantity",
            "unit": "SpecifiedLineTradeDelivery/BilledQuantity@unitCode",
            "price": "SpecifiedLineTradeAgreement/NetPriceProductTradePrice/ChargeAmount",
            "tax_rate": "SpecifiedLineTradeSettlement/ApplicableTradeTax/RateApplicablePercent",
            "amount": "SpecifiedLineTradeSettlement/*/LineTotalAmount",
        },
    ),
    Group(
        f"{_SETTLEMENT}/ApplicableTradeTax",
        {"tax_rate": "RateApplicablePercent", "net": "BasisAmount", "tax": "CalculatedAmount"},
    ),
    Group(
        f"{_SETTLEMENT}/SpecifiedTradeAllowanceCharge|{_SETTLEMENT}/SpecifiedLogisticsServiceCharge",
        {
            "is_charge": "ChargeIndicator/*|ChargeIndicator",
            "name": "Reason|Description",
            "tax_rate": "*/RateApplicablePercent",
            "amount": "ActualAmount|AppliedAmount",
        },
    ),
    {  # ZUGFeRD 1
        "HeaderExchangedDocument": "ExchangedDocument",
        "SpecifiedSupplyChainTradeTransaction": "SupplyChainTradeTransaction",
        "ApplicablePercent": "RateApplicablePercent",
        **{
            f"{old}SupplyChainTrade{part}": f"{new}Trade{part}"
            for old, new in (("Applicable", "ApplicableHeader"), ("Specified", "SpecifiedLine"))
            for part in ("Agreement", "Delivery", "Settlement")
        },
    },
)
