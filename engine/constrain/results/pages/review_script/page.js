// The lines that say what is saved, keeping in step with the server, and starting up.

const POLL_MS = 1500, MESSAGE_MS = 8000;
const dismissed = new Set(); // notices that the person has read
let messageTimer = 0, drawnNotices = "";

function say(text) {
  get("message").textContent = text;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => { get("message").textContent = ""; }, MESSAGE_MS);
}

function savingState() {
  const all = [...drafts.values()], unfit = all.filter(isUnsaved).length;
  if (unfit) return ["error", `${counted(unfit, "record")} not saved`];
  if (!isServed && trouble && all.length) return ["error", "Not kept until you download"];
  if (!isServed) return ["faint", all.length ? "Kept in this browser until you download" : ""];
  if (trouble) return ["error", all.length ? "Not saved yet" : "Not connected"];
  if (serverState.is_unwritten) return ["error", `${run.title} is out of date`];
  return ["faint", all.length ? "Saving…" : "All saved"];
}

function drawStatus() {
  const [className, saving] = savingState(), waiting = serverState.waiting?.count;
  const busy = [filesToSend && `Sending ${counted(filesToSend, "file")}`, waiting && `Reading ${counted(waiting, "file")}`];
  const textContent = [...busy, isLoadingTexts && get("search").value && "Searching…", saving].filter(Boolean).join(" · ");
  Object.assign(get("status"), { className, textContent });
  drawCount();
  drawLearning();
  drawNotices();
  if (isServed) return;
  const ready = [...drafts.values()].filter((draft) => draft.line || draft.downloaded?.length).length;
  Object.assign(get("download"), { textContent: `Download corrections (${ready})`, disabled: !ready });
}

function drawNotices() {
  const troubles = trouble ? [trouble] : serverState.troubles ?? [];
  const notices = [...(serverState.notices ?? []), ...unsent].filter((notice) => !dismissed.has(notice));
  if (drawnNotices === (drawnNotices = JSON.stringify([troubles, notices]))) return;
  const dismiss = (notice) => button("×", "Dismiss", () => { dismissed.add(notice); drawNotices(); }, "small");
  get("notices").replaceChildren(...troubles.map((text) => make("p", { className: "error" }, text)),
    ...notices.map((text) => make("p", { className: "doubt" }, dismiss(text), " ", text)));
}

function noteFailure(error) {
  const cause = error.status ? `The server says: ${error.message}.` : "The server does not answer.";
  trouble = drafts.size ? `${cause} Your edits are kept in this browser meanwhile.` : cause;
  drawStatus();
}

let sending = Promise.resolve();
function save() {
  sending = sending.then(() => sendDrafts(() => typedNode && Date.now() - typedAt < POLL_MS && current.key)).then(() => {
    for (const entry of buttons.keys()) drawEntry(entry);
    drawRecord();
  }, noteFailure);
  return sending;
}

async function poll() {
  try {
    if (!run) start(await askJson(""));
    const fetching = sending.then(fetchChanges); // in turn with saving, or an older entry could arrive last
    sending = fetching.catch(() => {});
    const hasChanged = await fetching, adopted = adoptLeftovers();
    trouble = "";
    if (takeQueue() || hasChanged || adopted.length) drawList();
    drawWaiting();
    const isOutdated = () => current && current.time !== shownTime && !drafts.has(current.key) && !typedNode;
    const isGone = current && !entries.has(current.key) && !drafts.has(current.key);
    if (isGone || (!current && listed.length)) await openRecord(firstToOpen() ?? null);
    else if (adopted.includes(current)) await openRecord(current);
    else if (isOutdated() && await openRecord(current, isOutdated)) say("This record was changed elsewhere, and shows that change.");
    if (drafts.size) await save();
    drawStatus();
  } catch (error) {
    noteFailure(error);
  }
  setTimeout(poll, POLL_MS);
}

const firstToOpen = () => listed.find((entry) => entry.key === location.hash.slice(1)) ?? listed.find((entry) => !isDone(entry)) ?? listed[0];

function start(described) {
  run = described;
  document.title = get("title").textContent = run.title;
  document.body.classList.toggle("labels", isOfLabels());
  get("reason").append(...Object.entries(run.reasons).map(([value, text]) => make("option", { value }, text)));
  get("state").append(...Object.entries({ ...STATUS_NAMES, removed: "Removed" }).map(([value, text]) => make("option", { value }, text)));
  get("add").hidden = !run.takes_files;
  const names = (formAt(0).members ?? []).map(([key]) => nameOf(key)).join(", ");
  get("sought").textContent = isOfLabels() ? "Each gets a label." : names && `Each is read for: ${names}.`;
  findLeftovers();
  drawRecord();
}

get("download").onclick = async () => {
  endTyping();
  if (!isServed) return downloadCorrections();
  await save();
  saveAs(await (await ask("/export")).blob(), `${run.title.replace(/\.\w+$/, "")}.xlsx`);
};
addEventListener("unhandledrejection", (event) => {
  if (!isServed) return;
  event.preventDefault();
  noteFailure(event.reason);
});
addEventListener("beforeunload", (event) => {
  const isUnsent = filesToSend || [...drafts.values()].some((draft) => draft.line && draft.line !== draft.sent);
  if (isServed ? isUnsent : trouble && drafts.size) event.preventDefault();
});
addEventListener("storage", ({ key: name, newValue }) => { // another tab has the same file open
  const entry = !isServed && entries.get(name?.replace(draftName(""), ""));
  if (!entry) return;
  if (newValue) drafts.set(entry.key, JSON.parse(newValue)); else drafts.delete(entry.key);
  typedNode = entry === current ? null : typedNode; // or what is on this screen would be kept over it
  drawEntry(entry);
  if (entry === current) openRecord(entry); else drawStatus();
});

if (isServed) poll();
else {
  embedded.records.forEach(takeEntry);
  start(embedded);
  adoptLeftovers();
  drawList();
  openRecord(firstToOpen() ?? null);
}
