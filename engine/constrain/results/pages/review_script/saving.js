// Where records come from and where edits go. Each keystroke is first kept in the browser, as a draft. With a
// server, a valid draft is then sent, and is dropped once the server has it.
//
// A draft has the `tree` as it is on the screen, and the `line` of its last valid state. It `isBroken` if the two
// differ. `sent` is the line that the server has seen, and `refusal` why it did not take that.

const embedded = JSON.parse(document.getElementById("run").textContent);
const isServed = !embedded;
const entries = new Map(), drafts = new Map(); // by the key of a record
let run = embedded, cursor = "", trouble = "", waitingFiles = 0;

const draftName = (key) => `constrain/${run.id}/${key}`;

function keepDraft(key, draft) {
  if (draft) drafts.set(key, draft); else drafts.delete(key);
  try {
    if (draft) localStorage.setItem(draftName(key), JSON.stringify(draft)); else localStorage.removeItem(draftName(key));
  } catch {
    trouble = "This browser has no room to keep your edits. Download them before you close the page.";
  }
}

function takeEntry(entry) {
  const known = entries.get(entry.key);
  entries.set(entry.key, Object.assign(known ?? {}, entry));
  if (known) return;
  let draft = null;
  try { draft = JSON.parse(localStorage.getItem(draftName(entry.key))); } catch { /* storage is turned off */ }
  // The run may have got this draft, or a later correction, since it was typed.
  if (draft) keepDraft(entry.key, !entry.time || draft.time > entry.time || draft.isBroken ? draft : null);
}

function correctionOf(entry, { json, fields, review }, checked, time) {
  const known = JSON.stringify({ id: entry.id, sha256: entry.sha256, checked, fields, review, time });
  return `${known.slice(0, -1)}, "data": ${json}}`;
}

async function ask(path, options = {}) {
  const token = sessionStorage.getItem("token"), headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`v1/run${path}`, { ...options, headers });
  if (response.ok) return response;
  const { error } = await response.json();
  throw Object.assign(new Error(error.message), { status: response.status });
}

const askJson = async (path, options) => (await ask(path, options)).json();
const detailOf = async (entry) => entry.detail ?? askJson(`/records/${entry.key}`);
const pageOf = async (entry, number) => (isServed ? askJson(`/records/${entry.key}/pages/${number}`) : entry.pictured[number]);

// `busy` gives the key of a record that is being typed in.
async function sendDrafts(busy) {
  for (const [key, draft] of isServed ? drafts : []) {
    if (key !== busy() && draft.line && draft.line !== draft.sent) await send(key, draft);
  }
}

async function send(key, draft) {
  const options = { method: "PUT", headers: { "Content-Type": "application/json" }, body: draft.line };
  let refusal = "";
  try {
    takeEntry(await askJson(`/records/${key}`, options));
    if (key === current?.key) shownTime = current.time;
  } catch (error) {
    if (![400, 404, 413, 422].includes(error.status)) throw error;
    refusal = error.message;
  }
  if (drafts.get(key) !== draft) return;
  keepDraft(key, refusal || draft.isBroken ? { ...draft, sent: draft.line, refusal } : null);
}

// True if any record is new or has changed.
async function fetchChanges() {
  const changes = await askJson(`/records?since=${cursor}`);
  changes.records.forEach(takeEntry);
  for (const key of changes.gone) entries.delete(key);
  ({ cursor, waiting: waitingFiles } = changes);
  return changes.records.length + changes.gone.length > 0;
}

function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// With its text, each line is a known answer too.
function downloadCorrections() {
  const lines = [...drafts].filter(([, draft]) => draft.line)
    .map(([key, { line }]) => `${line.slice(0, -1)}, "text": ${JSON.stringify(entries.get(key).detail.text)}}\n`);
  saveAs(new Blob(lines), "corrections.jsonl");
}
