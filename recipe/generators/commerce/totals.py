"""The sums under a table of items."""

from decimal import Decimal
from typing import Any

from .layout import Pair, table
from .style import Style, words_of


def tax_rates(style: Style, untaxed: float = 0.2, mixed: float = 0.25) -> list[Decimal]:
    if style.chance(untaxed):
        return [Decimal(0)]
    rates = dict.fromkeys(style.random.sample(style.customs["tax_rates"].split(), 1 + style.chance(mixed)))
    return [Decimal(rate) for rate in rates]


class Totals:
    """Prints each sum and notes its value in one step, so that the two cannot differ."""

    def __init__(self, style: Style, signs: float = 0.6) -> None:
        self.style = style
        self.with_sign = style.chance(signs)
        self.sign_on_total = self.with_sign or style.needs_sign or style.chance(signs)
        self.pairs: list[Pair] = []
        self.values: dict[str, Any] = {}
        self._single_tax: tuple[int, str, Decimal, Decimal] | None = None  # place, name, rate and base

    def add(self, key: str, amount: Decimal, label: str = "", is_deducted: bool = False) -> None:
        text = self.style.money(amount, self.sign_on_total if key == "total" else self.with_sign)
        form = self.style.pick([self.style.minus_form()] * 4 + ["- {}", "{}"]) if is_deducted else "{}"
        self.pairs.append((label or self.style.label(key), form.format(text)))
        self.values[key] = amount

    def add_up(self, sums: dict[Decimal, Decimal], extras: dict[str, float], included: float) -> Decimal:
        """From the sums by tax rate down to the total. `extras` are the chances of discount and charges."""
        style = self.style
        sums = dict(sums)
        is_included = style.chance(included)
        keys = [key for key, chance in extras.items() if style.chance(chance) and len(sums) == 1]
        is_taxed = any(sums)
        if style.chance(0.9 if keys or (is_taxed and not is_included) else 0.25 * (not is_taxed)):
            is_net = is_taxed and not keys and style.chance(0.5)
            self.add("subtotal", sum(sums.values()), style.label("net" if is_net else "subtotal"))
        for key in keys:
            rate = next(iter(sums))
            share = Decimal(style.pick([2, 3, 5, 10, 15, 20] if key == "discount" else [5, 10, 12]))
            amount = style.price(3, 40) if key == "shipping" else style.rounded(sums[rate] * share / 100)
            shown_share = f" {style.percent(share)}" if key != "shipping" and style.chance(0.5) else ""
            is_deducted = key in ("discount", "coupon")
            self.add(key, amount, style.label(key) + shown_share, is_deducted)
            sums[rate] += -amount if is_deducted else amount
        total = sum(sums.values())
        if is_included:
            self.add("total", total)
        if is_taxed:
            tax = self._add_taxes(sums, is_included)
            if not is_included:
                total += tax
            elif not keys and style.chance(0.4):
                self.add("subtotal", total - tax, style.label("net"))
        elif not is_included and style.chance(0.2):
            self.add("tax", style.rounded(0))
        if not is_included:
            self.add("total", total)
        return total

    def add_tax_sum(self, amount: Decimal) -> None:
        """Where it is not printed, the reader has to add up the taxes."""
        self.values["tax"] = amount
        if self.style.chance(0.4):
            self.add("tax", amount, self.style.label("tax_total"))

    def add_cash(self) -> None:
        style, total = self.style, self.values["total"]
        note = style.pick([1, 5, 10, 20, 50]) * 10 ** (len(str(style.scale)) - 1)
        given = total if style.chance(0.15) else style.rounded((total // note + 1) * note)
        self.add("cash", given)
        if given > total or style.chance(0.6):
            self.add("change", given - total)

    def grid(self, is_invoice: bool) -> list[str]:
        """A row of labels above a row of values, with cells for the base, the rate and what was paid."""
        style, values = self.style, self.values
        taxes = values.get("taxes", [])
        if len(taxes) == 1 and self._single_tax:
            at, name, rate, base = self._single_tax
            cells = [(style.label("tax_rate"), style.percent(rate)), (name, self.pairs[at][1])]
            if values.get("subtotal") == base and "base" in words_of(style.language) and style.chance(0.6):
                cells.insert(0, (style.label("base"), style.money(base, self.with_sign)))
            self.pairs[at : at + 1] = cells
            values["tax_rate"] = taxes[0]["rate"] = rate
        if is_invoice and "amount_paid" not in values and style.chance(0.4):
            self.add("amount_paid", style.rounded(0))
            self.add("amount_due", values["total"])
        return table(style, list(zip(*self.pairs, strict=True)))

    def _add_taxes(self, sums: dict[Decimal, Decimal], is_included: bool) -> Decimal:
        style = self.style
        name = style.label("tax_included" if is_included else "tax")
        parts = [(name, rate, base) for rate, base in sums.items()]
        if style.country == "IN" and len(parts) == 1 and not is_included and style.chance(0.5):
            parts = [(half, parts[0][1] / 2, parts[0][2]) for half in ("CGST", "SGST")]
        forms = ["{0} {1}", "{0} {1}", "{0} ({1})", "{1} {0}", "{0} @ {1}", "{0} {1} ({2})"]
        form = style.pick(forms[:3] if is_included else forms)
        shows_rate = len(parts) > 1 or style.chance(0.75)
        taxes = []
        for name, rate, base in parts:
            amount = style.rounded(base * rate / (100 + rate if is_included else 100))
            label = form.format(name, style.percent(rate), style.number(base)) if shows_rate else name
            self._single_tax = (len(self.pairs), name, rate, base) if len(parts) == 1 else None
            self.add("tax", amount, label)
            taxes.append({"rate": rate if shows_rate else None, "amount": amount})
        self.values["taxes"] = taxes
        if len(taxes) > 1:
            self.add_tax_sum(sum(tax["amount"] for tax in taxes))
        else:
            self.values["tax_rate"] = taxes[0]["rate"]
        return self.values["tax"]
