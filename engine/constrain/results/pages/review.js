"use strict";
// Users' text only ever goes into the page as text nodes and values.
const PAGE = 200;
const records = JSON.parse(document.getElementById("records").textContent);
const answers = new Map(); // record -> JSON text, once a reader has corrected or confirmed it
const get = (id) => document.getElementById(id);
let listed = [], shown = 0, current = null, unsaved = false;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// JSON is edited as text, since parsing it would lose the digits of numbers.
function leaves(json) {
  const found = [], open = [];
  for (const piece of json.matchAll(/("(?:[^"\\]|\\.)*"|[\w.+-]+|\[\s*\]|\{\s*\})(\s*:)?|[[\]{},]/g)) {
    const top = open.at(-1);
    if (piece[2]) top.key = JSON.parse(piece[1]).replaceAll("~", "~0").replaceAll("/", "~1");
    else if (piece[1]) found.push({ pointer: open.map((one) => `/${one.key}`).join(""), raw: piece[1], at: piece.index });
    else if (piece[0] === ",") top.key += top.isList ? 1 : "";
    else if ("[{".includes(piece[0])) open.push({ isList: piece[0] === "[", key: 0 });
    else open.pop();
  }
  return found;
}

function isJson(text) {
  try { JSON.parse(text); return true; } catch { return false; }
}

function spelled(typed, was) {
  if (!typed.trim()) return "null";
  return !was.startsWith('"') && isJson(typed) ? typed.trim() : JSON.stringify(typed);
}

const jsonOf = (record) => answers.get(record) ?? record.json;

function setAnswer(json) {
  if (json === null) answers.delete(current); else answers.set(current, json);
  unsaved = true;
  get("list").querySelector("[aria-current]")?.replaceWith(entry(current));
  showControls();
}

function showControls() {
  get("download").textContent = `Download known answers (${answers.size})`;
  get("download").disabled = !answers.size;
  get("confirm").textContent = answers.has(current) ? "Undo" : "Mark as right";
  get("confirm").disabled = !current;
  if (document.activeElement !== get("whole")) get("whole").value = current ? jsonOf(current) : "";
}

function showText(record) {
  const points = Array.from(record.text); // spans count code points, and JavaScript does not
  const spans = Object.entries(record.fields).filter(([, field]) => field.span);
  const cuts = [...new Set([0, points.length, ...spans.flatMap(([, field]) => field.span)])].sort((a, b) => a - b);
  get("text").replaceChildren(...cuts.slice(1).map((end, at) => {
    const text = points.slice(cuts[at], end).join("").replaceAll("\f", "\n");
    const pointers = spans.filter(([, { span }]) => span[0] < end && end <= span[1]).map(([pointer]) => pointer);
    return pointers.length ? make("mark", { pointers, title: pointers.join(", ") }, text) : text;
  }));
}

function point(pointer) {
  for (const mark of get("text").children) mark.className = mark.pointers.includes(pointer) ? "chosen" : "";
  get("text").querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

function fieldRow(record, { pointer, raw }) {
  const name = pointer.slice(1) || "data", confidence = record.fields[pointer]?.confidence;
  const value = raw === "null" ? "" : raw.startsWith('"') ? JSON.parse(raw) : raw;
  const input = make("textarea", { value, rows: 1, dir: "auto", placeholder: "null", ariaLabel: name });
  input.onfocus = () => point(pointer);
  input.oninput = () => {
    const json = jsonOf(record), leaf = leaves(json).find((one) => one.pointer === pointer);
    input.className = input.value === value ? "" : "changed";
    if (leaf) setAnswer(json.slice(0, leaf.at) + spelled(input.value, raw) + json.slice(leaf.at + leaf.raw.length));
  };
  // A flag on a list covers all inside it. Those on the whole record are shown above the table.
  const covers = (flag) => flag.pointer === pointer || (flag.pointer && pointer.startsWith(`${flag.pointer}/`));
  const reasons = [...new Set(record.review.filter(covers).map((one) => one.reason))];
  return make("tr", {},
    make("th", {}, name, make("div", { className: "doubt" }, reasons.join(", "))),
    make("td", {}, input),
    make("td", { className: "faint", title: "Confidence" }, confidence == null ? "" : `${Math.round(100 * confidence)}%`));
}

function showFields() {
  get("fields").replaceChildren(...(current ? leaves(jsonOf(current)) : []).map((leaf) => fieldRow(current, leaf)));
}

function show(record) {
  current = record;
  for (const button of get("list").children) button.ariaCurrent = button.record === record ? "true" : null;
  get("name").textContent = record?.id ?? "No record fits the filters";
  get("note").textContent = record?.note ?? "";
  get("problem").textContent = record?.error ?? "";
  get("outcome").replaceChildren(...(record ? labels(record) : []));
  showText(record ?? { text: "", fields: {} });
  showFields();
  showControls();
}

const reasonsOf = (record) => [...new Set(record.review.map((one) => one.reason))];
const labels = (record) => [
  make("span", { className: record.status }, record.status), record.review.length ? " · " : "",
  make("span", { className: "doubt" }, reasonsOf(record).join(", ")),
];

function entry(record) {
  const properties = { record, onclick: () => show(record), ariaCurrent: record === current ? "true" : null };
  return make("button", properties, make("bdi", {}, record.id), answers.has(record) ? " ✓" : "", make("small", {}, ...labels(record)));
}

function listMore() {
  get("list").append(...listed.slice(shown, (shown += PAGE)).map(entry));
}

function filter() {
  const [status, reason, sought] = ["status", "reason", "search"].map((id) => get(id).value.toLowerCase());
  listed = records.filter((record) => (!status || record.status === status)
    && (!reason || reasonsOf(record).includes(reason))
    && (!sought || [record.id, record.json, record.text].some((text) => text.toLowerCase().includes(sought))));
  get("count").textContent = `${listed.length.toLocaleString("en")} of ${records.length.toLocaleString("en")}`;
  get("list").replaceChildren();
  shown = 0;
  listMore();
  show(listed[0] ?? null);
}

for (const [id, values] of [["status", records.map((one) => one.status)], ["reason", records.flatMap(reasonsOf)]]) {
  get(id).append(...[...new Set(values)].sort().map((value) => make("option", { value }, value)));
}
get("status").onchange = get("reason").onchange = get("search").oninput = filter;
get("list").onscroll = ({ target }) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) listMore();
};
get("confirm").onclick = () => {
  setAnswer(answers.has(current) ? null : current.json);
  showFields();
};
get("whole").oninput = ({ target }) => {
  target.setCustomValidity(isJson(target.value) ? "" : "This is not JSON");
  if (!current || !target.validity.valid) return;
  setAnswer(target.value);
  showFields();
};
get("download").onclick = () => {
  const lines = [...answers].map(([{ id, text }, json]) =>
    `{"id": ${JSON.stringify(id)}, "text": ${JSON.stringify(text)}, "data": ${json.replace(/[\r\n]+/g, " ")}}\n`);
  make("a", { href: URL.createObjectURL(new Blob(lines)), download: "known.jsonl" }).click();
  unsaved = false;
};
addEventListener("beforeunload", (event) => { if (unsaved && answers.size) event.preventDefault(); });
filter();
