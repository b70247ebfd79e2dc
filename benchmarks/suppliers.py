"""Matching misread names to a long list of suppliers.

python benchmarks/suppliers.py [SUPPLIERS] [QUERIES] [SEED]

The names share their surnames, trades, towns and legal forms, as real ones do. Those that are not in the
list come from the same generator, so many differ from a listed one by a word, an initial or the form.
"""

import json
import string
import sys
from collections import Counter
from random import Random
from time import process_time

from faker import Faker
from timing import show

import constrain
from constrain.documents import Document
from constrain.documents.name_lists import name_list
from constrain.extraction.evidence import Answer
from constrain.extraction.rules.matching import Matcher
from constrain.results import Field

TRADES = {
    "en_GB": "Logistics,Engineering,Trading,Services,Foods,Print,Motors,Electrical,Plumbing,Consulting,Media",
    "en_US": "Supply,Systems,Industries,Freight,Labs,Software,Packaging,Partners,Tools,Medical,Paper,Steel",
    "de_DE": "Bau,Elektro,Logistik,Druck,Handel,Metallbau,Haustechnik,Spedition,Holzbau,Maschinenbau",
    "fr_FR": "Transports,Bâtiment,Conseil,Distribution,Industrie,Informatique,Menuiserie,Nettoyage",
    "es_ES": "Suministros,Transportes,Construcciones,Talleres,Comercial,Servicios,Alimentación",
    "nl_NL": "Techniek,Transport,Bouw,Installatie,Advies,Groothandel,Drukkerij",
}
FORMS = {  # each with its other spellings
    "en_GB": [("Ltd", "Limited", "Ltd."), ("PLC", "plc"), ("LLP", "L.L.P.")],
    "en_US": [("Inc.", "Inc", "Incorporated"), ("LLC", "L.L.C."), ("Corp.", "Corporation")],
    "de_DE": [("GmbH", "G.m.b.H."), ("AG", "Aktiengesellschaft"), ("GmbH & Co. KG", "GmbH u. Co KG")],
    "fr_FR": [("SARL", "S.A.R.L."), ("SAS", "S.A.S."), ("SA", "S.A.")],
    "es_ES": [("S.L.", "SL"), ("S.A.", "SA")],
    "nl_NL": [("B.V.", "BV"), ("V.O.F.", "vof")],
}
MISREADINGS = "o0 O0 0O l1 lI Il il i1 S5 s5 B8 ec ce tf tl hb nh uv gq ao üu äa öo ée m:rn rn:m d:cl w:vv &8"


def companies(count, random):
    fakers = {locale: Faker(locale) for locale in TRADES}
    Faker.seed(random.random())
    found = {}
    while len(found) < count:
        fake = fakers[locale := random.choice([*TRADES])]
        name, trade = fake.last_name(), random.choice(TRADES[locale].split(","))
        initials = "".join(random.choices(string.ascii_uppercase, k=random.randint(2, 3)))
        core = random.choice(
            [
                f"{name} {trade}",
                f"{name} {trade}",
                f"{name} & {fake.last_name()}",
                f"{fake.first_name()} {name} {trade}",
                f"{initials[0]}. {name} {trade}",
                f"{initials} {trade}",
                f"{trade} {fake.city()}",
                f"{name} {trade} {random.randint(2, 99)}",
            ]
        )
        forms = random.choice(FORMS[locale])
        # An Inc. and a Corp. of one name would be one company.
        found.setdefault((core, "Inc." if forms[0] == "Corp." else forms[0]), (core, forms))
    return [*found.values()]


def look_alike(text, random):
    """One misread character, or a space lost or gained."""
    pairs = [pair.split(":") if ":" in pair else pair for pair in MISREADINGS.split()] + [(" ", "")]
    places = [(at, old, new) for old, new in pairs for at in range(len(text)) if text.startswith(old, at)]
    at, old, new = random.choice([*places, (random.randrange(1, len(text)), "", " ")])
    return text[:at] + new + text[at + len(old) :]


def any_slip(text, random):
    """One letter lost, doubled, swapped with the next, or turned into any other."""
    at = random.choice([at for at, letter in enumerate(text[:-1]) if letter.isalpha()])
    start, letter, rest = text[:at], text[at], text[at + 1 :]
    other = random.choice(string.ascii_lowercase)
    return start + random.choice([rest, 2 * letter + rest, rest[0] + letter + rest[1:], other + rest])


def main(suppliers="100000", queries="1000", seed="0"):
    random, suppliers, queries = Random(int(seed)), int(suppliers), int(queries)
    every = companies(suppliers + queries, random)
    random.shuffle(every)
    listed, unlisted = every[:suppliers], every[suppliers:]
    start = process_time()
    names = name_list("vendor", [f"{core} {forms[0]}" for core, forms in listed])
    matcher = Matcher(constrain.load_schema("vendor str"), [names])
    show("index", suppliers=suppliers, seconds=process_time() - start)
    kinds = {
        "one look-alike": lambda text: look_alike(text, random),
        "two look-alikes": lambda text: look_alike(look_alike(text, random), random),
        "one slip of any kind": lambda text: any_slip(text, random),
    }
    runs = [(kind, slip, random.choices(listed, k=queries), True) for kind, slip in kinds.items()]
    for kind, slip, asked, is_listed in [*runs, ("not listed", kinds["one look-alike"], unlisted, False)]:
        counts, times = Counter(), []
        for core, forms in asked:
            printed = slip(f"{core} {random.choice(forms)}")
            printed = printed.upper() if random.random() < 0.2 else printed
            answer = Answer(json.dumps({"vendor": printed}), {"/vendor": Field(0.9, (0, 1))}, [], True)
            start = process_time()
            answer = matcher(answer, Document("a", printed))
            times.append(1e3 * (process_time() - start))
            is_matched = answer.fields["/vendor"].match is not None
            is_right = is_listed and json.loads(answer.text)["vendor"] == f"{core} {forms[0]}"
            counts["matched"] += is_matched and is_right
            counts["matched_and_flagged"] += is_matched and is_right and bool(answer.review)
            counts["wrong"] += is_matched and not is_right
            counts["wrong_and_unflagged"] += is_matched and not is_right and not answer.review
        shares = {name: count / queries for name, count in counts.items()}
        show(kind, **shares, mean_ms=sum(times) / queries, p99_ms=sorted(times)[queries * 99 // 100])


if __name__ == "__main__":
    main(*sys.argv[1:])
