"""Made-up names, numbers and dates for the slots of a sentence."""

from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import Any

from babel.dates import format_date

from ..locales import date_pattern, printed_date, seeded_faker, some_date

NUMBER_WORDS = {
    "en": "two three four five six seven eight nine ten eleven twelve",
    "ar": "اثنان ثلاث أربع خمس ست سبع ثماني تسع عشر",
    "de": "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "fr": "deux trois quatre cinq six sept huit neuf dix onze douze",
    "es": "dos tres cuatro cinco seis siete ocho nueve diez once doce",
}
CURRENCIES = {
    "en_US": {"USD": ["$#", "$#", "# dollars", "US$#"], "CAD": ["C$#", "# Canadian dollars"]},
    "en_GB": {"GBP": ["£#", "£#", "# pounds", "# quid"], "EUR": ["€#", "# euros"]},
    "en_IN": {"INR": ["₹#", "Rs. #", "# rupees"], "AUD": ["A$#", "# Australian dollars"]},
    "ar_SA": {"SAR": ["# ريال سعودي", "# ر.س"], "AED": ["# درهم إماراتي"], "KWD": ["# دينار كويتي"]},
    "ar_EG": {"EGP": ["# جنيه", "# ج.م", "# جنيه مصري"], "USD": ["# دولار"]},
    "de_DE": {"EUR": ["# €", "# Euro"], "CHF": ["# Franken"]},
    "pt_BR": {"BRL": ["R$ #", "# reais"]},
    "pl_PL": {"PLN": ["# zł"]},
    "tr_TR": {"TRY": ["# TL", "₺#"]},
    "id_ID": {"IDR": ["Rp#"]},
    "ja_JP": {"JPY": ["#円"]},
    "zh_CN": {"CNY": ["#元"]},
}
EURO = {"EUR": ["# €", "#€", "# EUR"]}
SCALES = {
    "en": {
        3: ["#k", "#k", "#K", "# thousand"],
        6: ["#m", "#M", "# million", "# mn"],
        9: ["#bn", "# billion"],
    },
    "en_IN": {3: ["#k"], 5: ["# lakh", "# lakhs", "# lac"], 6: ["# million"], 7: ["# crore", "# Cr"]},
    "ar": {3: ["# ألف"], 6: ["# مليون"], 9: ["# مليار"]},
    "de": {3: ["# Tsd.", "# Tausend"], 6: ["# Mio.", "# Millionen"], 9: ["# Mrd.", "# Milliarden"]},
    "fr": {3: ["#k", "# mille"], 6: ["# M", "# millions"], 9: ["# Md", "# milliards"]},
    "es": {3: ["# mil"], 6: ["# millones", "# M"]},
    "zh": {4: ["#万"], 8: ["#亿"]},
}
SPOKEN_SUMS = {
    "en": {
        "half a million": 500_000,
        "a quarter of a million": 250_000,
        "one and a half million": 1_500_000,
        "a hundred thousand": 100_000,
        "two grand": 2_000,
        "five grand": 5_000,
        "12 grand": 12_000,
        "forty grand": 40_000,
    },
    "ar": {"نصف مليون": 500_000, "ربع مليون": 250_000, "مليون ونصف": 1_500_000, "مليونين": 2_000_000},
    "de": {"eine halbe Million": 500_000, "anderthalb Millionen": 1_500_000},
    "fr": {"un demi-million": 500_000},
    "es": {"medio millón": 500_000, "millón y medio": 1_500_000},
}


class Slots:
    """Each public method fills the slot of its name, and returns what is printed and its value."""

    def __init__(self, random: Random, locale: str) -> None:
        self.random, self.locale, self.language = random, locale, locale[:2]
        self.fake = seeded_faker(random, locale)
        self.pattern = date_pattern(random, locale)
        day = some_date(random, 2019)
        # Midweek, when "this Friday" and "next Monday" have only one reading.
        self.day = day + timedelta(random.randint(1, 3) - day.weekday())
        currencies = CURRENCIES.get(locale, EURO)
        self.currency = random.choice([*currencies, next(iter(currencies))])
        self.money_pattern = random.choice(currencies[self.currency])

    def person(self) -> tuple[str, Any]:
        first, last = self.fake.first_name(), self.fake.last_name()
        return _copied(last + first if self.language in ("ja", "zh") else f"{first} {last}")

    def first(self) -> tuple[str, Any]:
        return _copied(self.fake.first_name())

    def firm(self) -> tuple[str, Any]:
        return _copied(self.fake.company())

    def town(self) -> tuple[str, Any]:
        arabic = [
            "الرياض",
            "جدة",
            "القاهرة",
            "الإسكندرية",
            "دبي",
            "الدمام",
            "المنصورة",
            "مسقط",
            "أسوان",
            "تبوك",
        ]
        return _copied(self.random.choice(arabic) if self.language == "ar" else self.fake.city())

    def mail(self) -> tuple[str, Any]:
        return _copied(seeded_faker(self.random, "en_GB").email(safe=False))

    def tel(self) -> tuple[str, Any]:
        shapes = ["0%## ### ####", "+%# %## ### ####", "(%##) %##-####", "0%#########", "%##-%##-####"]
        return _copied(self.fake.numerify(self.random.choice(shapes)))

    def code(self) -> tuple[str, Any]:
        shapes = ["%#####", "%#######", "??-%####", "?%######", "%##-#######", "???%###", "%###-??", "%####"]
        return _copied(self.fake.bothify(self.random.choice(shapes), "ABCDEFGHKMNPRSTWX"))

    def handle(self) -> tuple[str, Any]:
        name = seeded_faker(self.random, "en_US").last_name()
        return _copied("@" + name + self.random.choice(["Help", "Support", "_care", "HQ", "", "Official"]))

    def money(self) -> tuple[str, Any]:
        amount = Decimal(self.random.randint(3, self.random.choice([60, 200, 990])))
        if self.currency in ("JPY", "IDR"):
            amount *= 100
        elif self.random.random() < 0.5:
            amount += Decimal(self.random.choice([".99", ".50", ".95", ".20", ".45", ".08", ".75"]))
        return self.priced(amount)

    def priced(self, amount: Decimal) -> tuple[str, Any]:
        point = "." if self.language in ("en", "ar", "zh") else ","
        return self.money_pattern.replace("#", str(amount).replace(".", point)), amount

    def large(self) -> tuple[str, Any]:
        """A sum with a scale word."""
        if self.language in SPOKEN_SUMS and self.random.random() < 0.1:
            return self.random.choice(list(SPOKEN_SUMS[self.language].items()))
        scales = SCALES.get(self.locale) or SCALES[self.language]
        power = self.random.choices(list(scales), [1 if power > 7 else 4 for power in scales])[0]
        top, divisor = self.random.choice([(99, 1), (99, 1), (950, 1), (99, 10), (99, 10), (999, 100)])
        figure = Decimal(self.random.randint(top // 9, top)) / divisor
        printed = str(figure).replace(".", "." if self.language in ("en", "ar", "zh") else ",")
        text = self.random.choice(scales[power]).replace("#", printed)
        return self.money_pattern.replace("#", text), int(figure * 10**power)

    def mills(self) -> tuple[str, Any]:
        """An amount in a currency with three decimals."""
        steps = self.random.randint(30, self.random.choice([900, 9_000, 200_000]))
        amount = Decimal(steps * self.random.choice([5, 25, 50])).scaleb(-3)
        return format(amount, self.random.choice([",", ",", ""])), amount

    def cents(self) -> tuple[str, Any]:
        amount = Decimal(self.random.randint(150, self.random.choice([9_000, 90_000, 2_000_000]))).scaleb(-2)
        return f"{amount:,}", amount

    def debit(self) -> tuple[str, Any]:
        text, amount = self.mills()
        return self.random.choice(["-#", "-#", "−#", "#-"]).replace("#", text), -amount

    def ending(self) -> tuple[str, Any]:
        return _copied(self.fake.numerify("####"))

    def street(self) -> tuple[str, Any]:
        if self.language == "ar":
            return _copied(f"{self.random.randint(2, 180)} شارع {self.fake.last_name()}")
        return _copied(" ".join(self.fake.street_address().split()))

    def born(self) -> tuple[str, Any]:
        return self._short_year(some_date(self.random, 1950, 2006))

    def issued(self) -> tuple[str, Any]:
        return self._short_year(some_date(self.random, 2024, 2025))

    def expiry(self) -> tuple[str, Any]:
        return self._short_year(some_date(self.random, 2027, 2036))

    def _short_year(self, day: date) -> tuple[str, Any]:
        patterns = ["d MMM ''yy", "d MMMM ''yy", "dd-MMM-yy"]
        if day.day > 12:
            patterns += ["MM/dd/yy"] * 3 if self.locale == "en_US" else ["dd/MM/yy", "dd/MM/yy", "dd.MM.yy"]
        return printed_date(day, self.random.choice(patterns), self.locale), day

    def few(self) -> tuple[str, Any]:
        number = self.random.randint(3 if self.language == "ar" else 2, 10 if self.language == "ar" else 12)
        if self.language in NUMBER_WORDS and self.random.random() < 0.7:
            return NUMBER_WORDS[self.language].split()[number - 2], number
        return str(number), number

    def many(self) -> tuple[str, Any]:
        number = self.random.randint(13, self.random.choice([40, 99, 99, 250]))
        if self.language == "en" and 20 <= number < 100 and self.random.random() < 0.5:
            tens = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
            units = ["", "-one", *(f"-{word}" for word in NUMBER_WORDS["en"].split())]
            return tens[number // 10 - 2] + units[number % 10], number
        return str(number), number

    def clock(self) -> tuple[str, Any]:
        hour, minute = self.random.randint(7, 21), self.random.choice([0, 0, 0, 15, 30, 30, 45, 10, 20])
        value, dial = f"{hour:02}:{minute:02}", (hour - 1) % 12 + 1
        figures = f"{dial}:{minute:02}" if minute else str(dial)
        forms = [value]
        if self.language == "en":
            half = "am" if hour < 12 else "pm"
            part = "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"
            word = ["one", *NUMBER_WORDS["en"].split()][dial - 1]
            lead = {0: "", 15: "quarter past ", 30: "half past ", 10: "ten past ", 20: "twenty past "}
            forms += [figures + half, f"{figures} {half.upper()}", f"{figures} {half}"]
            forms += [f"{lead[minute]}{word} in the {part}"] * 2 if minute in lead else []
        elif self.language == "ar":
            forms += [f"{figures} {'صباحاً' if hour < 12 else 'ظهراً' if hour < 15 else 'مساءً'}"] * 3
        elif self.language in ("de", "fr"):
            forms = [f"{hour}.{minute:02} Uhr" if self.language == "de" else f"{hour}h{minute or ''}"]
        return self.random.choice(forms), value

    def spoken(self) -> tuple[str, Any]:
        """A time of day as people say it in English."""
        hour, minute = (
            self.random.randint(1, 23),
            self.random.choice([0, 0, 30, 30, 15, 45, *range(5, 60, 5)]),
        )
        words, dial = ["one", *NUMBER_WORDS["en"].split()], (hour - 1) % 12 + 1
        part = "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"
        half = self.random.choice(["am" if hour < 12 else "pm", f"in the {part}"])
        forms = [f"{dial}{mark}{minute:02}" for mark in " :."] if minute else [str(dial), words[dial - 1]]
        past = {5: "five", 10: "ten", 15: "quarter", 20: "twenty", 30: "half"}
        if minute in past:
            forms += [f"{past[minute]} past {words[dial - 1]}"] * 2
        elif 60 - minute in past and hour not in (11, 23):
            forms += [f"{past[60 - minute]} to {words[dial % 12]}"] * 2
        return f"{self.random.choice(forms)} {half}", f"{hour:02}:{minute:02}"

    def today(self) -> tuple[str, Any]:
        return format_date(self.day, "full", self.locale), self.day

    def past(self) -> tuple[str, Any]:
        return self._dated(self.day - timedelta(self.random.randint(2, 50)))

    def future(self) -> tuple[str, Any]:
        return self._dated(self.day + timedelta(self.random.randint(2, 50)))

    def _dated(self, day: date) -> tuple[str, Any]:
        if self.language == "en" and self.random.random() < 0.4:
            suffix = "th" if 10 < day.day < 20 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
            pattern = self.random.choice(["'the' d'#' 'of' MMMM yyyy", "MMMM d'#', yyyy", "d'#' MMM yyyy"])
            return printed_date(day, pattern, self.locale).replace("#", suffix), day
        # Words where figures could be read either way round: a message does not show its country.
        return printed_date(day, self.pattern if day.day > 12 else "long", self.locale), day


def _copied(text: str) -> tuple[str, str]:
    return text, text
