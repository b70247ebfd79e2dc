// The list of records, the line that says what is saved, and starting up.

const LISTED_AT_ONCE = 200, POLL_MS = 1500;
const STATUS_NAMES = { error: "Not read", rejected: "Rejected", shortened: "Incomplete", no_match: "Another kind" };
const buttons = new Map(); // entry -> its place in the list
let listed = [], message = "", messageTimer = 0;

const stateOf = (entry) => drafts.get(entry.key) ?? entry;
const isDone = (entry) => Boolean(entry && stateOf(entry).checked && !stateOf(entry).isBroken && !stateOf(entry).refusal);
const reasonsOf = (entry) => [...new Set(stateOf(entry).review.map((flag) => flag.reason))];
const counted = (count, name) => `${count.toLocaleString("en")} ${name}${count === 1 ? "" : "s"}`;

function labelsOf(entry) {
  const { checked, review, isBroken, refusal } = stateOf(entry), label = (className, text) => make("span", { className }, text);
  if (isBroken || refusal) return [label("error", "Not saved")];
  if (checked) return [label("ok", "✓ Checked")];
  const doubts = new Set(review.map((flag) => flag.pointer)).size;
  const status = STATUS_NAMES[entry.status] ? [label(entry.status, STATUS_NAMES[entry.status]), " "] : [];
  if (entry.status === "error") return status;
  return [...status, doubts ? label("doubt", `${doubts} to check`) : label("faint", "Nothing flagged")];
}

function entryButton(entry) {
  const onclick = async () => { if (await openRecord(entry)) goToDoubt(); };
  buttons.set(entry, make("button", { onclick }, make("bdi", {}, entry.id), make("small", {}, ...labelsOf(entry))));
  return buttons.get(entry);
}

function drawEntry(entry) {
  buttons.get(entry)?.lastChild.replaceChildren(...labelsOf(entry));
  for (const [one, element] of buttons) element.ariaCurrent = one === current ? "true" : null;
}

function listMore() {
  get("list").append(...listed.slice(buttons.size, buttons.size + LISTED_AT_ONCE).map(entryButton));
}

function drawList() {
  const [state, reason, sought] = ["state", "reason", "search"].map((id) => get(id).value.toLowerCase());
  const isInState = (entry) => ({ open: !isDone(entry), checked: isDone(entry) })[state] ?? entry.status === state;
  listed = [...entries.values()].filter((entry) => (!state || isInState(entry))
    && (!reason || reasonsOf(entry).includes(reason))
    && (!sought || [entry.id, entry.json, entry.detail?.text ?? ""].some((text) => text.toLowerCase().includes(sought))));
  const shown = buttons.size, { scrollTop } = get("list");
  get("count").textContent = `${listed.length.toLocaleString("en")} of ${entries.size.toLocaleString("en")}`;
  get("list").replaceChildren();
  buttons.clear();
  do listMore(); while (buttons.size < Math.min(shown, listed.length));
  get("list").scrollTop = scrollTop;
  drawEntry(current);
}

function nextUnchecked() {
  const at = listed.indexOf(current);
  return [...listed.slice(at + 1), ...listed.slice(0, Math.max(at, 0))].find((entry) => !isDone(entry));
}

function say(text) {
  message = text;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => { message = ""; drawStatus(); }, 8000);
  drawStatus();
}

function drawStatus() {
  const all = [...drafts.values()], unfit = all.filter((draft) => draft.isBroken || draft.refusal).length;
  const saving = unfit ? `${counted(unfit, "record")} not saved`
    : isServed ? (all.length ? "Saving…" : "All saved") : all.length ? "Kept in this browser until you download" : "";
  get("status").textContent = trouble || message || [waitingFiles && `Reading ${counted(waitingFiles, "file")}`, saving].filter(Boolean).join(" · ");
  get("status").className = trouble || unfit ? "error" : "faint";
  if (isServed) return;
  const ready = all.filter((draft) => draft.line).length;
  Object.assign(get("download"), { textContent: `Download corrections (${ready})`, disabled: !ready });
}

function noteFailure(error) {
  trouble = error.status ? error.message : "The server does not answer. Your edits are kept in this browser until it does.";
  if (error.status === 401 && !get("login").open) get("login").showModal();
  drawStatus();
}

let sending = Promise.resolve();
function save() {
  sending = sending.then(() => sendDrafts(() => typedNode && Date.now() - typedAt < POLL_MS && current.key)).then(() => {
    for (const entry of buttons.keys()) buttons.get(entry).lastChild.replaceChildren(...labelsOf(entry));
    drawRecord();
  }, noteFailure);
  return sending;
}

async function poll() {
  try {
    if (!run) start(await askJson(""));
    const fetching = sending.then(fetchChanges); // in turn with saving, or an older entry could arrive last
    sending = fetching.catch(() => {});
    const hasChanged = await fetching;
    trouble = "";
    if (hasChanged) drawList();
    const isOutdated = current && current.time !== shownTime && !drafts.has(current.key);
    if (isOutdated || (!current && listed.length)) await openRecord(current ?? firstToOpen());
    if (drafts.size) await save();
    drawStatus();
  } catch (error) {
    noteFailure(error);
  }
  setTimeout(poll, POLL_MS);
}

async function upload(files) {
  for (const [at, file] of files.entries()) {
    const body = new FormData();
    body.append("files", file);
    say(`Sending ${at + 1} of ${counted(files.length, "file")}`);
    try {
      await ask("/documents", { method: "POST", body });
    } catch (error) {
      get("unsent").append(make("div", {}, `${file.name} was not added: ${error.status ? error.message : "it could not be sent"}`));
    }
  }
  say("");
}

const firstToOpen = () => entries.get(location.hash.slice(1)) ?? listed[0];

function start(described) {
  run = described;
  document.title = get("title").textContent = run.title;
  get("reason").append(...Object.entries(run.reasons).map(([value, text]) => make("option", { value }, text)));
  get("state").append(...Object.entries(STATUS_NAMES).map(([value, text]) => make("option", { value }, text)));
  get("add").hidden = !run.takes_files;
  drawRecord();
}

get("state").onchange = get("reason").onchange = get("search").oninput = () => {
  buttons.clear();
  drawList();
  if (!listed.includes(current)) openRecord(listed[0] ?? null);
};
get("list").onscroll = ({ target }) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) listMore();
};
get("download").onclick = async () => {
  endTyping();
  if (!isServed) return downloadCorrections();
  await save();
  saveAs(await (await ask("/export")).blob(), `${run.title.replace(/\.\w+$/, "")}.xlsx`);
};
get("add").onclick = () => get("files").click();
get("files").onchange = async ({ target }) => { await upload([...target.files]); target.value = ""; };
get("token").onkeydown = ({ key, target }) => {
  if (key !== "Enter") return;
  sessionStorage.setItem("token", target.value.trim());
  get("login").close();
};
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (name === "drop" && run?.takes_files) upload([...event.dataTransfer.files]);
  else if (name === "drop") say("To add files here, start `constrain serve` with -o.");
});
addEventListener("unhandledrejection", (event) => {
  if (!isServed) return;
  event.preventDefault();
  noteFailure(event.reason);
});
addEventListener("beforeunload", (event) => {
  const isUnsent = [...drafts.values()].some((draft) => draft.line && draft.line !== draft.sent);
  if (isServed ? isUnsent : trouble && drafts.size) event.preventDefault();
});
addEventListener("storage", ({ key: name, newValue }) => { // another tab has the same file open
  const entry = !isServed && entries.get(name?.replace(draftName(""), ""));
  if (!entry) return;
  if (newValue) drafts.set(entry.key, JSON.parse(newValue)); else drafts.delete(entry.key);
  drawEntry(entry);
  if (entry === current) openRecord(entry); else drawStatus();
});

if (isServed) poll();
else {
  embedded.records.forEach(takeEntry);
  start(embedded);
  drawList();
  openRecord(firstToOpen() ?? null);
}
