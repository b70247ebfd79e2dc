"""Pages of business papers."""


def invoice(vendor, number, total, day=3, folio=""):
    return (
        f"{vendor}\n{len(vendor)} Mill Lane, 4{len(vendor):04} Leeds\n"
        f"Invoice {number}\nDate: 2026-03-{day:02}\n\n"
        f"Boards  {total - 5}.50\nNails  4.50\nTotal  {total}.00\n{folio}"
    )


ASHBY, MOSSLEY = invoice("Ashby Timber", "AT-301", 180), invoice("Mossley Paint Works", "MP/88", 64, 9)
CORRAN = [
    "Corran Glass\nInvoice 77412\nPage 1 of 2\n\nPanes  420.00\nPutty  15.00\n",
    "Page 2 of 2\n\nFitting  95.00\nTotal  530.00\n",
]
STACK = [ASHBY, *CORRAN, MOSSLEY]
# It has a letterhead, a date and a total of its own, and the invoice before it charges that total.
EXPENSES = "Harbour Cafe\n2 Quay Road, 90210 Hull\n01/03/2026\nSoup  3.00\nTea  1.50\nTotal  4.50\nReceipt"
