// The record that is open: editing it, taking edits back, and moving from one doubt to the next.

const MOST_UNDONE = 200;
const undoable = []; // for each edit of any record, the record `before` and `after` it, or a way to `undo` it
let current = null, original = null, tree = null, isChecked = false, chosen = null, typedNode = null, opening = 0;
let shown = null, shownTime = null; // the stored version that is on the screen, and the time of its correction
let openedAt = 0; // when this record took the place of another
let fallback, typedAt = 0; // what stands while the latest edit is broken, and when that was typed

const stateOf = (entry) => drafts.get(entry.key) ?? entry;
const isRemoved = (entry) => Boolean(entry && stateOf(entry).removed);
const isLeftEmpty = () => current.status === "error" ? isBlank(tree) : original.json === "null" && !isLeaf(tree) && isBlank(tree);

// `isWanted` is asked once the record has arrived.
async function openRecord(entry, isWanted = () => true) {
  endTyping();
  awaited = entry;
  const turn = ++opening, detail = entry && await detailOf(entry);
  if (turn !== opening || !isWanted()) return false;
  endTyping();
  get("whole").blur(); // or it would keep the earlier JSON, and the next keystroke would write all of that
  const draft = drafts.get(entry?.key), caret = entry === current && caretNow();
  if (entry !== current) {
    get("values").scrollTo(0, 0);
    openedAt = Date.now();
  }
  [current, original, chosen, shown, shownTime] = [entry, detail?.original, null, detail && versionOf(detail), detail?.time];
  tree = entry && (draft?.tree ? structuredClone(draft.tree) : treeOf(detail));
  isChecked = Boolean((draft ?? detail)?.checked);
  if (entry) history.replaceState(null, "", `#${entry.key}`); // a reload comes back to it
  unsettle();
  drawInputs();
  showDocument(entry, detail);
  drawRecord();
  if (caret) putCaretBack(caret);
  return true;
}

// If someone else's edits were merged in, the screen is out of date, and the next poll draws it again.
function noteSaved(version) {
  shown = version;
  if (isSameVersion(version, versionOf(current))) shownTime = current.time;
}

function faultsInTree() {
  const nodes = new Map([...nodesOf(tree)].map(({ node, pointer }) => [pointer, node])), faults = new Map();
  const note = (pointer, fault) => {
    while (pointer && !controls.has(nodes.get(pointer))) pointer = pointer.slice(0, pointer.lastIndexOf("/"));
    if (!faults.has(nodes.get(pointer))) faults.set(nodes.get(pointer), fault);
  };
  for (const [pointer, node] of nodes) {
    if (node.fault) note(pointer, node.fault);
    if (node.items && itemsOf(node).some((item) => item.isNew && isBlank(item))) note(pointer, "Fill in the new item, or remove it.");
  }
  const isNoMatch = isEmpty(tree) && original.status === "no_match";
  for (const [pointer, fault] of isNoMatch ? [] : faultsOf(JSON.parse(spelled(tree) ?? "null"))) note(pointer, fault);
  return faults;
}

const snapshot = () => ({ tree: structuredClone(tree), checked: isChecked });

function noteUndo(step) {
  undoable.push(step);
  undoable.splice(0, undoable.length - MOST_UNDONE);
}

// Keystrokes in one field, one after another, are one edit. The check mark was for the values before it.
function edit(change, { typedIn = null, isRedrawn = false } = {}) {
  if (!typedIn || typedIn !== typedNode) {
    noteUndo({ entry: current, before: snapshot() });
    const { line, version } = drafts.get(current.key) ?? (isServed ? judged() : {});
    fallback = { line, version };
  }
  [typedNode, typedAt, isChecked] = [typedIn, Date.now(), false];
  change();
  undoable.at(-1).after = snapshot();
  if (isRedrawn) drawInputs();
  keep();
}

// The open record as a draft. See saving.js.
function judged() {
  const draft = draftOf(current, original, { tree, checked: isChecked, removed: isRemoved(current) });
  return { ...draft, isBroken: [...faultsInTree().keys()].some((node) => node.fault || !draft.isUntouched) };
}

function keep() {
  const draft = judged();
  // What was valid halfway through typing is not what the person meant.
  revise(current, draft.isBroken ? { ...draft, ...fallback } : draft, shown);
  drawRecord();
  drawDocument();
  if (!typedNode) save();
}

function endTyping() {
  if (!typedNode) return;
  const node = typedNode;
  typedNode = null;
  if (controls.has(node) && !node.fault) showValue(node);
  keep();
}

async function undo() {
  endTyping();
  const last = undoable.pop();
  if (last?.undo) return last.undo();
  if (!last || (last.entry !== current && !await openRecord(last.entry))) return;
  const { conflicts, mine } = mergedBothWays(last.after.tree, last.before.tree, tree);
  if (conflicts.length) return say("That edit cannot be undone, since someone has changed the same value after it.");
  isChecked = isSame(mine, last.before.tree) && last.before.checked;
  tree = mine;
  const { line, version } = drafts.get(current.key) ?? {};
  fallback = { line, version };
  drawInputs();
  keep();
}

function choose(node) {
  chosen = { node, field: node.field };
  pointAt(node);
}

function fill(node, text, place) {
  const control = controls.get(node);
  if (!control || control.input.matches("button")) return say("Click a field first, and then select its value here.");
  edit(() => setTyped(node, control.form, text, node.raw, place), { isRedrawn: true });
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

// Whoever types a row expects its next cell, and what they type next must not land in a far-off doubt.
function goOnFrom(node, wasTyped) {
  const lists = [...nodesOf(tree)].map((one) => one.node).filter((one) => one.items);
  const holds = (outer) => [...nodesOf(outer)].some((one) => one.node === node);
  const list = lists.findLast(holds), row = list && itemsOf(list).find(holds);
  const within = tree.isNew ? tree : row?.isNew || wasTyped ? row : null;
  const cells = within ? [...nodesOf(within)].map((one) => one.node).filter((one) => controls.get(one)?.input.matches(":not(button)")) : [];
  const next = cells[cells.indexOf(node) + 1], isLast = row && [...nodesOf(row)].at(-1).node === node;
  if (row?.isNew && (isLast || !next)) controls.get(list).adder.focus();
  else if (next) focusOn(next);
  else goToDoubt(node);
}

async function acceptAndGoOn(node) {
  if (node.unasked) await askAbout(node);
  const wasTyped = typedNode === node;
  if (!wasTyped && node.reasons.length && Date.now() - openedAt < SETTLING_MS) return; // it was meant for the record before
  endTyping();
  if (!controls.has(node)) return;
  if (faultsInTree().has(node)) return focusOn(node);
  if (node.reasons.length) edit(() => accept(node));
  goOnFrom(node, wasTyped);
}

const mayConfirm = () => Boolean(tree) && !faultsInTree().size && !isLeftEmpty() && !isRemoved(current) && !stateOf(current).conflict;

async function confirmAndGoOn() {
  endTyping();
  if (!isSettled() || !mayConfirm() || !get("whole").validity.valid) return;
  const entry = current;
  unsettle();
  remember(asideName(), null);
  if (!isChecked || stateOf(entry).refusal) edit(() => {
    isChecked = true;
    for (const { node } of nodesOf(tree)) if (node.field || node.reasons.length) accept(node);
  });
  await save();
  if (current !== entry || !isDone(entry)) return;
  const next = nextUnchecked();
  if (!next) say("Every record in this list has been checked.");
  else if (await openRecord(next)) goToDoubt();
}

// `hintAt` gets each value that this changes, as it was.
function replaceWhole(json, hintAt = () => "") {
  const before = new Map([...nodesOf(tree)].map(({ node, pointer }) => [pointer, node]));
  tree = bare(json);
  for (const { node, pointer } of nodesOf(tree)) {
    const old = before.get(pointer);
    if (old && (isSame(old, node) || !(isLeaf(node) || pointer))) Object.assign(node, { field: old.field, reasons: old.reasons });
    else if (old && isLeaf(old)) node.hint = hintAt(old);
  }
}

// What is put aside outlasts the page, which the list of edits to undo does not.
const asideName = (entry = current) => `constrain-aside/${run.id}/${entry.key}`;

function restore() {
  endTyping();
  remember(asideName(), tree);
  edit(() => { tree = treeOf(original); }, { isRedrawn: true });
}

function offerOf() {
  if (!tree || isRemoved(current)) return [];
  const aside = recalled(asideName()), earlier = viewer.detail.offer && judged().isUntouched && viewer.detail.offer;
  const taking = (change) => () => { edit(change, { isRedrawn: true }); remember(asideName(), null); };
  const fromEarlier = () => replaceWhole(earlier, (old) => `The model now reads: ${shownText(old.raw) || "(none)"}`);
  if (aside && !isSame(aside, tree)) return ["Your edits were put aside. ", button("Bring them back", "Bring the edits back", taking(() => { tree = aside; }))];
  return earlier ? ["This file was corrected before it changed. ", button("Use that correction", "Use the earlier correction", taking(fromEarlier))] : [];
}

function drawRecord() {
  const draft = drafts.get(current?.key), isGone = isRemoved(current);
  const isUnread = tree && isEmpty(tree) && current.status === "error";
  drawNotes(tree && !isUnread ? faultsInTree() : new Map());
  get("name").textContent = current?.id ?? (entries.size ? "No record fits the filters" : "No records yet");
  get("welcome").hidden = entries.size > 0 || !run.takes_files;
  get("outcome").replaceChildren(...(current ? labelsOf(current) : []));
  get("problem").textContent = draft?.refusal ? `Not saved: ${draft.refusal}`
    : draft?.isBroken ? "Not saved until the values in red are put right." : current?.error ?? "";
  get("offer").replaceChildren(...offerOf());
  get("confirm").textContent = isDone(current) ? "Next record" : "Mark as right";
  get("confirm").disabled = !mayConfirm();
  get("undo").disabled = !undoable.length;
  get("restore").disabled = isGone || !tree || (draft ? draft.isUntouched && !draft.isBroken : !current.is_corrected);
  get("values").inert = isGone || !tree;
  if (document.activeElement !== get("whole")) Object.assign(get("whole"), { value: tree ? spelled(tree) ?? "null" : "" }).setCustomValidity("");
  drawSums();
  drawConflict();
  drawRemoving();
  drawEntry(current);
  drawStatus();
}

get("confirm").onclick = confirmAndGoOn;
get("undo").onclick = undo;
get("restore").onclick = restore;
get("whole").oninput = ({ target }) => {
  try { JSON.parse(target.value); } catch { return target.setCustomValidity("This is not JSON."); }
  target.setCustomValidity("");
  if (tree) edit(() => replaceWhole(target.value), { typedIn: target, isRedrawn: true });
};
get("whole").onblur = endTyping;
addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  const isCommand = (event.ctrlKey || event.metaKey) && !event.shiftKey;
  const isUndo = isCommand && event.key === "z" && !event.target.matches("#search, #whole");
  const isStart = event.key === "Enter" && event.target === document.body && tree;
  const action = isUndo ? undo : isCommand && event.key === "Enter" ? confirmAndGoOn : isStart ? goToDoubt : null;
  if (action) event.preventDefault();
  if (action && !event.repeat) action(); // a held Ctrl+Z would take back the work on one record after another
});
