// The inputs for a record, as the schema asks for them.

const MOST_OPTIONS = 200; // a longer list is searched by typing
const controls = new Map(); // node -> its elements
const suggestions = new Map(); // a form's choices -> their datalist

const nameOf = (key) => String(key).replaceAll("_", " ");
const isGroup = (node, form) => !isLeaf(node)
  || (isEmpty(node) && form.kinds.length > 0 && form.kinds.every((kind) => kind === "list" || kind === "object"));
const button = (text, label, onclick, className = "") => make("button", { ariaLabel: label, title: label, onclick, className }, text);

function register(node, form, input, holder) {
  const notes = make("div", { className: "notes", id: `notes-${controls.size}` });
  controls.set(node, { node, form, input, holder, notes });
  input.setAttribute("aria-describedby", notes.id);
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
  const listed = isYesOrNo ? ["true", "false"] : form.choices, value = node.typed ?? shownText(node.raw);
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
  const { raw, hint, fault } = understood(typed, form, was);
  Object.assign(node, { typed, hint, fault, raw: fault ? node.raw : raw, field: place });
  accept(node);
}

function groupFor(node, form, name, label) {
  const restructure = (change) => () => edit(change, { isRedrawn: true });
  const fine = button("Looks right", `Accept ${label}`, () => acceptAndGoOn(node), "small accept");
  const heading = make("div", { className: "heading" }, make("b", { title: form.description ?? "" }, name), fine);
  const holder = make("div", { className: "group" }, heading);
  holder.append(register(node, form, fine, holder));
  if (isLeaf(node)) {
    heading.append(button("Fill in", `Fill in ${label}`, restructure(() => become(node, blank(form))), "small"));
  } else if (name && (form.nullable || form.optional) && form.kinds.length) {
    heading.append(button("Clear", `Clear ${label}`, restructure(() => become(node, nothing(form))), "small"));
  }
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
    edit(() => list.items.splice(at, 0, item), { isRedrawn: true });
    focusOn([...nodesOf(item, form)].find((one) => isLeaf(one.node))?.node);
  };
  const actions = (at) => make("td", { className: "actions" },
    button("+", `Add an item below ${label} ${at + 1}`, add(at + 1), "small"),
    button("×", `Remove ${label} ${at + 1}`, () => edit(() => list.items.splice(at, 1), { isRedrawn: true }), "small"));
  const keys = list.items[0]?.members?.map(([key]) => key) ?? [];
  const isPlainRow = ({ members, reasons }) => !reasons.length && members?.length === keys.length
    && members.every(([key, node], at) => key === keys[at] && !isGroup(node, memberForm(form, key)));
  const isGrid = keys.length > 0 && list.items.every(isPlainRow);
  const cells = (item, name) => (isGrid
    ? item.members.map(([key, node]) => valueCell(node, memberForm(form, key), `${name} ${nameOf(key)}`))
    : [isGroup(item, form) ? groupFor(item, form, "", name) : valueCell(item, form, name)]);
  const rows = list.items.map((item, at) =>
    make("tr", {}, ...cells(item, `${label} ${at + 1}`).map((cell) => make("td", {}, cell)), actions(at)));
  const isWide = (key) => memberForm(form, key).kinds.includes("text") && !memberForm(form, key).choices;
  const header = keys.map((key) => make("th", { className: isWide(key) ? "wide" : "" }, nameOf(key)));
  const table = make("table", {}, ...(isGrid ? [make("tr", {}, ...header, make("th"))] : []), ...rows);
  return [make("div", { className: "grid" }, table), button("Add an item", `Add an item to ${label}`, add(list.items.length), "small")];
}

function drawInputs() {
  controls.clear();
  get("fields").replaceChildren(...(tree ? [fieldFor(tree, formAt(0), "", "data")] : []));
}

// `faults` maps a node to why it cannot be saved.
function drawNotes(faults) {
  for (const { node, input, holder, notes } of controls.values()) {
    const fault = faults.get(node), isFlagged = node.reasons.length > 0, confidence = node.field?.confidence;
    const reasons = [...new Set(node.reasons)].map((reason) => run.reasons[reason] ?? reason).join(" ");
    const share = node.reasons.includes("low_confidence") && confidence != null ? ` (${Math.floor(100 * confidence)}%)` : "";
    notes.textContent = fault ?? (isFlagged ? reasons + share : node.hint ?? "");
    holder.dataset.state = fault ? "broken" : isFlagged ? "flagged" : "";
    input.ariaInvalid = Boolean(fault);
    if (input.matches(".accept")) input.hidden = !isFlagged;
  }
}

function focusOn(node) {
  controls.get(node)?.input.focus();
  controls.get(node)?.input.select?.();
}
