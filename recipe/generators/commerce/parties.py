"""Firms and people, and the blocks that name them."""

from dataclasses import dataclass, field

from ..locales import seeded_faker
from .layout import joined, labelled
from .style import Style, words_of

REFERENCES = "%####|%#####|00%###|%#######|??-%####|?%#####|%##-####|???%###|%###/##|45########|%#-??-###"
LONG_IDS = "000%###|0000%#####|00%#####|0%###|000000%###|%###############|00%#-####-######-##|??00000%######"


@dataclass
class Party:
    """`shown` collects what has been printed, because only that may be labelled."""

    style: Style
    name: str
    address: list[str]
    shown: dict[str, str] = field(default_factory=dict)

    def block(self, heading: str = "", address: float = 0.85, details: float = 0.3) -> list[str]:
        style = self.style
        self.shown["name"] = self.name
        lines = [self.name]
        if style.chance(address):
            address_lines = [", ".join(self.address)] if style.chance(0.3) else self.address
            self.shown["address"] = " ".join(address_lines)
            lines += address_lines
        lines += self.details(details)
        if heading and style.chance(0.3):
            return [labelled(style, heading, lines[0]), *lines[1:]]
        return [heading + style.pick(["", ":"]), *lines] if heading else lines

    def one_line(self) -> str:
        mark = self.style.pick([", ", ", ", " · ", " - ", " • "])
        self.shown |= {"name": self.name, "address": mark.join(self.address)}
        return mark.join([self.name, *self.address])

    def details(self, chance: float) -> list[str]:
        style = self.style
        lines = []
        for key in style.shuffled(["tax_id", "phone", "email"]):
            if key not in self.shown and style.chance(chance * (1.6 if key == "tax_id" else 0.8)):
                self.shown[key] = self._detail(key)
                label = "" if key == "email" and style.chance(0.5) else style.label(key)
                lines.append(labelled(style, label, self.shown[key]))
        return [joined(style, lines)] if lines and style.chance(0.3) else lines

    def tax_line(self) -> str:
        self.shown["tax_id"] = self._detail("tax_id")
        return labelled(self.style, self.style.label("tax_id"), self.shown["tax_id"])

    def _detail(self, key: str) -> str:
        style = self.style
        if key == "tax_id":
            return style.code(style.customs["tax_ids"])
        if key == "phone" and style.is_arabic:
            return style.code("+966 1# ### ####|05########" if style.country == "SA" else "01#########")
        if key == "phone":
            return style.fake.phone_number().split("x")[0]
        host = "".join(filter(str.isalpha, self.name.split()[0].lower()))
        host = host if host.isascii() and host else style.word("brand", "en").lower()
        return f"{style.word('mailbox')}@{host}.{style.pick(['com', 'net', style.country.lower()])}"


def person_name(style: Style) -> str:
    if style.is_arabic:
        return style.printed(style.word("person"))
    if style.language in ("ja", "zh"):
        return style.printed(style.fake.name())
    return style.printed(f"{style.fake.first_name()} {style.fake.last_name()}")


def firm(style: Style, pool: str = "firm") -> Party:
    if style.is_arabic:
        name = style.word(pool, "en" if style.is_bilingual and style.chance(0.3) else "ar")
    elif pool not in words_of(style.language) or (pool == "firm" and style.chance(0.4)):
        name = style.fake.company()
    else:
        name = style.word(pool)
    name = name.replace("~", style.word("family") if style.is_arabic else style.fake.last_name())
    return Party(style, style.printed(name.upper() if style.chance(0.18) else name), _address(style))


def person(style: Style) -> Party:
    return Party(style, person_name(style), _address(style))


def _address(style: Style) -> list[str]:
    if style.is_arabic:
        street = style.digits(style.filled(style.word("street")))
        lines = [street, style.digits(style.filled(style.word(f"city_{style.country}")))]
    else:
        # An American address does not put the month first in a document that is not in English.
        is_abroad = style.language != "en" and not style.is_costly and style.chance(0.12)
        fake = seeded_faker(style.random, "en_US") if is_abroad else style.fake
        lines = fake.address().split("\n")
        if len(lines) > 3:
            lines = [lines[-3], " ".join(lines[-2:])]
    return [style.printed(line.strip(" ,")) for line in lines if line.strip(" ,")]


def iban(style: Style) -> str:
    bodies = {"GB": "????" + "#" * 14, "NL": "????" + "#" * 10, "FR": "#" * 23, "DE": "#" * 18}
    number = style.country + style.filled("##" + bodies.get(style.country, "#" * 20))
    return style.pick([" ", " ", ""]).join(number[at : at + 4] for at in range(0, len(number), 4))
