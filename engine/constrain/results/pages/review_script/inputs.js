// The inputs for a record, as the schema asks for them.

const MOST_OPTIONS = 200; // a longer list is searched by typing
const controls = new Map(); // node -> its elements
const suggestions = new Map(); // a form's choices -> their datalist

const nameOf = (key) => String(key).replaceAll("_", " ");
const isGroup = (node, form) => !isLeaf(node)
  || (isEmpty(node) && form.kinds.length > 0 && form.kinds.every((kind) => kind === "list" || kind === "object"));

function register(node, form, input, holder) {
  const notes = make("div", { className: "notes", id: `notes-${controls.size}` });
  controls.set(node, { node, form, input, holder, notes });
  input.setAttribute("aria-describedby", notes.id);
  notes.onpointerdown = (event) => event.preventDefault(); // the field keeps the focus
  input.onfocus = () => choose(node);
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    event.preventDefault();
    acceptAndGoOn(node);
  };
  return notes;
}

function inputFor(node, form) {
  const isYesOrNo = form.kinds.length === 1 && form.kinds[0] === "boolean";
  const listed = isYesOrNo ? ["true", "false"] : form.choices, value = node.fault ? node.typed : shownText(node.raw);
  if (listed?.length <= MOST_OPTIONS) {
    const mayBeEmpty = form.nullable || form.optional, texts = [...(mayBeEmpty ? [""] : []), ...listed.map(shownText)];
    const options = [...new Set([...texts, value])].map((one) =>
      make("option", { value: one }, (isYesOrNo && { true: "Yes", false: "No" }[one]) || one || "(none)"));
    return Object.assign(make("select", {}, ...options), { value });
  }
  const isText = !listed && (!form.kinds.length || form.kinds.includes("text"));
  const placeholder = form.nullable || form.optional ? "(none)" : "";
  const input = make(isText ? "textarea" : "input", { value, placeholder, dir: "auto", rows: 1, autocomplete: "off", spellcheck: false });
  if (listed && !suggestions.has(listed)) {
    const list = make("datalist", { id: `choices-${suggestions.size}` });
    for (const raw of listed) list.append(make("option", { value: shownText(raw) }));
    suggestions.set(listed, document.body.appendChild(list));
  }
  if (listed) input.setAttribute("list", suggestions.get(listed).id);
  return input;
}

function valueCell(node, form, label) {
  const input = Object.assign(inputFor(node, form), { ariaLabel: label, title: form.description ?? "" }), was = node.raw;
  const holder = make("div", { className: "value" }, input);
  holder.append(register(node, form, input, holder));
  const take = () => setTyped(node, form, input.value, was);
  if (input.matches("select")) input.onchange = () => edit(take);
  else Object.assign(input, { oninput: () => edit(take, { typedIn: node }), onchange: endTyping, onblur: endTyping });
  return holder;
}

function setTyped(node, form, typed, was, place = { span: null }) {
  const { raw, hint, others, fault, unasked } = understood(typed, form, was);
  Object.assign(node, { typed, hint, others, fault, unasked, raw: fault ? node.raw : raw, field: place });
  accept(node);
  if (raw?.startsWith('"') && faultsInTree().has(node)) tryOtherCase(node);
  if (unasked) askAbout(node);
}

// As for "eur", where the schema wants capitals.
function tryOtherCase(node) {
  const { raw } = node, text = JSON.parse(raw);
  for (const other of [text.toUpperCase(), text.toLowerCase()]) {
    node.raw = JSON.stringify(other);
    if (!faultsInTree().has(node)) return Object.assign(node, { hint: `Read as ${other}` });
  }
  node.raw = raw;
}

// The server's reading is part of the edit that asked for it.
async function askAbout(node) {
  const text = node.unasked, readings = await askJson(`/readings?text=${encodeURIComponent(text.toWellFormed())}`).catch(() => null);
  if (readings) askedReadings.set(text, readings);
  if (!readings || node.unasked !== text || !controls.has(node)) return;
  setTyped(node, controls.get(node).form, node.typed, "null", node.field);
  if (undoable.at(-1)?.entry === current) undoable.at(-1).after = snapshot();
  if (typedNode !== node && !node.fault) showValue(node);
  keep();
}

// Once typing is over, the field shows what is stored.
function showValue(node) {
  controls.get(node).input.value = shownText(node.raw);
}

// For a document that gave no answer. Until the record is checked, it says that values may be missing.
function fillIn(node, form) {
  edit(() => {
    become(node, blank(form));
    if (node === tree) Object.assign(node, { isNew: true, reasons: current.status === "error" ? ["partly_read"] : [] });
  }, { isRedrawn: true });
  focusOn(firstCell(node));
}

const firstCell = (outer) => [...nodesOf(outer)].find(({ node }) => controls.get(node)?.input.matches(":not(button)"))?.node;

function groupFor(node, form, name, label) {
  const fine = button("Looks right", `Accept ${label}`, () => acceptAndGoOn(node), "small accept");
  const heading = make("div", { className: "heading" }, make("b", { title: form.description ?? "" }, name));
  const holder = make("div", { className: "group" }, heading);
  const notes = register(node, form, fine, holder);
  if (isLeaf(node)) {
    heading.append(button("Fill in", `Fill in ${label}`, () => fillIn(node, form), "small"));
  } else if (name && (form.nullable || form.optional) && form.kinds.length) {
    heading.append(button("Clear", `Clear ${label}`, () => edit(() => become(node, nothing(form)), { isRedrawn: true }), "small weighty"));
  }
  heading.append(fine, make("div", { className: "aside" }, notes));
  for (const [key, inner] of node.members ?? []) {
    holder.append(fieldFor(inner, memberForm(form, key), nameOf(key), name ? `${label} ${nameOf(key)}` : nameOf(key)));
  }
  if (node.items) holder.append(...listFor(node, formAt(form.item), label));
  return holder;
}

function fieldFor(node, form, name, label) {
  if (isGroup(node, form)) return groupFor(node, form, name, label);
  return make("label", { className: "field" }, make("span", { className: "faint" }, name || label), valueCell(node, form, label));
}

function listFor(list, form, label) {
  const add = (at) => () => {
    const item = form.kinds.length || !list.items[0]?.members ? blank(form)
      : { reasons: [], members: list.items[0].members.map(([key]) => [key, nothing({})]) };
    edit(() => list.items.splice(at, 0, Object.assign(item, { isNew: true })), { isRedrawn: true });
    focusOn(firstCell(item));
  };
  const keys = list.items[0]?.members?.map(([key]) => key) ?? [];
  const isPlainRow = ({ members, reasons }) => !reasons.length && members?.length === keys.length
    && members.every(([key, node], at) => key === keys[at] && !isGroup(node, memberForm(form, key)));
  const isGrid = keys.length > 0 && list.items.every(isPlainRow);
  const cells = (item, name) => (isGrid
    ? item.members.map(([key, node]) => valueCell(node, memberForm(form, key), `${name} ${nameOf(key)}`))
    : [isGroup(item, form) ? groupFor(item, form, "", name) : valueCell(item, form, name)]);
  let number = 0;
  const rows = list.items.map((item, at) => {
    const inert = Boolean(item.isRemoved), name = inert ? `removed ${label}` : `${label} ${++number}`;
    const toggle = () => edit(() => { item.isRemoved = !inert; }, { isRedrawn: true });
    const actions = make("td", { className: "actions" }, button("+", `Add an item below ${name}`, add(at + 1), "small"),
      button(inert ? "↺" : "×", `${inert ? "Put back" : "Remove"} ${name}`, toggle, "small weighty"));
    return make("tr", {}, ...cells(item, name).map((cell) => make("td", { inert }, cell)), actions);
  });
  const isWide = (key) => memberForm(form, key).kinds.includes("text") && !memberForm(form, key).choices;
  const header = keys.map((key) => make("th", { className: isWide(key) ? "wide" : "" }, nameOf(key)));
  const table = make("table", { className: "grid" }, ...(isGrid ? [make("tr", {}, ...header, make("th"))] : []), ...rows);
  controls.get(list).adder = button("Add an item", `Add an item to ${label}`, add(list.items.length), "small");
  return [make("div", { className: "sideways" }, table), controls.get(list).adder];
}

function drawInputs() {
  const { scrollTop } = get("values");
  controls.clear();
  get("fields").replaceChildren(...(tree ? [fieldFor(tree, formAt(0), "", "data")] : []));
  get("values").scrollTop = scrollTop;
}

function otherReading(node, raw) {
  const take = () => edit(() => {
    const others = [node.raw, ...node.others.filter((other) => other !== raw)];
    Object.assign(node, { raw, others, hint: `Read as ${inWords(raw)}` });
    showValue(node);
  });
  return Object.assign(button(`Use ${inWords(raw)}`, `Use ${shownText(raw)}`, take, "link"), { tabIndex: -1 });
}

// `faults` maps a node to why it cannot be saved.
function drawNotes(faults) {
  for (const { node, input, holder, notes } of controls.values()) {
    const fault = faults.get(node), isFlagged = node.reasons.length > 0, confidence = node.field?.confidence;
    const reasons = [...new Set(node.reasons)].map((reason) => run.reasons[reason] ?? reason).concat(node.message ?? []).join(" ");
    const share = node.reasons.includes("low_confidence") && confidence != null ? ` (${Math.floor(100 * confidence)}%)` : "";
    const text = fault ?? (isFlagged ? reasons + share : node.hint ?? ""), others = fault || isFlagged ? [] : node.others ?? [];
    if (notes.title !== text) notes.replaceChildren(text, ...others.map((raw) => otherReading(node, raw)));
    notes.title = text;
    holder.dataset.state = fault ? "broken" : isFlagged ? "flagged" : others.length ? "open" : text ? "read" : "";
    if (input.matches("input")) input.style.minWidth = `${Math.min(input.value.length, 24) + 3}ch`; // no digit is hidden
    input.ariaInvalid = Boolean(fault);
    if (input.matches(".accept")) input.style.visibility = isFlagged ? "" : "hidden";
  }
}

function focusOn(node) {
  controls.get(node)?.input.focus();
  controls.get(node)?.input.select?.();
}

function caretNow() {
  const { ariaLabel, value, selectionStart, selectionEnd } = document.activeElement;
  return { ariaLabel, value, selectionStart, selectionEnd };
}

// If the field has another value, it may be another row's, and the next keys were not meant for it.
function putCaretBack({ ariaLabel, value, selectionStart, selectionEnd }) {
  const input = [...controls.values()].find((one) => one.input.ariaLabel === ariaLabel && one.input.value === value)?.input;
  input?.focus();
  input?.setSelectionRange?.(selectionStart, selectionEnd);
}
