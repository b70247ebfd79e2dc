"""Invoices, and the papers that are laid out like them."""

from datetime import date, timedelta
from typing import Any

from ..locales import some_date
from .clutter import clutter
from .items import item_table, page
from .layout import Pair, joined, labelled, pair_lines, stacked
from .parties import LONG_IDS, REFERENCES, Party, firm, iban, person, person_name
from .style import Style, words_of
from .totals import Totals, tax_rates

Document = tuple[list[str], dict[str, Any]]

TRADES = {"goods": 42, "services": 38, "hotel": 6, "utility": 7, "software": 7}
NUMBERS = (
    "<-%###|<-Y-0##|<%#####|Y-0%##|Y/%##|%###|%#####|%#######|000%##|</Y/0%##|Y######|%##|?%#-####|"
    "%#/Y|?#??#?##-00##|???-%####|<Y-#####|%##-#######-##|??/%###/##|%#########|<-0000%#"
)
PREFIXES = {"credit_note": "CN CR GS AV", "quote": "Q QT EST AN DEV", "purchase_order": "PO P BE"}
PREFIXES |= {"order_confirmation": "SO W", "reminder": "M REM DUN"}


def invoice(style: Style) -> Document:
    return _document(style, "invoice", style.random.choices(list(TRADES), list(TRADES.values()))[0])


def credit_note(style: Style) -> Document:
    return _document(style, "credit_note", style.pick(["goods", "services"]))


def quote(style: Style) -> Document:
    return _document(style, "quote", style.pick(["goods", "services"]))


def purchase_order(style: Style) -> Document:
    return _document(style, "purchase_order", "goods")


def order_confirmation(style: Style) -> Document:
    return _document(style, "order_confirmation", "goods")


def document_number(style: Style, kind: str, day: date) -> str:
    prefix = style.pick(PREFIXES.get(kind, "INV INV IN RE F FA SI FV R").split())
    return style.filled(style.pick(NUMBERS.split("|")).replace("Y", str(day.year)).replace("<", prefix))


def _document(style: Style, kind: str, trade: str) -> Document:
    day = some_date(style.random)
    trade = trade if trade in words_of(style.language) else "services"
    is_stretch = kind == "invoice" and style.chance(0.1)
    count = style.random.randint(4, 13) if is_stretch and not style.is_costly else style.row_count()
    items = item_table(style, trade, count, tax_rates(style), day, is_stretch)
    values: dict[str, Any] = {"items": items.items, "item_count": None if is_stretch else count}
    if is_stretch and style.chance(0.55):
        folio = [page(style, style.random.randint(2, 5))] if style.chance(0.4) else []
        return stacked(style, style.shuffled([folio, items.lines])), values | style.currency_values()
    totals = Totals(style)
    extras = {"discount": 0.16, "shipping": 0.3 if trade == "goods" else 0}
    has_net_rows = any("tax" in item or "gross" in item for item in items.items)
    totals.add_up(items.sums, extras, 0 if has_net_rows or style.country == "US" else 0.15)
    remarks = _payment(style, totals) if kind == "invoice" else []
    sums = totals.grid(kind == "invoice") if style.chance(0.2) else pair_lines(style, totals.pairs, 0.88)
    values |= totals.values
    if is_stretch:
        return stacked(style, [items.lines, sums, remarks]), values | style.currency_values()

    seller = firm(style, f"{trade}_firm" if f"{trade}_firm" in words_of(style.language) else "firm")
    if trade == "services" and style.chance(0.12):
        seller = person(style)
    buyer = person(style) if kind != "purchase_order" and style.chance(0.35) else firm(style)
    title, facts = _facts(style, kind, trade, day, values)
    remarks += _terms(style, kind, day, values, facts)
    if kind == "invoice" and style.chance(0.1):
        facts.append((style.label("amount_due"), style.money(values["amount_due"])))
    head, foot = _letterhead(style, kind, seller, buyer, [title, pair_lines(style, facts, 0.45)])
    if kind != "purchase_order":
        foot += _bank_details(style, values)
    near, small_print = clutter(style, values)
    remarks += near
    foot += small_print
    intro = [style.printed(style.word("intro"))] if kind == "invoice" and style.chance(0.15) else []
    ending = stacked(style, [remarks, sums], 0.5) if style.chance(0.15) else [*sums, *remarks]
    for role, party in (("seller", seller), ("buyer", buyer)):
        values |= {f"{role}_{key}": value for key, value in party.shown.items()}
        values[role] = party.shown or None
    return stacked(style, [head, intro, items.lines, ending, foot]), values | style.currency_values()


def _payment(style: Style, totals: Totals) -> list[str]:
    total = totals.values["total"]
    state = style.pick(["open"] * 6 + ["paid", "paid", "part"])
    totals.values |= {
        "amount_due": total,
        "paid": state == "paid",
        "status": "paid" if state == "paid" else "open",
    }
    if state == "open":
        if style.chance(0.1):
            totals.add("amount_paid", style.rounded(0))
            totals.add("amount_due", total)
        return [style.printed(style.word("unpaid_note"))] if style.chance(0.25) else []
    paid = total if state == "paid" else style.rounded(total * style.pick([2, 3, 5]) / 10)
    totals.add("amount_paid", paid, is_deducted=style.chance(0.4))
    totals.add("amount_due", total - paid)
    return [style.printed(style.word("paid_note"))] if state == "paid" and style.chance(0.6) else []


def _facts(
    style: Style, kind: str, trade: str, day: date, values: dict[str, Any]
) -> tuple[list[str], list[Pair]]:
    """The title, and the numbers and dates near it. Those that no field asks for are distractors."""
    number = document_number(style, kind, day)
    title = style.label(kind)
    facts: list[Pair] = []
    if style.chance(0.94):
        values["number"] = number
        if style.chance(0.3):
            title += f" {style.word('number_mark')} ".replace("# ", "#").replace(" _", "") + number
        else:
            is_named = kind == "invoice" and style.chance(0.9)
            facts.append((style.label("invoice_number" if is_named else "number"), number))
    if style.chance(0.94):
        values["date"] = day
        if not facts and "number" in values and style.chance(0.4):
            title += f" {style.word('dated')} {style.date(day)}"
        else:
            facts.append((style.label("invoice_date" if kind == "invoice" else "day"), style.date(day)))
    others: list[Pair] = []
    references = {"customer_number": 0.4, "other_reference": 0.35, "po_number": 0.45 * (kind == "invoice")}
    for key, chance in (references | {"original_invoice": 0.8 * (kind == "credit_note")}).items():
        if style.chance(chance):
            more = {"po_number": "|PO-%####|PO%#####", "customer_number": f"|{LONG_IDS}"}
            values[key] = style.code(REFERENCES + more.get(key, ""))
            others.append((style.label(key), values[key]))
    if trade == "goods" and style.chance(0.3):
        shift = style.random.randint(1, 12) * (-1 if kind in ("invoice", "credit_note") else 1)
        values["delivery_date"] = day + timedelta(shift)
        others.append((style.label("delivery_date"), style.date(values["delivery_date"])))
    elif trade != "goods" and kind == "invoice" and style.chance(0.2 if trade == "services" else 0.7):
        start, end = day - timedelta(style.random.randint(16, 32)), day - timedelta(1)
        values |= {"period_start": start, "period_end": end}
        others.append((style.label("period"), f"{style.date(start)} - {style.date(end)}"))
    if trade == "hotel" and style.language == "en":
        others.append((style.pick(["Room", "Room No.", "Confirmation"]), style.filled("%##")))
    if trade == "utility" and style.language == "en":
        others.append(
            (style.pick(["Last bill", "Previous bill (settled)"]), style.money(style.price(20, 300)))
        )
    if style.chance(0.12):
        others.append((style.label("contact"), person_name(style)))
    if style.chance(0.08):
        values["currency"] = values["currency_symbol"] = style.currency
        others.append((style.label("currency"), style.currency))
    facts += style.shuffled(others)
    return [title], style.shuffled(facts) if style.chance(0.35) else facts


def _terms(style: Style, kind: str, day: date, values: dict[str, Any], facts: list[Pair]) -> list[str]:
    days = style.pick([7, 10, 14, 14, 15, 21, 30, 30, 30, 45, 60])
    pairs = []
    if kind in ("invoice", "quote") and style.chance(0.75):
        key = "due_date" if kind == "invoice" else "valid_until"
        values[key] = day + timedelta(days)
        pairs.append((style.label(key), style.date(values[key])))
    if kind != "credit_note" and style.chance(0.3):
        values["payment_terms"] = style.printed(style.word("term").replace("<", style.digits(str(days))))
        pairs.append((style.label("payment_terms"), values["payment_terms"]))
    if kind in ("invoice", "order_confirmation") and style.chance(0.2):
        values["payment_method"] = style.printed(style.word("method"))
        pairs.append((style.label("payment_method"), values["payment_method"]))
    lines = []
    for label, text in pairs:
        if style.chance(0.72):
            facts.insert(style.random.randint(min(1, len(facts)), len(facts)), (label, text))
        elif label == style.label("due_date") and not values.get("paid") and style.chance(0.6):
            lines.append(style.word("pay_by").replace("<", text))
        else:
            lines.append(labelled(style, label, text))
    return [*lines, style.printed(style.word("closing"))] if style.chance(0.3) else lines


def _letterhead(
    style: Style, kind: str, seller: Party, buyer: Party, blocks: list[list[str]]
) -> tuple[list[str], list[str]]:
    """The lines above the table, and those at the foot of the page."""
    title, facts = blocks
    if kind == "purchase_order":  # here it is the buyer who writes
        parties = [
            buyer.block(style.label("buyer") * style.chance(0.4)),
            seller.block(style.label("supplier")),
        ]
        return stacked(style, [title, parties[0], *style.shuffled([parties[1], facts])], 0.3), []
    form = style.pick(["top"] * 5 + ["labelled"] * 3 + ["sender", "sender"] + ["footer"] * 3)
    heading = (
        style.label("buyer") if form == "labelled" or style.chance(0.75 if form == "top" else 0.4) else ""
    )
    addressee = buyer.block(heading, details=0.12) if style.chance(0.93) else []
    foot = []
    if form == "top":
        rest = style.shuffled([addressee, facts])
        letterhead = seller.block(address=0.85 if heading else 1)
        order = [letterhead, *rest]
        order.insert(style.pick([0, 1, order.index(facts)]), title)
        if heading and style.chance(0.2):
            order = [title, facts, letterhead, addressee]
    elif form == "labelled":
        parties = style.shuffled([seller.block(style.label("seller")), addressee])
        order = [title, facts, *parties] if style.chance(0.7) else [*parties, title, facts]
    elif form == "sender":
        order = [[seller.one_line()], addressee, *style.shuffled([title, facts])]
    else:
        order = style.shuffled([addressee, title + facts])
        foot = (
            [seller.one_line()] if style.chance(0.7) else [style.word("regards"), *seller.block(address=0.5)]
        )
    foot += seller.details(0.15 if form in ("top", "labelled") else 0.45)
    if style.chance(0.15):
        foot.append(labelled(style, style.label("registration"), style.code("%#######|%####|0%######")))
    head = order.pop(0) if form == "sender" else []
    return head + stacked(style, order, 0.35), foot


def _bank_details(style: Style, values: dict[str, Any]) -> list[str]:
    cells = []
    if style.chance(0.33):
        cells = [style.printed(style.word("bank").replace("~", style.word("brand")))] * style.chance(0.5)
        if style.country in ("US", "IN", "ID", "JP", "CN"):
            cells.append(labelled(style, style.label("bank_account"), style.code("%#########|####-####-##")))
        else:
            values["iban"] = iban(style)
            cells.append(labelled(style, "IBAN", values["iban"]))
        if style.chance(0.5):
            values["bic"] = style.filled("????") + style.country + style.code("??|#?|??XXX")
            cells.append(labelled(style, style.pick(["BIC", "SWIFT", "BIC/SWIFT"]), values["bic"]))
    lines = [joined(style, cells)] if cells and style.chance(0.5) else cells
    return [*lines, page(style, 1)] if style.chance(0.12) else lines
