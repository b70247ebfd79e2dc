// The record's rules, such as net + tax = total, as they stand with each keystroke. See rules/portable.py.

const ORDERS = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };
const NEGATED = { "=": "≠", "~=": "≠", "!=": "=", "<": "≥", "<=": ">", ">": "≤", ">=": "<" };
const valueAt = (data, path) => path.reduce((inner, key) => (inner && Object.hasOwn(inner, key) ? inner[key] : null), data);
const figure = (number) => String(Number(number.toFixed(4)));
const lettersOf = (text) => String(text).toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || String(text);

// An amount has its `value`, the `slack` of its rounding, and how many values were `given` and were `nulls`.
function amountOf(value, isOptional) {
  if (value === null) return isOptional ? { value: 0, slack: 0, given: 0, nulls: 1 } : null;
  const day = /^\d{4}-\d\d-\d\d/.exec(value), number = day ? Date.parse(day[0]) / 864e5 : Number(value);
  if (typeof value === "object" || Number.isNaN(number)) return null;
  return { value: number, slack: day || !number ? 0 : 0.005, given: 1, nulls: 0 };
}

const added = (amounts) => (amounts.includes(null) ? null : Object.fromEntries(
  ["value", "slack", "given", "nulls"].map((name) => [name, amounts.reduce((sum, one) => sum + one[name], 0)])));

function factorOf({ constant, key, list, terms, use, is_optional: isOptional }, data) {
  if (key) return amountOf(valueAt(data, key), isOptional);
  if (!terms) return { ...amountOf(constant), slack: 0, given: 0 };
  const items = list && valueAt(data, list);
  if (list) return items?.length || (items && !isOptional) ? added(items.map((item) => sideOf(terms, item))) : amountOf(null, isOptional);
  const inner = sideOf(terms, data);
  if (use === "divisor") return inner?.value ? { ...inner, value: 1 / inner.value, slack: inner.slack / inner.value ** 2 } : null;
  return inner && use === "abs" ? { ...inner, value: Math.abs(inner.value) } : inner;
}

function termOf([sign, factors], data) {
  const amounts = factors.map((factor) => factorOf(factor, data)), all = added(amounts);
  if (!all) return null;
  const value = amounts.reduce((product, one) => product * one.value, sign);
  const rounded = amounts.filter((one) => (one.value * 4) % 1).map((one) => one.slack * Math.abs(value / one.value));
  const shown = all.nulls && !all.given ? "" : `${sign < 0 ? "-" : "+"} ${amounts.map((one) => figure(one.value)).join(" × ")}`;
  return { ...all, value, shown, slack: amounts.length > 1 ? rounded.reduce((sum, one) => sum + one, 0.005) : all.slack };
}

function sideOf(terms, data) {
  const amounts = terms.map((term) => termOf(term, data)), all = added(amounts);
  const parts = all && amounts.map((one) => one.shown).filter(Boolean).join(" ").replace(/^\+ /, "");
  return all && { ...all, amounts, parts, shown: parts.includes(" ") ? `${parts} = ${figure(all.value)}` : parts };
}

// Null if a value is missing.
function outcomeOf([left, operator, right], data) {
  const plain = [left, right].map(([[, [{ key, constant }, more]], other]) => (more || other ? null : key ? valueAt(data, key) : constant));
  const isText = plain.every((one) => typeof one === "boolean" || (typeof one === "string" && Number.isNaN(Number(one))));
  const [first, second] = [left, right].map((terms) => sideOf(terms, data));
  const told = (holds, [one, other]) => ({ holds, operator, text: `${one} ${holds ? operator.replace("~", "").replace("!=", "≠") : NEGATED[operator]} ${other}` });
  if (isText && !ORDERS[operator]) return told((lettersOf(plain[0]) === lettersOf(plain[1])) !== (operator === "!="), plain);
  if ([first, second].some((side) => !side || (side.nulls && !side.given))) return null;
  const gap = second.value - first.value, shown = isText ? plain : [first.shown, second.shown];
  if (ORDERS[operator]) return told(ORDERS[operator](first.value, second.value), shown);
  const isNear = (rest) => Math.abs(rest) < Math.max(first.slack + second.slack - 1e-6, 1e-6);
  if (operator === "!=") return told(Math.abs(gap) > 1e-6, shown);
  const included = operator === "~=" && first.amounts.slice(1).find((one) => one.value && isNear(gap + one.value));
  if (included && !isNear(gap)) return { holds: true, text: `${second.shown} includes ${figure(Math.abs(included.value))}` };
  return told(isNear(gap), isNear(gap) ? [first.parts, second.parts] : shown);
}

function verdictOf({ alternatives }, data) {
  const outcomes = alternatives.map((option) => outcomeOf(option, data));
  const isUnknown = outcomes.some((outcome, at) => !outcome && alternatives[at][1] !== "~=");
  return outcomes.find((outcome) => outcome?.holds) ?? (isUnknown ? null : outcomes.find(Boolean));
}

function drawSums() {
  const verdicts = new Map(); // rule -> what each object that it is for makes of it
  for (const { node, form, pointer } of tree ? nodesOf(tree) : []) {
    for (const rule of (node.members && form.sums) || []) {
      const verdict = verdictOf(rule, JSON.parse(spelled(node))), item = /\d+$/.exec(pointer);
      if (!verdicts.has(rule)) verdicts.set(rule, []);
      if (verdict) verdicts.get(rule).push({ ...verdict, text: (item ? `item ${Number(item[0]) + 1}: ` : "") + verdict.text });
    }
  }
  get("sums").replaceChildren(...[...verdicts].map(([rule, all]) => {
    const failed = all.filter((verdict) => !verdict.holds), [mark, className] = !all.length ? ["–", "faint"] : failed.length ? ["✗", "doubt"] : ["✓", "holds"];
    const detail = !all.length ? "a value is missing" : failed.length ? failed.slice(0, 3).map((verdict) => verdict.text).join("; ")
      : all.length > 1 ? counted(all.length, "item") : all[0].text;
    return make("li", { className }, `${mark} `, make("span", { className: "faint" }, rule.text), " ", make("bdi", {}, detail));
  }));
}
