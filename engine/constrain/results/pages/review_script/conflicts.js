// Two people have given one field different values. Both are shown, and the person here picks.

const picks = new Map(); // for the conflict on the screen: its number -> "mine" or "theirs"
let drawnConflict = null;

function valueInWords(json) {
  const values = json == null ? ["(removed)"] : valuesOf(parsed(json));
  return values.join(", ") || "(none)";
}

function pick(conflict, at, side) {
  // Where one side has removed a row, the rows of the two are out of step, so one choice holds for all.
  const isInStep = conflict.conflicts.every(({ mine, theirs }) => mine != null && theirs != null);
  conflict.conflicts.forEach((_, number) => (number === at || !isInStep) && picks.set(number, side));
  if (picks.size < conflict.conflicts.length) return markPicks();
  const isAllTheirs = ![...picks.values()].includes("mine"), wasChecked = isChecked;
  const result = structuredClone(isAllTheirs ? conflict.theirs : conflict.mine);
  const nodeAt = (root, pointer) => [...nodesOf(root)].find((one) => one.pointer === pointer).node;
  for (const [number, { pointer }] of isAllTheirs ? [] : conflict.conflicts.entries()) {
    if (picks.get(number) === "theirs") become(nodeAt(result, pointer), nodeAt(conflict.theirs, pointer));
  }
  const { stored } = conflict, { removed } = stateOf(current);
  keepDraft(current.key, { base: stored, origin: stored, removed });
  edit(() => { [tree, isChecked] = [result, isAllTheirs ? conflict.isChecked : wasChecked]; }, { isRedrawn: true });
  undoable.pop(); // an undo would take the other person's edits away too
}

function markPicks() {
  for (const one of get("conflict").querySelectorAll("button")) one.ariaPressed = picks.get(one.number) === one.side;
}

function drawConflict() {
  const conflict = drafts.get(current?.key)?.conflict;
  if (conflict === drawnConflict) return;
  drawnConflict = conflict;
  picks.clear();
  const rows = (conflict?.conflicts ?? []).map((one, number) => {
    const steps = one.pointer.split("/").slice(1).map((key) => (/^\d+$/.test(key) ? Number(key) + 1 : nameOf(key)));
    const name = steps.join(" ") || "the answer";
    const choice = (side, whose) => Object.assign(
      button(`${whose}: ${valueInWords(one[side])}`, `${whose} for ${name}`, () => pick(conflict, number, side)), { number, side });
    return make("div", { className: "bar" }, make("b", {}, name), choice("mine", "Yours"), choice("theirs", "Theirs"));
  });
  get("conflict").replaceChildren(...(conflict ? ["Someone else has changed this too. Pick the value to keep.", ...rows] : []));
}
