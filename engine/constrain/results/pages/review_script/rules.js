// What an answer breaks of the schema, in plain words. It covers the usual keywords, so that a page with no
// server can say so at once. The full validator checks each correction again before it joins the run.

const KIND_NAMES = {
  string: "text", number: "a number", integer: "a whole number", boolean: "yes or no",
  array: "a list", object: "a group of values", null: "empty",
};
const TIME = String.raw`([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)`;
const FORMATS = {
  date: [/^\d{4}-\d\d-\d\d$/, "a date such as 2024-03-15"],
  time: [RegExp(`^${TIME}$`, "i"), "a time such as 09:30:00Z"],
  "date-time": [RegExp(String.raw`^\d{4}-\d\d-\d\dT${TIME}$`, "i"), "a date and time such as 2024-03-15T09:30:00Z"],
  email: [/.@./, "an e-mail address"],
  uri: [/^[a-z][a-z\d+.-]*:\S*$/i, "a full address such as https://example.com"],
  uuid: [/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i, "a UUID"],
};

const kindOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
const canonical = (value) => JSON.stringify(value, (_, one) =>
  (kindOf(one) === "object" ? Object.fromEntries(Object.entries(one).sort()) : one));

function matches(pattern, text) {
  try { return RegExp(pattern, "u").test(text); } catch { return true; }
}

function ownFault(value, rule) {
  const kind = kindOf(value), types = [rule.type ?? []].flat(), listed = rule.enum ?? ("const" in rule ? [rule.const] : null);
  const isOfType = !types.length || types.includes(kind) || (Number.isInteger(value) && types.includes("integer"));
  const isListed = !listed || listed.some((one) => one === value || (typeof one === "object" && canonical(one) === canonical(value)));
  if (value === null && !(isOfType && isListed)) return "This needs a value.";
  if (!isOfType) return `This must be ${types.map((one) => KIND_NAMES[one]).join(" or ")}.`;
  if (!isListed) return "Choose one from the list.";
  if (kind === "number") {
    const bound = (name, plain) => (rule[name] === true ? rule[plain] : rule[name] === false ? undefined : rule[name]);
    const [above, below] = [bound("exclusiveMinimum", "minimum"), bound("exclusiveMaximum", "maximum")];
    const times = value / rule.multipleOf;
    if (value < rule.minimum) return `This must be at least ${rule.minimum}.`;
    if (value > rule.maximum) return `This must be at most ${rule.maximum}.`;
    if (value <= above) return `This must be more than ${above}.`;
    if (value >= below) return `This must be less than ${below}.`;
    if (Math.abs(times - Math.round(times)) > 1e-12 * Math.abs(times)) return `This must be a multiple of ${rule.multipleOf}.`;
  }
  if (kind === "string") {
    const length = Array.from(value).length, [form, name] = FORMATS[rule.format] ?? [];
    if (length < rule.minLength) return length ? `This needs at least ${rule.minLength} characters.` : "This needs a value.";
    if (length > rule.maxLength) return `This may have at most ${rule.maxLength} characters.`;
    if (form && !form.test(value)) return `This must be ${name}.`;
    if (rule.pattern && !matches(rule.pattern, value)) return `This must match the pattern ${rule.pattern}`;
  }
  if (kind === "array") {
    if (value.length < rule.minItems) return `This needs at least ${rule.minItems} ${rule.minItems > 1 ? "items" : "item"}.`;
    if (value.length > rule.maxItems) return `This may have at most ${rule.maxItems} ${rule.maxItems > 1 ? "items" : "item"}.`;
    if (rule.uniqueItems && new Set(value.map(canonical)).size < value.length) return "An item is there twice.";
  }
  return null;
}

// Pairs of a pointer and a message. Each rule is a subschema, in which numbers stand for the inner ones.
function* faultsOf(value, number = 0, at = "") {
  const rule = run.rules[number] ?? true, all = (inner) => [...faultsOf(value, inner, at)];
  if (rule === true) return;
  const fault = rule ? ownFault(value, rule) : "This is not allowed here.";
  if (fault) return yield [at, fault];
  for (const inner of rule.allOf ?? []) yield* all(inner);
  for (const options of [rule.anyOf, rule.oneOf].filter(Boolean)) {
    const isOfKind = (faults) => !faults.some(([where, text]) => where === at && /^This must be (empty|text)/.test(text));
    const tried = options.map(all).sort((a, b) => !a.length ? -1 : !b.length ? 1 : isOfKind(b) - isOfKind(a) || a.length - b.length);
    yield* tried[0] ?? [];
  }
  if ("if" in rule) yield* all((all(rule.if).length ? rule.else : rule.then) ?? -1);
  for (const [index, item] of Array.isArray(value) ? value.entries() : []) {
    yield* faultsOf(item, rule.prefixItems?.[index] ?? rule.items ?? -1, at + step(index));
  }
  if (kindOf(value) !== "object") return;
  const needed = Object.entries(rule.dependentRequired ?? {}).flatMap(([key, more]) => (Object.hasOwn(value, key) ? more : []));
  for (const key of [...(rule.required ?? []), ...needed]) {
    if (!Object.hasOwn(value, key)) yield [at + step(key), "This needs a value."];
  }
  for (const [key, member] of Object.entries(value)) {
    const declared = Object.hasOwn(rule.properties ?? {}, key) ? rule.properties[key] : null;
    yield* faultsOf(member, declared ?? (rule.patternProperties ? -1 : rule.additionalProperties ?? -1), at + step(key));
  }
}
