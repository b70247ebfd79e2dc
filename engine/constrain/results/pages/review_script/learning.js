// Learning while checking: the records that no round may change, the server's queue, and what is said of it all.

const MOST_HELD = 400;
let awaited = null, requests = 0; // the record that was last asked for, and a count of this tab's requests
let givenQueue = "[]", places = new Map(); // the queue as the server has it, and by key, the place in the list

function holding() {
  const keys = new Set([current?.key, awaited?.key, ...drafts.keys()].filter(Boolean));
  return [tab.slice(1), ++requests, ...[...keys].slice(0, MOST_HELD)].join(" ");
}

// True if it is new. The open record goes first, so that the next one is the first of the queue.
function takeQueue() {
  const { queue } = serverState.learning;
  if (givenQueue === (givenQueue = JSON.stringify(queue))) return false;
  places = new Map([...new Set([current?.key, ...queue])].map((key, at) => [key, at]));
  return true;
}

function sortByQueue(list) {
  const placeOf = (entry) => places.get(entry.key) ?? places.size + isDone(entry);
  if (places.size) list.sort((a, b) => placeOf(a) - placeOf(b));
}

function learningInWords({ obstacle, is_on: isOn, checked, fewest, progress, until_next: more, outcome }) {
  if (obstacle) return obstacle;
  if (isOn && progress) return `Learning… ${progress[0]}${progress[1] ? ` (${Math.floor(100 * progress[1])}%)` : ""}. You can go on checking.`;
  if (isOn) return `${outcome} It learns again after ${counted(more, "more checked record")}.`;
  if (checked < fewest) return `Mark ${counted(fewest - checked, checked ? "more record" : "record")} as right, and a model can learn from them.`;
  return "A model learns from the records that you check, and reads the others again. Your own edits stay.";
}

// Nothing is rounded up to 100%, and the range is rounded outwards.
function shareInWords([likely, low, high]) {
  const percent = likely < 1 ? Math.min(Math.round(100 * likely), 99) : 100;
  return [make("b", {}, `${percent}%`), ` (${Math.floor(100 * low)}–${Math.ceil(100 * high)}%)`];
}

function estimateInWords({ is_on: isOn, estimate }) {
  if (!estimate) return isOn ? ["Check the records in the order of the list, and this line will say how right the others are."] : [];
  const unflagged = estimate.unflagged ? [", and ", ...shareInWords(estimate.unflagged), " of the unflagged ones"] : [];
  return [`Judging by ${counted(estimate.records, "random record")}, `, ...shareInWords(estimate.overall), " of all values are right", ...unflagged, "."];
}

function drawLearning() {
  const { learning } = serverState;
  get("learning").hidden = !learning || !entries.size;
  if (!learning) return;
  const set = (id, textContent) => get(id).textContent === textContent || Object.assign(get(id), { textContent });
  set("learn", learning.is_on ? "Stop learning" : "Learn from my checks");
  get("learn").disabled = !learning.is_on && Boolean(learning.obstacle || learning.checked < learning.fewest);
  set("learned", learningInWords(learning));
  get("learned").className = learning.is_on && learning.has_failed && !learning.progress ? "doubt" : "faint";
  get("estimate").replaceChildren(...estimateInWords(learning));
  set("model-command", learning.command ?? "");
  get("model").hidden = !learning.command;
  get("drawn").hidden = !learning.drawn.includes(current?.key);
}

get("learn").onclick = () => {
  const turning = () => askJson(`/learning?on=${!serverState.learning.is_on}`, { method: "PUT" });
  sending = save().then(turning).then((learning) => { // in turn with the polls, or an older state could arrive last
    serverState.learning = learning;
    if (takeQueue()) drawList();
    drawStatus();
  }, (error) => (error.status ? say(error.message) : noteFailure(error)));
  get("learn").blur(); // or the next Enter would press it again
};
