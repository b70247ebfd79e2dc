// From what a person types or selects to JSON. Python reads numbers and dates, in mentions/typed.py. The plain
// forms are read here too, for a page with no server. These readers agree with Python or give nothing.

const askedReadings = new Map(); // text -> what the server has made of it

const withPlainDigits = (text) => text.replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => digit.charCodeAt(0) & 15);
const CURRENCIES = Intl.supportedValuesOf("currency");
const UNIT = String.raw`[A-Z]{0,2}[$£¥€₹]|${CURRENCIES.join("|")}|eur|usd|[Ee]uros?|kr\.?|Rs\.?|zł|%|[جرد]\.[مسإ]\.?`;
const AMOUNT = RegExp(String.raw`^([-(]?)(?:(${UNIT}) ?)?(-?)([.\d][\d.,'’ ]*?)([.,][-–]{1,2})?(?: ?(${UNIT}))?([-)]?)$`, "u");
const NOTATIONS = [
  /^([1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d*)(?:\.(\d+))?$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,(\d+))?$/,
  /^([1-9]\d{0,2}(?:['’ ]\d{3})+)(?:[.,](\d+))?$/,
];
const hasThousandths = (currency) => CURRENCIES.includes(currency)
  && new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits === 3;

function numbersIn(typed) {
  const text = withPlainDigits(typed).replace("٫", ".");
  const [, opening, before, minus, digits, noCents, after, closing] = text.match(AMOUNT) ?? [];
  const signs = `${opening}${minus}${closing}`, unit = before ?? after;
  if (!digits || digits.length > 30 || !["", "-", "()"].includes(signs) || (before && after)) return [];
  const isSignBesideDigits = minus || (opening === "-" && !before) || (signs === "-" && closing && !after);
  if (signs && unit && !isSignBesideDigits && !/^[$£¥€₹]$/.test(unit)) return [];
  if (minus && /\p{L}$/u.test(before ?? "") && !text.startsWith(`${before} `)) return [];
  if (/\.$/.test(before ?? "") && /['’ ]/.test(digits)) return [];
  const forms = NOTATIONS.map((form) => (digits + (noCents ? `${noCents[0]}00` : "")).match(form)).filter(Boolean);
  const values = [...new Set(forms.map(([, whole, part]) => `${BigInt(whole.replace(/\D/g, ""))}${part ? `.${part}` : ""}`))];
  if ((values.length > 1 && typed !== text) || (digits.startsWith(".") && before) || (signs && !Number(values[0]))) return [];
  if (hasThousandths(unit) && values.length > 1) return /\.\d{3}$/.test(digits) ? [signs ? `-${values[0]}` : values[0]] : [];
  values.sort((a, b) => (/^-?\d+\.\d+$/.test(text) ? a - b : b - a));
  return values.map((value) => (signs ? `-${value}` : value));
}

const MONTHS = "january february march april may june july august september october november december".split(" ");

function dayOf(year, month, day) {
  const full = year.length === 2 ? Number(year) + (year <= "68" ? 2000 : 1900) : Number(year);
  const date = new Date(Date.UTC(full, month - 1, day));
  const isDay = full >= 1900 && full < 2400 && date.getUTCMonth() === month - 1 && date.getUTCDate() === Number(day);
  return isDay ? [date.toISOString().slice(0, 10)] : [];
}

function datesIn(typed, order) {
  const text = withPlainDigits(typed).toLowerCase();
  const yearFirst = text.match(/^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/) ?? typed.match(/^(\d{4})()(\d\d)(\d\d)$/);
  if (yearFirst) return yearFirst[2] || yearFirst[1] < "2100" ? dayOf(yearFirst[1], yearFirst[3], yearFirst[4]) : [];
  const named = text.match(/^(?<day>\d\d?) (?<month>[a-z]{3,}) (?<year>\d{4})$/)
    ?? text.match(/^(?<month>[a-z]{3,}) (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/);
  if (named) {
    const { day, month, year } = named.groups;
    return dayOf(year, 1 + MONTHS.findIndex((name) => month === name || month === name.slice(0, 3)), day);
  }
  const [, first, mark, second, year] = text.match(/^(\d\d?)([-/.])(\d\d?)\2(\d\d|\d{4})$/) ?? [];
  if (!year || order === "ymd") return [];
  const days = { dmy: dayOf(year, second, first), mdy: dayOf(year, first, second) }, wanted = days[mark === "." ? "dmy" : order];
  return wanted?.length ? wanted : [...new Set([...days.dmy, ...days.mdy])].sort();
}

// The likeliest first. Null if the server may know better, and has not been asked.
function readingsOf(text, kind) {
  const own = kind === "date" ? datesIn(text, run.date_order) : numbersIn(text);
  const printed = kind === "date" && Object.hasOwn(viewer.detail?.dates ?? {}, text) ? viewer.detail.dates[text] : null;
  const readings = own.length ? own : printed ?? askedReadings.get(text)?.[kind] ?? (isServed ? null : []);
  if (kind !== "date" || readings?.length !== 2) return readings;
  const leading = new Intl.DateTimeFormat(navigator.language).formatToParts()[0].type === "month" ? 1 : 2;
  const isUsual = (day) => Number(day.split("-")[leading]) === parseInt(withPlainDigits(text));
  return readings.toSorted((a, b) => isUsual(b) - isUsual(a));
}

const shownText = (raw) => ((raw ?? "null") === "null" ? "" : raw.startsWith('"') ? JSON.parse(raw) : raw);

// In a form that reads the same in every country.
function inWords(raw) {
  if (raw.startsWith('"')) return new Date(JSON.parse(raw)).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  const [whole, part = ""] = raw.split("."), grouped = whole.replace(/\B(?=(\d{3})+$)/g, "\u202f");
  const decimals = part.length === 3 ? part.replace(/0+$/, "") : part;
  return grouped + (decimals && `.${decimals}`) + (decimals.length === 3 ? ` (about ${Math.round(raw)})` : "");
}

// Gives `raw`, with a `hint` at how the text was read and the `others` that it may mean, or else a `fault`.
// `was` is the value before.
function understood(typed, form, was) {
  const text = typed.trim(), may = (kind) => form.kinds.includes(kind) || !form.kinds.length;
  if (!text) return { raw: may("text") && !form.nullable && !form.optional ? '""' : nothing(form).raw };
  const choice = form.choices?.find((raw) => shownText(raw) === text)
    ?? form.choices?.find((raw) => shownText(raw).toLowerCase() === text.toLowerCase());
  if (choice) return { raw: choice };
  if (form.choices) return { fault: "Choose one from the list." };
  const staysText = may("text") && /^"|^null$/.test(was ?? "null") && !(form.kinds.length && was === "null");
  if (may("boolean") && !staysText && /^(true|false)$/.test(text)) return { raw: text };
  const plain = text.replace(/\s+/g, " ");
  const numbers = (may("number") || may("integer")) && !staysText ? readingsOf(plain, "number") : [];
  const dates = form.kinds.includes("date") ? readingsOf(plain, "date") : [];
  const wholes = numbers?.map((one) => one.replace(/\.0+$/, "")).filter((one) => !one.includes("."));
  const [raw, ...others] = [...((!may("number") && wholes?.length ? wholes : numbers) ?? []), ...(dates ?? []).map((day) => `"${day}"`)];
  if (raw) return { raw, others, hint: shownText(raw) !== text || others.length ? `Read as ${inWords(raw)}` : "" };
  const unasked = (!numbers || !dates) && plain.length <= 200 ? plain : null;
  if (may("text")) return { raw: JSON.stringify(text), unasked };
  return { unasked, fault: may("date") ? "Type a date, such as 2024-03-15 or 15 March 2024." : "Type a number, such as 1,290.50." };
}
