// Carrying one edit over to a record that has changed meanwhile. Python merges whatever reaches the run. This is
// for what it never sees: an undo, and the drafts that a newer copy of the one-file page finds in the browser.

const dataOf = (node) => canonical(JSON.parse((node && spelled(node)) ?? "null"));
const isSame = (one, other) => dataOf(one) === dataOf(other);
const bare = (json) => treeOf({ json, fields: {}, review: [] });

// `settle` gets each conflict, and gives the node that wins it.
function merged(base, mine, theirs, settle, pointer = "") {
  if (isSame(base, theirs) || isSame(mine, theirs)) return mine;
  if (isSame(base, mine)) return theirs;
  const sides = [base, mine, theirs], rows = sides.map((side) => side?.items && itemsOf(side));
  if (sides.every((side) => side?.members)) {
    const member = (key) => sides.map((side) => new Map(side.members).get(key) ?? { reasons: [] });
    const keys = new Set([...mine.members, ...theirs.members].map(([key]) => key));
    return { ...mine, members: [...keys].map((key) => [key, merged(...member(key), settle, pointer + step(key))]) };
  }
  // A row that only one side has touched is the same row on both.
  const rowAt = (_, at) => (isSame(rows[0][at], rows[2][at]) ? rows[1][at] : isSame(rows[0][at], rows[1][at]) && rows[2][at]);
  const items = rows.every((one) => one && one.length === rows[0].length) && rows[0].map(rowAt);
  return items && items.every(Boolean) ? { ...mine, items } : settle(mine, theirs, pointer);
}

// As the server describes a conflict: both merged trees differ in whose value each conflict takes.
function mergedBothWays(base, mine, theirs) {
  const conflicts = [];
  const noting = (one, other, pointer) => {
    conflicts.push({ pointer, mine: spelled(one), theirs: spelled(other) });
    return one;
  };
  return { conflicts, mine: merged(base, mine, theirs, noting), theirs: merged(base, mine, theirs, (_, other) => other) };
}
