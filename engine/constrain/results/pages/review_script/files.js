// Adding files, and removing records and files. What is removed is only marked so, and can be put back.

const ofFile = (path) => [...entries.values()].filter((entry) => entry.path === path);
const ofUpload = (key) => [...entries.values()].filter((entry) => entry.path?.includes(`/dropped/${key}/`));
const waitingFiles = () => serverState.waiting?.files ?? [];

async function markRemoved(entry, removed) {
  const draft = drafts.get(entry.key);
  // What is not valid cannot be saved, so the record goes as the run has it.
  if (isUnsaved(draft ?? {})) remember(asideName(entry), draft.tree);
  if (entry === current) {
    if (isUnsaved(draft ?? {})) { keepDraft(entry.key, null); await openRecord(entry); }
    return revise(entry, draftOf(entry, original, { tree, checked: isChecked, removed }), shown);
  }
  const isPlain = isServed && !entry.is_corrected && !draft?.tree; // which needs no look at its document
  const plain = { ...entry, fields: {} }, detail = isPlain ? { ...plain, original: plain } : await detailOf(entry);
  const state = draft?.tree && !isUnsaved(draft) ? draft : { tree: treeOf(detail), checked: detail.checked };
  revise(entry, { ...draftOf(entry, detail.original, { ...state, removed }), ...(isPlain && { tree: null }) }, versionOf(detail));
}

// `upload` is the key of a dropped file that is still being read.
async function setRemoved(records, removed, upload) {
  endTyping();
  if (upload) await ask(`/documents/${upload}?removed=${removed}`, { method: "PUT" });
  const later = listed.slice(listed.indexOf(current) + 1);
  for (const entry of records) await markRemoved(entry, removed);
  drawList();
  if (!removed && listed.includes(records[0])) await openRecord(records[0]);
  else if (!listed.includes(current)) await openRecord(later.find((entry) => listed.includes(entry)) ?? listed[0] ?? null);
  drawRecord();
  await save();
}

async function toggleRemoved(records, name, removed, upload) {
  const changed = records.filter((entry) => isRemoved(entry) !== removed);
  unsettle();
  noteUndo({ undo: () => setRemoved(changed, !removed, upload) });
  await setRemoved(changed, removed, upload);
  say(removed ? `${name} was removed. Undo puts it back.` : `${name} is back.`);
}

function drawRemoving() {
  const verb = isRemoved(current) ? "Put back" : "Remove", others = current?.path ? ofFile(current.path).length : 0;
  Object.assign(get("remove"), { textContent: verb, hidden: !current });
  Object.assign(get("remove-file"), { textContent: `${verb} all ${others.toLocaleString("en")} of this file`, hidden: others < 2 });
}

let drawnWaiting = "";
function drawWaiting() {
  const files = waitingFiles(), more = (serverState.waiting?.count ?? 0) - files.length;
  if (drawnWaiting === (drawnWaiting = JSON.stringify([files, more]))) return;
  if (get("waiting").matches(":hover")) unsettle();
  const row = ({ key, name }) => make("div", { className: "bar" }, make("bdi", {}, name), make("small", {}, "Waiting"),
    button("×", `Remove ${name}`, () => toggleRemoved(ofUpload(key), name, true, key), "small weighty"));
  get("waiting").replaceChildren(...files.map(row), ...(more ? [make("div", {}, `and ${counted(more, "more file")}`)] : []));
}

// Gives the form's fields for the choice, or null.
function askForColumn(name, columns) {
  const dialog = get("columns");
  let choice = null;
  const option = (label, fields, ...more) => {
    const element = button(label, label, () => { choice = fields; dialog.close(); });
    element.append(...more);
    return element;
  };
  dialog.replaceChildren(
    make("p", {}, "Each row of ", make("bdi", {}, name), " becomes a record. Which column has the text?"),
    ...Object.entries(columns).map(([column, cell]) => option(column, { text_column: column }, make("small", { className: "faint" }, cell))),
    option("Read the whole file as one document", { is_whole: true }), option("Cancel", null));
  dialog.showModal();
  return new Promise((resolve) => { dialog.onclose = () => resolve(choice); });
}

async function uploadOne(file, fields = {}) {
  const body = new FormData();
  for (const [key, value] of Object.entries({ files: file, name: file.name, ...fields })) body.append(key, value);
  try {
    const known = ofUpload((await askJson("/documents", { method: "POST", body })).files[0]);
    if (known.some(isRemoved)) await setRemoved(known.filter(isRemoved), false);
    else if (known.length) say(`${file.name} is in the list already.`);
  } catch (error) {
    const choice = error.columns && await askForColumn(file.name, error.columns);
    if (choice) return uploadOne(file, choice);
    if (!error.columns) unsent.push(`${file.name} was not added: ${error.status ? error.message : "it could not be sent"}`);
  }
}

let unsent = [], filesToSend = 0, uploading = Promise.resolve();
function upload(files) {
  if (!filesToSend) unsent = [];
  filesToSend += files.length;
  for (const file of files) uploading = uploading.then(() => uploadOne(file)).then(() => { filesToSend--; drawStatus(); });
  drawStatus();
  return uploading;
}

get("remove").onclick = () => toggleRemoved([current], current.id, !isRemoved(current));
get("remove-file").onclick = () => {
  const upload = waitingFiles().find(({ key }) => ofUpload(key).includes(current))?.key;
  toggleRemoved(ofFile(current.path), "The file", !isRemoved(current), upload);
};
get("add").onclick = () => get("files").click();
get("files").onchange = async ({ target }) => { await upload([...target.files]); target.value = ""; };
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  if (name === "drop" && run?.takes_files) upload([...event.dataTransfer.files]);
  else if (name === "drop") say("To add files here, start `constrain serve` with -o.");
});
