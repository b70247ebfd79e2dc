"""Shop pages: a stuffed title, sales talk and a run of specifications."""

from decimal import Decimal
from random import Random
from typing import Any

from ..fields import DocumentKind, FieldSpec, Values
from .author import Author
from .filler import phrases
from .wording import field_spec, load, split

SIDES = ("length", "width", "depth", "height")
CODES = "??###;???-####;#####;?##-###?;##-####;??####??-#;###-###-##;?####;???##?/##;#?###;######"
FRACTIONS = {" 1/2": "0.5", "-1/2": "0.5", " 1/4": "0.25", " 3/4": "0.75", "-3/8": "0.375"}


def _measure(name: str, text: str, number: Decimal, unit: str) -> dict[str, Any]:
    return {name: text + unit, f"{name}_bare": text, f"{name}_value": number, f"{name}_unit": unit.strip()}


def _dimensions(author: Author, values: dict[str, Any]) -> str:
    unit = author.pick(" cm", "cm", " mm", " in", " inches", '"', '"')
    style = author.pick("legend", "legend", "suffix", "suffix", "prefix", "plain")
    orders = [("length", "width", "height"), ("length", "width")]
    if style != "plain":
        orders += [("width", "depth", "height"), ("height", "width", "depth"), ("width", "depth")]
    sides, each, case = author.pick(*orders), author.maybe(0.45), author.pick(str.upper, str.upper, str)
    if style == "suffix" and unit != '"':
        unit = " " + unit.strip()
    space = " " if each and unit != '"' else author.pick("", "", " ")
    cells, figures = [], sorted(author.random.sample(range(2, 90), len(sides)), reverse=True)
    for side, whole in zip(sides, figures, strict=True):
        part = author.pick("", "", "", ".5", ".25", *(() if "m" in unit else FRACTIONS))
        text = f"{whole}{part}"
        values |= _measure(side, text, whole + Decimal(FRACTIONS.get(part, part or "0")), unit)
        # The unit is copied only where it stands by the figure.
        if not each and (side != sides[-1] or style == "suffix"):
            values[side] = text
        forms = {"suffix": values[side] + space + case(side[0]), "prefix": f"{side[0].upper()}{values[side]}"}
        cells.append(forms.get(style, values[side]))
    text = author.pick(" x ", " x ", " X ", " × ", "x" if style in ("plain", "legend") else " x ").join(cells)
    text += unit if style == "suffix" and not each else ""
    values |= {"dimensions": text, "dimension_unit": unit.strip()}
    return text + (f" ({' x '.join(side[0].upper() for side in sides)})" if style == "legend" else "")


def _attributes(author: Author, category: str, values: dict[str, Any]) -> dict[str, str]:
    """What is printed for each attribute that the page has."""
    data = load("shops")
    products, materials, measures = data["goods"][category].split("|")
    values["product_type"] = author.pick(*split(products))
    options = {
        "brand": (author.brand(), 0.7),
        "model": (author.code(*split(CODES)), 0.7),
        "sku": (author.code(), 0.25),
        "barcode": (author.code("#" * 13), 0.2),
        "color": (author.word("colour").title(), 0.55 * bool(split(materials))),
        "material": (author.pick(*split(materials) or [""]), 0.55 * bool(split(materials))),
        "size": (author.pick("S", "M", "XL", "Large", "XXL", "14"), 0.8 * ("size" in measures)),
        "origin": (author.pick("China", "Italy", "USA", "Vietnam", "Germany", "India", "Mexico"), 0.2),
    }
    shown = {name: text for name, (text, chance) in options.items() if author.maybe(chance)}
    values |= shown
    for name in measures.split():
        if name != "size" and author.maybe(0.65):
            text = str(author.pick(author.random.randint(2, 240), author.random.randint(5, 99) / 10, 12))
            unit = author.pick("", " ", " ") + author.pick(*split(data["units"][name]))
            values |= _measure(name, text, Decimal(text), unit)
            shown[name] = values[name]
    for name, maker in (("price", "money 10 400"), ("pack_quantity", "count 2 3 4 6 10 12 24 50")):
        if author.maybe(0.35):
            shown[name], values[name] = author.make(maker)
    if category != "Clothing" and author.maybe(0.6):
        shown["dimensions"] = _dimensions(author, values)
    return shown


def write_page(random: Random) -> tuple[str, Values]:
    author, data = Author(random, {"en"}), load("shops")
    values: dict[str, Any] = {}
    category = author.pick(*data["goods"])
    shown = _attributes(author, category, values)
    titled = {
        name: shown.pop(name) if author.maybe(0.8) else shown[name]
        for name in list(shown)
        if name not in ("sku", "barcode", "origin", "price")
        and author.maybe(0.8 if name in ("brand", "model") else 0.35)
    }
    if "pack_quantity" in titled:
        form = author.pick("Pack of {}", "{}-Pack", "{}/Box", "({} pcs)")
        titled["pack_quantity"] = form.format(titled["pack_quantity"])
    front = [titled.pop("brand")] if "brand" in titled else []
    if "model" in titled and author.maybe():
        front.append(titled.pop("model"))
    elif "model" in titled:
        titled["model"] = author.pick("{}", "{}", "({})", "#{}", "- {}").format(titled["model"])
    words = [*titled.values(), *phrases(author, "stuffing", 0, 3)]
    random.shuffle(words)
    words.insert(random.randint(0, min(2, len(words))), values["product_type"])
    title = " ".join(front) + " " + author.pick(" ", " ", " ", ", ", " - ").join(words)
    if category == "Auto Parts":
        year = random.randint(1998, 2018)
        title += f" fits {author.word('car_make')} {year}-{year + 4}"
    if author.maybe(0.55):
        shop = author.brand() + author.pick(".com", " Direct", " Outlet", " Supply", "Mart", " Store")
        values["seller"] = shop
        forms = ["{0} | {1}", "{0} - {1}", "{1}: {0}", "Buy {0} at {1}", "{1} > {2} > {0}"]
        title = author.pick(*forms).format(title.strip(), shop, category)
    colon = author.pick(": ", ": ", ":", " ", " : ")
    specs = [author.pick(*split(data["labels"][name])) + colon + text for name, text in shown.items()]
    specs += phrases(author, "noise", 0, 2)
    random.shuffle(specs)
    talk = " ".join(text + author.pick(".", ".", "!") for text in phrases(author, "pitch", 2, 7))
    body = [talk, author.pick("", "", " ", " ", " ", "\n", "; ", " • ").join(specs)]
    return author.pick(" ", "\n", "\n\n").join([title, *body[:: author.pick(1, 1, -1)]]).strip(), values


def _measure_fields(name: str) -> list[FieldSpec]:
    chance = 0.13 if name in SIDES else 0.1
    rows = {
        name: f"string | item_{name} | The {name} as written, with its unit if printed next to it",
        f"{name}_bare": f"string | {name} | The {name} as written, without the unit",
        f"{name}_value": f"decimal | {name} {name}_amount | The {name} as a number, in the unit printed",
    }
    fields = [
        field_spec(key, f"{row} | group={name} {'described' * (key != name)}", {}, chance)
        for key, row in rows.items()
    ]
    unit = f"string | {name}_uom | Unit of the {name}, as written"
    return fields if name in SIDES else [*fields, field_spec(f"{name}_unit", unit, {}, chance)]


_FIELDS = [field_spec(name, row, {}, 0.25) for name, row in load("shops")["fields"].items()]
_FIELDS += [field for name in (*SIDES, *load("shops")["units"]) for field in _measure_fields(name)]
SHOPS = [
    DocumentKind("shop_page", ["A product listing.", "Attributes of an item for sale"], _FIELDS, write_page)
]
