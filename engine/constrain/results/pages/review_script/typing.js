// From what a person types or selects to JSON.

const withPlainDigits = (text) => text.normalize("NFKC")
  .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => digit.charCodeAt(0) & 15)
  .replaceAll("\u066b", ".").replaceAll("\u066c", "'").replaceAll("\u2212", "-").replace(/[\u200e\u200f\u061c]/g, "");
const usesDecimalComma = (1.5).toLocaleString(navigator.language).includes(",");
const UNIT = String.raw`(?:(?![CD]R\b)\p{Lu}{2,3}\.?|\p{Lu}{0,2}\p{Sc}|(?:kr|Rs)\.?|[Ee]uros?|zł|%)?`; // CR is a sign, but which?
const AMOUNT = new RegExp(String.raw`^([-+(]?) ?${UNIT} ?(-?)([\d.,'’ ]*\d)(?:[.,]-?)? ?${UNIT} ?([-)]?)$`, "u");

function numberIn(text) {
  const [, opening, minus, body, closing] = withPlainDigits(text).match(AMOUNT) ?? [];
  if (!body || (opening === "(") !== (closing === ")")) return null;
  const [, before, mark, after] = body.trim().match(/^(.*)([.,])(\d+)$/) ?? [];
  const couldGroup = after?.length === 3 && /^[1-9]\d{0,2}$/.test(before);
  const isDecimal = mark && !before.includes(mark) && !(couldGroup && mark === "," && !usesDecimalComma);
  const whole = isDecimal ? before : body.trim();
  if (!/^\d*$|^\d{1,3}([.,'’ ])(?:\d{2,3}\1)*\d{3}$/.test(whole)) return null;
  const sign = /[-(]/.test(opening + minus + closing) ? "-" : "";
  return { raw: `${sign}${BigInt(whole.replace(/\D/g, ""))}${isDecimal ? `.${after}` : ""}`, isOpen: couldGroup };
}

const MONTHS = [...navigator.languages, "en", "de", "fr", "es", "it", "pt", "nl", "ar-EG", "ar-JO"].flatMap((language) =>
  ["long", "short"].flatMap((month) => Array.from({ length: 12 }, (_, at) => [
    new Date(2001, at, 15).toLocaleString(language, { month, calendar: "gregory" }).toLowerCase().replace(".", ""), at + 1,
  ]))).sort(([a], [b]) => b.length - a.length); // the longest first, since "mar." is also a Tuesday
const isMonthFirst = () => (run.date_order ? run.date_order === "mdy"
  : new Intl.DateTimeFormat(navigator.language).formatToParts()[0].type === "month");

function dateIn(given) {
  const text = withPlainDigits(given).toLowerCase().replace(/[t ]+\d\d?:\d\d.*$/, "");
  const words = ` ${text.replace(/[^\p{L}]+/gu, " ")} `, named = MONTHS.find(([name]) => words.includes(` ${name} `));
  let figures = text.match(/^(\d{4})(\d\d)(\d\d)$/)?.slice(1) ?? text.match(/\d+/g) ?? [];
  if (figures.length !== (named ? 2 : 3)) return null;
  const isYearFirst = figures[0].length === 4 || (run.date_order === "ymd" && figures.at(-1).length < 4);
  const written = isYearFirst ? figures.shift() : figures.pop();
  const year = written.length === 2 ? Number(written) + (written < "70" ? 2000 : 1900) : Number(written);
  figures = figures.map(Number);
  const isOpen = !named && !isYearFirst && figures[0] !== figures[1] && Math.max(...figures) <= 12;
  const hasMonthFirst = isYearFirst || (isOpen ? isMonthFirst() : figures[1] > 12);
  const [month, day] = named ? [named[1], figures[0]] : hasMonthFirst ? figures : figures.reverse();
  const date = new Date(Date.UTC(year, month - 1, day));
  if (year < 1000 || year > 9999 || date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) return null;
  return { raw: `"${date.toISOString().slice(0, 10)}"`, words: date.toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" }) };
}

const shownText = (raw) => ((raw ?? "null") === "null" ? "" : raw.startsWith('"') ? JSON.parse(raw) : raw);

// Gives `raw`, with a `hint` at how the text was read, or else a `fault`. `was` is the value before.
function understood(typed, form, was) {
  const text = typed.trim(), may = (kind) => form.kinds.includes(kind) || !form.kinds.length;
  if (!text) return { raw: may("text") && !form.nullable && !form.optional ? '""' : nothing(form).raw };
  const choice = form.choices?.find((raw) => shownText(raw) === text)
    ?? form.choices?.find((raw) => shownText(raw).toLowerCase() === text.toLowerCase());
  if (choice) return { raw: choice };
  if (form.choices) return { fault: "Choose one from the list." };
  const staysText = may("text") && /^"|^null$/.test(was ?? "null") && !(form.kinds.length && was === "null");
  if (may("boolean") && !staysText && /^(true|false)$/.test(text)) return { raw: text };
  const number = (may("number") || may("integer")) && !staysText && numberIn(text);
  if (number) {
    const raw = may("number") ? number.raw : number.raw.replace(/\.0+$/, "");
    return { raw, hint: raw !== text || number.isOpen ? `Read as ${raw}` : "" };
  }
  const date = form.kinds.includes("date") && dateIn(text);
  if (date) return { raw: date.raw, hint: date.raw === `"${text}"` ? "" : `Read as ${date.words}` };
  if (may("text")) return { raw: JSON.stringify(text) };
  return { fault: may("date") ? "Type a date, such as 2024-03-15 or 15 March 2024." : "Type a number, such as 1,290.50." };
}
