// The record that is open: editing it, taking edits back, and moving from one doubt to the next.

const MOST_UNDONE = 200;
const undoable = []; // the state before each edit, of any record
let current = null, original = null, tree = null, isChecked = false, chosen = null, typedNode = null, opening = 0;
let shownTime = null; // of the stored correction that is on the screen
let fallback, typedAt = 0; // the line that stands while the latest edit is broken, and when that was typed

async function openRecord(entry) {
  endTyping();
  const turn = ++opening, detail = entry && await detailOf(entry);
  if (turn !== opening) return false;
  const draft = drafts.get(entry?.key);
  [current, original, chosen, shownTime] = [entry, detail?.original, null, entry?.time];
  tree = entry && (draft ? structuredClone(draft.tree) : treeOf(detail));
  isChecked = Boolean((draft ?? entry)?.checked);
  if (entry) history.replaceState(null, "", `#${entry.key}`); // a reload comes back to it
  drawInputs();
  showDocument(entry, detail);
  drawRecord();
  return true;
}

function faultsInTree() {
  const nodes = new Map([...nodesOf(tree)].map(({ node, pointer }) => [pointer, node])), faults = new Map();
  const note = (node, fault) => faults.has(node) || faults.set(node, fault);
  for (const node of nodes.values()) if (node.fault) note(node, node.fault);
  const isNoMatch = isEmpty(tree) && original.status === "no_match";
  for (let [pointer, fault] of isNoMatch ? [] : faultsOf(JSON.parse(spelled(tree) ?? "null"))) {
    while (pointer && !controls.has(nodes.get(pointer))) pointer = pointer.slice(0, pointer.lastIndexOf("/"));
    note(nodes.get(pointer), fault);
  }
  return faults;
}

// Keystrokes in one field, one after another, are one edit.
function edit(change, { typedIn = null, isRedrawn = false } = {}) {
  if (!typedIn || typedIn !== typedNode) {
    undoable.push({ entry: current, tree: structuredClone(tree), isChecked });
    undoable.splice(0, undoable.length - MOST_UNDONE);
    fallback = drafts.get(current.key)?.line ?? (isServed ? judged().line : undefined);
  }
  [typedNode, typedAt] = [typedIn, Date.now()];
  change();
  if (isRedrawn) drawInputs();
  keep();
}

// The open record as a draft. See saving.js.
function judged() {
  const answer = answerOf(tree), time = new Date().toISOString();
  const isUntouched = !isChecked && JSON.stringify(answer) === JSON.stringify(answerOf(treeOf(original)));
  const isBroken = [...faultsInTree().keys()].some((node) => node.fault || !isUntouched);
  const line = isUntouched ? JSON.stringify({ id: current.id, sha256: current.sha256, withdrawn: true, time })
    : correctionOf(current, answer, isChecked, time);
  return { tree: structuredClone(tree), checked: isChecked, review: answer.review, isUntouched, isBroken, line, time };
}

function keep() {
  const draft = judged();
  // What was valid halfway through typing is not what the person meant.
  if (draft.isBroken) draft.line = fallback;
  keepDraft(current.key, draft.isUntouched && !draft.isBroken && !isServed && !current.time ? null : draft);
  drawRecord();
  drawDocument();
  if (!typedNode) save();
}

function endTyping() {
  if (!typedNode) return;
  typedNode = null;
  keep();
}

async function undo() {
  endTyping();
  const last = undoable.pop();
  if (!last || (last.entry !== current && !await openRecord(last.entry))) return;
  ({ tree, isChecked } = last);
  fallback = drafts.get(current.key)?.line;
  drawInputs();
  keep();
}

function choose(node) {
  chosen = { node, field: node.field };
  pointAt(node);
}

function fill(text, place) {
  const control = controls.get(chosen?.node);
  if (!control || control.input.matches("button")) return say("Click a field first, and then select its value here.");
  const { node, form } = control;
  edit(() => setTyped(node, form, text, node.raw, place), { isRedrawn: true });
  focusOn(node);
}

const doubtfulNodes = () => {
  const faults = faultsInTree();
  return [...nodesOf(tree)].map(({ node }) => node).filter((node) => controls.has(node) && (node.reasons.length || faults.has(node)));
};

function goToDoubt(after = null) {
  const order = [...nodesOf(tree)].map(({ node }) => node), doubts = doubtfulNodes();
  const next = doubts.find((node) => order.indexOf(node) > order.indexOf(after)) ?? doubts[0];
  if (next) focusOn(next); else get("confirm").focus();
}

function acceptAndGoOn(node) {
  endTyping();
  if (faultsInTree().has(node)) return;
  if (node.reasons.length) edit(() => accept(node));
  goToDoubt(node);
}

async function confirmAndGoOn() {
  endTyping();
  if (!tree || faultsInTree().size) return;
  const entry = current;
  if (!isChecked || drafts.get(entry.key)?.refusal) edit(() => {
    isChecked = true;
    for (const { node } of nodesOf(tree)) if (node.field || node.reasons.length) accept(node);
  });
  await save();
  if (current !== entry || drafts.get(entry.key)?.refusal) return;
  const next = nextUnchecked();
  if (!next) say("Every record in this list has been checked.");
  else if (await openRecord(next)) goToDoubt();
}

function replaceWhole(json) {
  const before = new Map([...nodesOf(tree)].map(({ node, pointer }) => [pointer, node]));
  tree = treeOf({ json, fields: {}, review: [] });
  for (const { node, pointer } of nodesOf(tree)) {
    const old = before.get(pointer);
    if (old && spelled(old) === spelled(node)) Object.assign(node, { field: old.field, reasons: old.reasons });
  }
}

function drawRecord() {
  const draft = drafts.get(current?.key), isUnread = tree && isEmpty(tree) && !draft && current.status === "error";
  const faults = tree ? faultsInTree() : new Map();
  drawNotes(isUnread ? new Map() : faults);
  get("name").textContent = current?.id ?? (entries.size ? "No record fits the filters" : "No records yet");
  get("outcome").replaceChildren(...(current ? labelsOf(current) : []));
  get("problem").textContent = draft?.refusal ? `Not saved: ${draft.refusal}`
    : draft?.isBroken ? "Not saved until the values in red are put right." : current?.error ?? "";
  get("confirm").textContent = isDone(current) ? "Next record" : "Mark as right";
  get("confirm").disabled = !tree || faults.size > 0;
  get("undo").disabled = !undoable.length;
  get("restore").disabled = !draft && !current?.is_corrected;
  if (document.activeElement !== get("whole")) get("whole").value = tree ? spelled(tree) ?? "null" : "";
  drawEntry(current);
  drawStatus();
}

get("confirm").onclick = confirmAndGoOn;
get("undo").onclick = undo;
get("restore").onclick = () => edit(() => { [tree, isChecked] = [treeOf(original), false]; }, { isRedrawn: true });
get("whole").oninput = ({ target }) => {
  try { JSON.parse(target.value); } catch { return target.setCustomValidity("This is not JSON."); }
  target.setCustomValidity("");
  if (tree) edit(() => replaceWhole(target.value), { typedIn: target, isRedrawn: true });
};
get("whole").onblur = endTyping;
addEventListener("keydown", (event) => {
  const isCommand = (event.ctrlKey || event.metaKey) && !event.shiftKey;
  const isUndo = isCommand && event.key === "z" && !event.target.matches("#search, #whole, #token");
  const isStart = event.key === "Enter" && event.target === document.body && tree;
  const action = isUndo ? undo : isCommand && event.key === "Enter" ? confirmAndGoOn : isStart ? goToDoubt : null;
  if (action) { event.preventDefault(); action(); }
});
