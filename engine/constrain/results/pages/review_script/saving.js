// Where records come from and where edits go. Each keystroke is first kept in the browser, as a draft. With a
// server, a valid draft is then sent, and is dropped once the server has it.
//
// A draft has the `tree` as it is on the screen. Its last valid state is the `version`, which `line` spells as a
// correction, and it `isBroken` if that is not the one on the screen. `base` is the version that it began from.
// `sent` is the line that the server has seen, and a `refusal` or a `conflict` says why it did not take that.

const entries = new Map(), drafts = new Map(); // by the key of a record
let run = embedded, cursor = "", trouble = "", serverState = {}, leftovers = [];

// Tabs of one file share their drafts. A server merges those of its tabs, so each tab keeps its own.
const tab = isServed ? `/${Math.random().toString(36).slice(2)}` : "";
const draftName = (key) => `constrain/${run.id}/${key}`;

function remember(name, value) {
  try {
    if (value) localStorage.setItem(name, JSON.stringify(value)); else localStorage.removeItem(name);
  } catch {
    trouble = "This browser has no room to keep your edits. Download them before you close the page.";
  }
}

function recalled(name) {
  try { return JSON.parse(localStorage.getItem(name)); } catch { return null; } // storage is turned off
}

function keepDraft(key, draft) {
  if (draft) drafts.set(key, draft); else drafts.delete(key);
  remember(draftName(key) + tab, draft);
}

function findLeftovers() {
  try { leftovers = Object.keys(localStorage).filter((name) => name.startsWith(draftName(""))); } catch { /* as above */ }
}

// Those of an earlier visit, one at a time for each record. Gives the entries that have got one.
function adoptLeftovers() {
  const adopted = [];
  leftovers = leftovers.filter((name) => {
    const entry = entries.get(name.slice(draftName("").length).split("/")[0]), draft = entry && recalled(name);
    if (!draft || drafts.has(entry.key)) return Boolean(draft);
    remember(name, null);
    keepDraft(entry.key, isServed || draft.seen === entry.time ? draft : carriedOver(entry, draft));
    adopted.push(entry);
    return false;
  });
  return adopted;
}

const versionOf = ({ json, review, checked, removed }) => ({ json, review, checked: Boolean(checked), removed: Boolean(removed) });
const isSameVersion = (one, other) =>
  isSame(parsed(one.json), parsed(other.json)) && one.checked === other.checked && one.removed === other.removed;

// `original` is the model's answer, to which a draft that has nothing else to say goes back.
function draftOf(entry, original, { tree, checked, removed }) {
  const { json, fields, review } = answerOf(tree), time = new Date().toISOString();
  const isAsItWas = JSON.stringify({ json, fields, review }) === JSON.stringify(answerOf(treeOf(original)));
  const isUntouched = !checked && (isAsItWas || (original.json === "null" && isBlank(tree)));
  const known = { id: entry.id, sha256: entry.sha256, time, ...(removed && { removed }) };
  const line = isUntouched ? JSON.stringify({ ...known, withdrawn: true })
    : withMember(JSON.stringify({ ...known, checked, fields, review }), "data", json);
  const version = versionOf({ ...(isUntouched ? original : { json, review }), checked, removed });
  return { tree: structuredClone(tree), checked, removed, review: version.review, isUntouched, line, version, seen: entry.time };
}

const withMember = (object, key, json) => `${object.slice(0, -1)}, "${key}": ${json}}`;

function lineOf({ line, base }) {
  if (!base) return line;
  const { json, ...more } = base;
  return withMember(line, "base", withMember(JSON.stringify(more), "data", json));
}

// The new draft goes on from the one before it. If there is none, it begins from `base`.
function revise(entry, draft, base) {
  const { base: begun = base, origin = begun, downloaded = [] } = drafts.get(entry.key) ?? {};
  const saysNothing = draft.isUntouched && !draft.isBroken && !draft.removed && !entry.is_corrected && !entry.removed;
  keepDraft(entry.key, saysNothing && !isServed && !downloaded.length ? null : { ...draft, base: begun, origin, downloaded });
}

// A draft from another copy of the one-file page. The run may have got it since, and other people's edits too.
function carriedOver(entry, draft) {
  if (!draft.base) return draft;
  const stored = versionOf(entry), theirs = treeOf(entry.detail);
  const hasGotBase = isSame(merged(bare(draft.origin.json), bare(draft.base.json), theirs, (mine) => mine), theirs);
  const base = hasGotBase ? draft.base : draft.origin, both = mergedBothWays(bare(base.json), draft.tree, theirs);
  const [checked, removed] = ["checked", "removed"].map((name) => (draft[name] === draft.origin[name] && draft[name] === base[name] ? stored : draft)[name]);
  if (both.conflicts.length) return { ...draft, conflict: { ...both, stored, isChecked: stored.checked } };
  const carried = { ...draftOf(entry, entry.detail.original, { tree: both.mine, checked, removed }), base: stored, origin: stored };
  if (draft.isBroken) return { ...carried, isBroken: true, line: undefined };
  return isSameVersion(carried.version, stored) && carried.review.length >= stored.review.length ? null : carried;
}

function takeEntry(entry) {
  entries.set(entry.key, Object.assign(entries.get(entry.key) ?? {}, entry));
}

// With the record's state at that moment, which the list may not have yet.
const detailOf = async (entry) => (entry.detail ? { ...entry, ...entry.detail } : askJson(`/records/${entry.key}`));
const pageOf = async (entry, number) => (isServed ? askJson(`/records/${entry.key}/pages/${number}`) : entry.detail.pictured[number]);

// `busy` gives the key of a record that is being typed in.
async function sendDrafts(busy) {
  for (const [key, draft] of isServed ? drafts : []) {
    if (key !== busy() && draft.line && draft.line !== draft.sent) await send(key, draft);
  }
}

async function send(key, draft) {
  const options = { method: "PUT", headers: { "Content-Type": "application/json" }, body: lineOf(draft) };
  let outcome;
  try {
    takeEntry(await askJson(`/records/${key}`, options));
    outcome = { base: draft.version };
    if (key === current?.key && draft.version) noteSaved(draft.version);
  } catch (error) {
    if (![400, 404, 409, 413, 422].includes(error.status)) throw error;
    const { conflicts, mine, theirs, stored } = error;
    outcome = !conflicts ? { refusal: error.message }
      : { conflict: { conflicts, mine: treeOf(mine), theirs: treeOf(theirs), stored: versionOf(stored), isChecked: theirs.checked } };
  }
  const latest = drafts.get(key), isTaken = "base" in outcome;
  if (latest === draft) keepDraft(key, isTaken && !draft.isBroken ? null : { ...draft, ...outcome, sent: draft.line });
  else if (latest && isTaken) keepDraft(key, { ...latest, ...outcome });
}

// True if any record is new or has changed.
async function fetchChanges() {
  const { records, gone, ...state } = await askJson(`/records?since=${cursor}`);
  records.forEach(takeEntry);
  for (const key of gone) entries.delete(key);
  [cursor, serverState] = [state.cursor, state];
  return records.length + gone.length > 0;
}

function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The page cannot know whether a download was merged. So the next one repeats its lines, and goes on from them.
// With its text, each line is a known answer too.
function downloadCorrections() {
  for (const [key, draft] of drafts) {
    const downloaded = draft.line && [...(draft.downloaded ?? []), lineOf(draft)];
    if (downloaded) keepDraft(key, { ...draft, downloaded, base: draft.version, line: undefined });
  }
  const lines = [...drafts].flatMap(([key, { downloaded = [] }]) =>
    downloaded.map((line) => `${withMember(line, "text", JSON.stringify(entries.get(key).detail.text))}\n`));
  saveAs(new Blob(lines), "corrections.jsonl");
}
