"""Where a new document begins in a file."""

import pytest

from constrain import read_documents
from constrain.documents.stacks.boundaries import boundaries
from made_stacks import ASHBY, CORRAN, EXPENSES, MOSSLEY, STACK, invoice

CLAUSES = (
    "The parties shall keep secret all that they learn of each other's business, and shall not use it\n"
    "for any other end than that of this agreement, either while it lasts or for three years after that.\n"
)
HEAD = "Northern Bank\n1 Bank Street, 40100 Leeds\nStatement for account 55501234\n"


def swahili(shop, number, day, first, second):
    """No word of it is known."""
    return (
        f"{shop}\nSimu: +255 22 {len(shop)}1 4455\nAnkara namba {number}\nTarehe {day}/04/2026\n"
        f"Saruji  {first}.00\nMchanga  {second}.00\nYote  {first + second}.00"
    )


def statement(month, folios=("", "")):
    head = f"{HEAD}Period ending 28/0{month}/2026\n"
    rows = f"Date  Details  Balance\n0{month}/0{month}/2026  Rent  {month}12.40\nShop  8{month}.10\n"
    return [f"{head}{rows}{folios[0]}", f"{head}{rows}Closing balance  8{month}.10\n{folios[1]}"]


def cv(name, folio=""):
    return f"{name}\n{name.split()[0].lower()}@mail.example\n\nExperience\nBaker since 2019\n{folio}"


def delivery(number, day):
    return f"Ashby Timber\n12 Mill Lane, 40012 Leeds\nDelivery note {number}\nDate: {day}/03/2026\nBoards  12"


STACKS = {
    "three suppliers": (STACK, [2, 4]),
    "one supplier, with equal totals": ([invoice("Ashby", f"AT-30{n}", 180) for n in range(3)], [2, 3]),
    "short numbers": ([invoice("Ashby", n, 50 + n) for n in (7, 8)], [2]),
    "blank backs": ([ASHBY, "", MOSSLEY, "\n"], [3]),
    "terms behind each": ([ASHBY, f"Terms and Conditions\n{CLAUSES}", MOSSLEY, CLAUSES], [3]),
    "an unknown language": (
        [swahili("Duka la Juma", 4410, 11, 30, 12), swahili("Mbao Bora", 72, 19, 8, 7)],
        [2],
    ),
    "the same from one shop": ([swahili("Duka", 4410, 11, 30, 12), swahili("Duka", 4411, 11, 8, 7)], [2]),
    "numbered as one print job": (
        [invoice("Ashby", f"AT-30{n}", 50 + n, n, f"Page {n} of 2") for n in (1, 2)],
        [2],
    ),
    "monthly statements": ([*statement(1, ("1/2", "2/2")), *statement(2, ("1/2", "2/2"))], [3]),
    "delivery notes": ([delivery(5501, 11), delivery(5502, 12)], [2]),
    "numbered CVs": ([cv("Ada Obi", "Page 1 of 1"), cv("Ben Roy", "Page 1 of 1")], [2]),
    "a cover letter": ([f"Dear Ms Obi,\n{CLAUSES}", ASHBY, MOSSLEY], [3]),
}
SINGLE = {
    "numbered pages": CORRAN,
    "a repeated head": [ASHBY.replace("Total", "Subtotal"), invoice("Ashby Timber", "AT-301", 400)],
    "a number that OCR misread": [
        "Ashby Timber\nInvoice AT-301\n2026-03-03\nBoards  5.00\nNails  6.00\nPage 1 of 2",
        "Ashby Timber\nInvoice AT-801\n2026-03-03\nGlue  7.00\nTotal  18.00\nPage 2 of 2",
    ],
    "terms with their own numbering": [f"{ASHBY}Page 1 of 1", f"General terms of sale\n{CLAUSES}Page 1 of 1"],
    "a time sheet": [ASHBY, "Timesheet\nJo Oak, 40555 York\n2026-02-27\nMon  8.00\nTue  7.50\nTotal  15.50"],
    "a payment slip": [
        ASHBY,
        "Northern Bank\n1 Bank Street, 40100 York\nReference AT-301\n2026-04-02\nTotal  180.00",
    ],
    "details behind a summary": [
        ASHBY,
        "Ashby Timber\nYour bill in detail\n2026-02-01  Oak  175.50\nTotal  175.50",
    ],
    "sums on the last page": [
        f"Ashby Timber\nRechnung vom 03.03.2026\n{CLAUSES}",
        "Bretter  175,50\nSie erhalten dazu keine weitere Rechnung.\nBelegsummen\n01.04.2026\nSumme  175,50",
        "Umrechnungskurs vom 02.03.2026\nBelegsummen\nGesamt in GBP  150,10",
    ],
    "a statement": statement(1),
    "a statement that lists invoices": [
        f"{HEAD}2026-03-31\nInvoice 4410  2026-03-01  30.00\nInvoice 4411  2026-03-02  12.00",
        "Invoice 4412  2026-03-09  8.00\nInvoice 4413  2026-03-12  7.00\nTotal  57.00",
    ],
    "a contract with annexes": [
        f"Agreement\n1 May 2026\n{CLAUSES}Page 1 of 1",
        f"Annex A\n{CLAUSES}Page 1 of 1",
        "Anlage 2\nPrices from 1 May 2026\nAudit  900.00\nSupport  100.00\nTotal  1,000.00\nPage 1 of 1",
    ],
    "a CV with references": [cv("Ada Obi"), "Education\nLeeds College, 2015\nReferences\nOn request"],
}
UNCLEAR = {
    "an expense that the invoice charges": [ASHBY, EXPENSES],
    "a receipt without a date or a total": [
        ASHBY,
        "Sun Cafe\nTel 03-6185 5688\nRice  8.50\nEgg  1.80\nCash  20.00",
    ],
    "a stray page of another invoice": [ASHBY, "Kite Ltd\nwww.kite.example\nInvoice 9\nTotal  7.00\n2/2"],
    "two suppliers with one number": [
        ASHBY,
        MOSSLEY.replace("MP/88", "AT-301").replace("Mill Lane", "Quay Road"),
    ],
    "a credit note that names its invoice": [ASHBY, invoice("Ashby Timber", "AT-301", 20, 9)],
    "rent without numbers": [invoice("Ashby", "for rent", 500, day) for day in (1, 28)],
    "receipts without addresses": [
        "Sun Cafe\n03.03.2026\nTea  3.50\nTotal  3.50",
        "Joe's Taxi\n04.03.2026\nFare  13.50\nTotal  13.50",
    ],
    "a copy": [ASHBY, ASHBY],
    "two CVs": [cv("Ada Obi"), cv("Ben Roy")],
    "an annex in an unknown language": [f"Mkataba\n{CLAUSES}1 / 1", f"Kiambatisho\n{CLAUSES}1 / 1"],
    "invoices as a contract's exhibits": [f"Agreement\n{CLAUSES}", f"Exhibit A\n{ASHBY}", MOSSLEY],
    "an invoice behind a contract": [f"Agreement\n{CLAUSES}", f"{CLAUSES}Signed", ASHBY],
}


@pytest.mark.parametrize("name", STACKS)
def test_clear_stacks(name):
    pages, starts = STACKS[name]
    assert boundaries(pages) == dict.fromkeys(starts, True)


@pytest.mark.parametrize("name", SINGLE)
def test_one_document(name):
    assert boundaries(SINGLE[name]) == {}


@pytest.mark.parametrize("name", UNCLEAR)
def test_unclear_files(name):
    assert [*boundaries(UNCLEAR[name]).values()] == [False]


def test_the_shared_files(shared_data):
    files = [shared_data / "hard-files" / f"{name}.pdf" for name in ("several-invoices", "carried-forward")]
    found = [
        boundaries(one.text.split("\f"))
        for one in read_documents(*files, shared_data / "cvs" / "Resume-Academic01.pdf")
    ]
    assert found == [{2: True, 4: True}, {}, {}]
