// A record's data as a tree. Each node carries its own place in the document and its own flags, so those
// stay with a row when rows are added or removed. A node has `members`, `items`, or its JSON text in `raw`,
// since parsing a number would lose its digits. A key that is left out has none of the three.

const step = (key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
const isLeaf = (node) => !node.members && !node.items;
const isEmpty = (node) => isLeaf(node) && (node.raw ?? "null") === "null";
// A removed item keeps its place on the screen, so that no other row moves under the pointer.
const itemsOf = (list) => list.items.filter((item) => !item.isRemoved);
const valuesOf = (node) => (isLeaf(node) ? [shownText(node.raw)].filter(Boolean)
  : (node.items ? itemsOf(node) : node.members.map(([, inner]) => inner)).flatMap(valuesOf));
const isBlank = (node) => !valuesOf(node).length;

function parsed(json) {
  const pieces = json.match(/"(?:[^"\\]|\\.)*"|[\w.+-]+|[[\]{}]/g).values();
  const read = (piece) => {
    if (piece !== "{" && piece !== "[") return { raw: piece };
    const inside = [];
    for (let next; !"]}".includes((next = pieces.next().value)); ) {
      inside.push(piece === "[" ? read(next) : [JSON.parse(next), read(pieces.next().value)]);
    }
    return piece === "[" ? { items: inside } : { members: inside };
  };
  return read(pieces.next().value);
}

function spelled(node) {
  if (node.items) return `[${itemsOf(node).map((item) => spelled(item) ?? "null").join(", ")}]`;
  if (!node.members) return node.raw;
  const members = node.members.map(([key, inner]) => [key, spelled(inner)]).filter(([, json]) => json !== undefined);
  return `{${members.map(([key, json]) => `${JSON.stringify(key)}: ${json}`).join(", ")}}`;
}

// What the schema allows at one place. See form.py.
const formAt = (number) => run.forms[number] ?? { kinds: [], nullable: true };
const memberForm = (form, key) => ({
  ...formAt(form.members?.find(([name]) => name === key)?.[1]), optional: !form.required?.includes(key),
});

function* nodesOf(node, form = formAt(0), pointer = "") {
  yield { node, form, pointer };
  for (const [key, inner] of node.members ?? []) yield* nodesOf(inner, memberForm(form, key), pointer + step(key));
  for (const [at, item] of node.items ? itemsOf(node).entries() : []) yield* nodesOf(item, formAt(form.item), pointer + step(at));
}

function treeOf({ json, fields, review }) {
  const tree = parsed(json), nodes = new Map();
  for (const { node, form, pointer } of nodesOf(tree)) {
    if (node.members) {
      const given = new Map(node.members), keys = new Set([...(form.members ?? []).map(([key]) => key), ...given.keys()]);
      node.members = [...keys].map((key) => [key, given.get(key) ?? {}]);
    }
    nodes.set(pointer, Object.assign(node, { field: fields[pointer], reasons: [] }));
  }
  for (let { pointer, reason, message } of review) {
    while (!nodes.has(pointer)) pointer = pointer.slice(0, Math.max(pointer.lastIndexOf("/"), 0));
    nodes.get(pointer).reasons.push(reason);
    // sums.js shows a rule with the values as they are by then.
    if (message && reason !== "rule_failed") nodes.get(pointer).message = message;
  }
  return tree;
}

function answerOf(tree) {
  const fields = {}, review = [];
  for (const { node, pointer } of nodesOf(tree)) {
    if (node.field) fields[pointer] = node.field;
    review.push(...node.reasons.map((reason) => ({ pointer, reason })));
  }
  return { json: spelled(tree) ?? "null", fields, review };
}

const nothing = (form) => ({ reasons: [], raw: form.nullable || !form.optional ? "null" : undefined });

// A new list or object, with nothing filled in.
function blank(form, depth = 0) {
  if (form.kinds.includes("list") && !form.kinds.includes("object")) return { reasons: [], items: [] };
  if (!form.kinds.includes("object") || depth > 8) return nothing(form);
  const member = (inner) => (inner.optional ? { reasons: [] } : inner.nullable ? nothing(inner) : blank(inner, depth + 1));
  return { reasons: [], members: (form.members ?? []).map(([key]) => [key, member(memberForm(form, key))]) };
}

function accept(node) {
  node.reasons = [];
  node.field = { span: null, ...node.field, confidence: 1 };
}

function become(node, other) {
  for (const key of Object.keys(node)) delete node[key];
  accept(Object.assign(node, other));
}
