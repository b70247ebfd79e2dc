"""Single lines that are wholly split into their parts: addresses, people's names and references to papers."""

from collections.abc import Callable, Sequence
from random import Random

from faker import Faker

from .fields import DocumentKind, FieldSpec, Values
from .locales import LOCALES, seeded_faker

_Part = tuple[str, object]  # a field's name, or none for what lies between the values

_COUNTRIES = {name: share for name, share in LOCALES.items() if name[:2] not in ("ar", "ja", "zh")}
_COUNTRIES |= {"en_US": 40, "en_CA": 6, "en_AU": 6}
_NUMBER_FIRST = ("en", "fr")
_UNITS = {  # Faker takes "#" for a digit, so "♯" stands in for that sign
    "en": "Apt %#|Apt. %?|Apartment %|Suite %##|Ste %#0|Unit %|Unit ?|♯%#|♯ %##|Flat %|Floor %"
    "|%th Floor|Rm %##|Bldg ?",
    "de": "Whg. %|%. OG|Haus ?",
    "fr": "Appt %#|Bât. ?|%e étage",
    "es": "%º ?|Piso %|Puerta %",
}
_BOXES = {"en": "PO Box|P.O. Box|Box|Post Office Box|P O Box", "de": "Postfach", "fr": "BP", "nl": "Postbus"}
_ROADS = (
    "Street|St|St.|Avenue|Ave|Road|Rd|Drive|Dr|Lane|Ln|Boulevard|Blvd|Court|Ct|Place|Pl|Way|Parkway|Circle"
)
_POINTS = "N|S|E|W|N.|W.|North|South|East|West|NE|NW|SE|SW"


def _one(random: Random, options: str) -> str:
    return random.choice(options.split("|"))


def _first(fake: Faker, *providers: str) -> str | None:
    return next((str(getattr(fake, name)()) for name in providers if hasattr(fake, name)), None)


def _street(random: Random, fake: Faker, locale: str) -> str:
    if locale not in ("en_US", "en_CA", "en_AU") or random.random() < 0.2:
        return fake.street_name().strip()
    if random.random() < 0.06:
        return f"{_one(random, 'Highway|Hwy|Route|State Route')} {random.randint(1, 400)}"
    names = [
        fake.last_name(),
        fake.word().title(),
        f"{fake.word()} {fake.word()}".title(),
        f"{random.randint(4, 20)}th",
    ]
    words = [random.choice(names), _one(random, _ROADS)]
    if random.random() < 0.35:
        words.insert(random.choice([0, 0, 2]), _one(random, _POINTS))
    return " ".join(words)


def _line(random: Random, groups: Sequence[Sequence[_Part]], marks: Sequence[str]) -> tuple[str, Values]:
    """The parts of a group have a space between them, and groups one of the marks."""
    case: Callable[[str], str] = random.choices([str, str.upper, str.lower], [6, 2, 1.5])[0]
    kept = [[(name, own) for name, own in group if own] for group in groups]
    pieces = [" ".join(case(str(own)) for _, own in group) for group in kept if group]
    usual = random.choice(marks)
    text = pieces[0] + "".join((usual if random.random() < 0.8 else " ") + piece for piece in pieces[1:])
    values = {
        name: case(own) if isinstance(own, str) else own for group in kept for name, own in group if name
    }
    return text, values


def _address(random: Random) -> tuple[str, Values]:
    locale = random.choices([*_COUNTRIES], [*_COUNTRIES.values()])[0]
    fake, language = seeded_faker(random, locale), locale[:2]

    def maybe(name: str, chance: float, value: str | None) -> _Part:
        return name, value if random.random() < chance else None

    street = [
        maybe("house_number", 0.93, fake.building_number().lstrip("0")),
        ("street", _street(random, fake, locale)),
    ]
    street = street if language in _NUMBER_FIRST else street[::-1]
    unit = maybe("unit", 0.35, fake.bothify(_one(random, _UNITS.get(language, "")), "ABCD").replace("♯", "#"))
    box = maybe(
        "po_box",
        0.14,
        (language in _BOXES and f"{_one(random, _BOXES[language])} {fake.numerify('%###')}") or None,
    )
    region = _first(fake, "state_abbr", "province_abbr") if random.random() < 0.75 else None
    region = maybe(
        "state", 0.85 if language == "en" else 0.2, region or _first(fake, "state", "administrative_unit")
    )
    city, code = maybe("city", 0.9, fake.city()), maybe("postal_code", 0.8, fake.postcode())
    groups = [[maybe("recipient", 0.1, random.choice([fake.name, fake.company])())]]
    groups += [[box]] if box[1] and random.random() < 0.7 else [street, [unit], [box]]
    groups += [[city], [region, code]] if language == "en" else [[code, city], [region]]
    return _line(
        random, [*groups, [maybe("country", 0.1, fake.current_country())]], [", ", ", ", " ", " ", "\n"]
    )


def _name(random: Random) -> tuple[str, Values]:
    fake = seeded_faker(random, random.choices([*_COUNTRIES], [*_COUNTRIES.values()])[0])
    middle = random.choice([None, None, fake.first_name(), f"{fake.first_name()[0]}."])
    title, suffix = (_first(fake, name) if random.random() < 0.3 else None for name in ("prefix", "suffix"))
    given, family = (
        [("title", title), ("first_name", fake.first_name()), ("middle_name", middle)],
        ("last_name", fake.last_name()),
    )
    if random.random() < 0.3:
        text, values = _line(random, [[("", f"{family[1]},"), *given, ("suffix", suffix)]], [" "])
        return text, {**values, "last_name": text.partition(",")[0]}
    return _line(random, [[*given, family], [("suffix", suffix)]], [", ", " "])


def _reference(random: Random) -> tuple[str, Values]:
    fake, page = seeded_faker(random, "en_US"), random.randint(1, 900)
    people = (f"{fake.first_name()[0]}. {fake.last_name()}" for _ in range(random.randint(1, 3)))
    journal = _one(random, "Journal of {}|{} Review|Annals of {}|{} Letters").format(fake.word().title())
    year = [("year", random.randint(1950, 2026))]
    groups = [[("authors", " and ".join(people))], [("title", fake.catch_phrase())], [("journal", journal)]]
    groups += [[("", _one(random, "|vol.")), ("volume", random.randint(1, 90))]] * (random.random() < 0.7)
    groups += [[("", _one(random, "|pp.")), ("pages", f"{page}-{page + random.randint(2, 30)}")]] * (
        random.random() < 0.7
    )
    groups.insert(random.choice([1, len(groups)]), year)
    return _line(random, groups, [", ", ". "])


def _fields(chance: float, **keys: str) -> list[FieldSpec]:
    return [FieldSpec(name, keys=others.split(), chance=chance) for name, others in keys.items()]


KINDS = [
    DocumentKind(
        "address",
        ["A postal address, split into its parts."],
        [
            *_fields(
                1,
                house_number="number building_number street_number",
                street="street_name road",
                city="town locality",
            ),
            *_fields(
                0.9, unit="apartment flat suite", state="region province", postal_code="zip postcode zip_code"
            ),
            *_fields(0.7, po_box="post_box box", recipient="name addressee", country="nation"),
        ],
        _address,
        weight=6,
    ),
    DocumentKind(
        "name",
        ["A person's name, split into its parts."],
        _fields(
            0.9,
            title="prefix salutation",
            first_name="given_name",
            middle_name="middle",
            last_name="surname family_name",
            suffix="name_suffix",
        ),
        _name,
    ),
    DocumentKind(
        "reference",
        ["An entry in a bibliography."],
        [
            *_fields(
                0.9,
                authors="author written_by",
                title="paper_title",
                journal="venue publication",
                pages="page_range",
            ),
            *(FieldSpec(name, "integer", chance=0.8) for name in ("year", "volume")),
        ],
        _reference,
    ),
]
