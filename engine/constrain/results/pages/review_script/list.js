// The list of records, its filters, and searching.

const LISTED_AT_ONCE = 200, TEXTS_AT_ONCE = 100, FILES_AT_ONCE = 10, LONGEST_EXCERPT = 160;
const STATUS_NAMES = { error: "Not read", rejected: "Rejected", shortened: "Incomplete", no_match: "Another kind" };
const buttons = new Map(); // entry -> its place in the list
let listed = [], isLoadingTexts = false;

const isUnsaved = ({ isBroken, refusal, conflict }) => Boolean(isBroken || refusal || conflict);
const isDone = (entry) => Boolean(entry && stateOf(entry).checked && !isUnsaved(stateOf(entry)));
const reasonsOf = (entry) => [...new Set(stateOf(entry).review.map((flag) => flag.reason))];
const isOfLabels = () => Boolean(formAt(0).choices ?? formAt(formAt(0).item).choices);
const documentText = (entry) => entry.detail?.text ?? entry.text;
const answerValues = (entry) => valuesOf(stateOf(entry).tree ?? parsed(entry.json));

// Without case, accents or vowel marks, however they were encoded.
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f\u064b-\u0655]/g, "").toLowerCase().replaceAll("ß", "ss").replace(/\s+/g, " ");

function labelsOf(entry) {
  const state = stateOf(entry), label = (className, text) => make("span", { className }, text);
  if (isUnsaved(state)) return [label("error", state.conflict ? "Conflict" : "Not saved")];
  if (state.removed) return [label("faint", "Removed")];
  if (state.checked) return [label("ok", "✓ Checked")];
  const doubts = new Set(state.review.map((flag) => flag.pointer)).size;
  const status = STATUS_NAMES[entry.status] ? [label(entry.status, STATUS_NAMES[entry.status]), " "] : [];
  if (entry.status === "error") return status;
  return [...status, doubts ? label("doubt", `${doubts} to check`) : label("faint", "Nothing flagged")];
}

function contentOf(entry) {
  if (!isOfLabels()) return [make("bdi", {}, entry.id), make("small", {}, ...labelsOf(entry))];
  const isModels = entry.confidence != null && !entry.is_corrected && (drafts.get(entry.key)?.isUntouched ?? true);
  const answer = [make("b", {}, answerValues(entry).join(", ")), isModels ? ` ${Math.floor(100 * entry.confidence)}% ` : " "];
  const text = documentText(entry)?.trim().slice(0, LONGEST_EXCERPT) || entry.id;
  return [make("bdi", { className: "excerpt" }, text), make("small", {}, ...answer, ...labelsOf(entry))];
}

function entryButton(entry) {
  const onclick = async () => { if (await openRecord(entry)) goToDoubt(); };
  buttons.set(entry, make("button", { onclick }, ...contentOf(entry)));
  return buttons.get(entry);
}

// Without an entry's button being replaced, which a click may be on its way to.
function drawEntry(entry) {
  const element = buttons.get(entry), content = element && make("button", {}, ...contentOf(entry));
  if (element && element.textContent !== content.textContent) element.replaceChildren(...content.childNodes);
  if (entry === current) for (const [one, other] of buttons) other.ariaCurrent = one === current ? "true" : null;
}

function drawCount() {
  const present = [...entries.values()].filter((entry) => !isRemoved(entry)), left = present.filter((entry) => !isDone(entry));
  const [some, all, shown] = [left, present, listed].map(({ length }) => length.toLocaleString("en"));
  get("count").textContent = entries.size ? `${some} of ${all} left to check${shown === all ? "" : ` (${shown} listed)`}` : "";
}

function listMore() {
  get("list").append(...listed.slice(buttons.size, buttons.size + LISTED_AT_ONCE).map(entryButton));
}

function hasWords(entry, sought) {
  if (documentText(entry)) entry.foldedText ??= folded(documentText(entry));
  return entry.foldedText?.includes(sought) || [entry.id, ...answerValues(entry)].some((text) => folded(text).includes(sought));
}

function drawList() {
  const [state, reason, sought] = [get("state").value, get("reason").value, folded(get("search").value).trim()];
  const isInState = (entry) => ({ "": true, removed: true, open: !isDone(entry), checked: isDone(entry) })[state] ?? entry.status === state;
  listed = [...entries.values()].filter((entry) => isRemoved(entry) === (state === "removed") && isInState(entry)
    && (!reason || reasonsOf(entry).includes(reason)) && (!sought || hasWords(entry, sought)));
  if (isOfLabels()) listed.sort((a, b) => a.index - b.index);
  sortByQueue(listed);
  const shown = buttons.size, scroller = get("list").parentElement, { scrollTop } = scroller;
  get("list").replaceChildren();
  buttons.clear();
  do listMore(); while (buttons.size < Math.min(shown, listed.length));
  scroller.scrollTop = scrollTop;
  drawEntry(current);
  drawCount();
  loadTexts();
}

function applyFilters() {
  drawList();
  if (!listed.includes(current) && (current || listed.length)) openRecord(listed[0] ?? null);
}

// A server sends the documents' texts only when a search or a list of labels needs them.
async function loadTexts() {
  const wanted = get("search").value.trim() ? entries.values() : isOfLabels() ? buttons.keys() : [];
  const missing = [...wanted].filter((entry) => documentText(entry) === undefined).slice(0, TEXTS_AT_ONCE);
  if (isLoadingTexts || !missing.length) return;
  const byFile = [...new Map(missing.map((entry) => [entry.path, entry.key])).values()].slice(0, FILES_AT_ONCE);
  isLoadingTexts = true;
  drawStatus();
  try {
    const texts = await askJson(`/texts?keys=${byFile}`);
    for (const key of [...byFile, ...Object.keys(texts)]) if (entries.has(key)) entries.get(key).text = texts[key] ?? "";
  } finally {
    isLoadingTexts = false;
  }
  if (!get("search").value.trim()) for (const entry of buttons.keys()) drawEntry(entry);
  else if (current) drawList();
  else applyFilters();
  loadTexts();
  drawStatus();
}

function nextUnchecked() {
  const at = listed.indexOf(current);
  return [...listed.slice(at + 1), ...listed.slice(0, Math.max(at, 0))].find((entry) => !isDone(entry) && !isRemoved(entry));
}

get("state").onchange = get("reason").onchange = get("search").oninput = () => {
  buttons.clear();
  applyFilters();
};
get("list").parentElement.onscroll = ({ target }) => {
  if (target.scrollTop + 2 * target.clientHeight <= target.scrollHeight) return;
  listMore();
  loadTexts();
};
