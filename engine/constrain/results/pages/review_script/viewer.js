// The document: a picture of its page with the values boxed, or its text. Selecting in either fills a field.

const viewer = { entry: null, detail: null, points: [], number: 0, page: null, prefersText: false, needsText: false, zoom: 1 };
const LEAST_DRAG = 6; // pixels
const isDrag = (down, up) => Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) >= LEAST_DRAG;
const showsPage = () => !viewer.prefersText && !viewer.needsText && viewer.detail?.pages.length > 0;
// While a value is retyped, the place that the model read it from stays in view.
const placeOf = (node) => (node.field?.span || node !== chosen?.node ? node.field : chosen.field);
const placedNodes = () => (tree ? [...nodesOf(tree)].map(({ node }) => node).filter((node) => placeOf(node)?.span) : []);
const classOf = (node) => (node === chosen?.node ? "chosen" : node.reasons.length ? "flagged" : "");
const placeAt = (element, [left, top, right, bottom]) => Object.assign(element.style, {
  left: `${100 * left}%`, top: `${100 * top}%`, width: `${100 * (right - left)}%`, height: `${100 * (bottom - top)}%`,
});

function showDocument(entry, detail) {
  if (entry === viewer.entry && detail?.text === viewer.detail?.text) {
    viewer.detail = detail;
    return drawDocument();
  }
  // Spans count code points, and JavaScript does not.
  Object.assign(viewer, { entry, detail, points: Array.from(detail?.text ?? ""), number: 0, page: null, needsText: false });
  get("document").scrollTo(0, 0);
  get("picture").removeAttribute("src");
  get("note").textContent = detail?.note ?? "";
  if (detail?.pages.length) turnTo(detail.pages.includes(detail.page) ? detail.page : detail.pages[0]);
  drawDocument();
  revealHighlight();
}

async function turnTo(number) {
  if (number === viewer.number || !viewer.detail.pages.includes(number)) return;
  const { entry } = Object.assign(viewer, { number, page: null });
  const page = await pageOf(entry, number).catch((error) => { get("note").textContent = error.message; });
  if (viewer.entry !== entry || viewer.number !== number || !page) return;
  viewer.page = page;
  get("picture").src = page.picture;
  await get("picture").decode().catch(() => {});
  if (viewer.entry === entry && !isSettled()) unsettle(); // nobody has seen it until now
  drawDocument();
  revealHighlight();
}

function drawDocument() {
  const pages = viewer.detail?.pages ?? [], at = pages.indexOf(viewer.number);
  get("views").hidden = !pages.length;
  get("paging").hidden = get("sheet").hidden = !showsPage();
  get("text").hidden = showsPage();
  get("as-page").ariaPressed = showsPage();
  get("as-text").ariaPressed = !showsPage();
  get("page-number").textContent = `${at + 1} of ${pages.length}`;
  get("earlier").disabled = at < 1;
  get("later").disabled = at + 1 >= pages.length;
  get("sheet").style.width = `${100 * viewer.zoom}%`;
  if (showsPage()) drawBoxes(); else drawText();
}

function revealHighlight() {
  const pane = get("document"), view = get(showsPage() ? "boxes" : "text");
  const mark = view.querySelector(".chosen") ?? (chosen ? null : view.querySelector(".flagged"));
  if (!mark) return;
  const inner = mark.getBoundingClientRect(), { left, top } = pane.getBoundingClientRect();
  const shift = (start, size, room) => (start < 0 || start + size > room ? start - Math.max(room - size, 0) / 2 : 0);
  pane.scrollBy(shift(inner.left - left, inner.width, pane.clientWidth), shift(inner.top - top, inner.height, pane.clientHeight));
}

function drawBoxes() {
  get("boxes").replaceChildren(...(viewer.page ? placedNodes() : []).flatMap((node) =>
    (placeOf(node).boxes ?? []).filter(([page]) => page === viewer.number).map(([, ...edges]) => {
      const box = make("div", { node, className: classOf(node) });
      placeAt(box, edges);
      return box;
    })));
}

function drawText() {
  const nodes = placedNodes(), ends = nodes.flatMap((node) => placeOf(node).span);
  const first = viewer.detail?.offset ?? 0, last = first + viewer.points.length;
  const cuts = [...new Set([first, last, ...ends.filter((end) => first < end && end < last)])].sort((a, b) => a - b);
  get("text").replaceChildren(...cuts.slice(1).map((end, at) => {
    const text = textOf(cuts[at], end).replaceAll("\f", "\n");
    const over = nodes.filter((node) => placeOf(node).span[0] < end && end <= placeOf(node).span[1]);
    const node = over.find((one) => one === chosen?.node) ?? over[0];
    return node ? make("mark", { node, className: classOf(node) }, text) : text;
  }));
}

// A record of one page has only that page's text, but its spans count from the start of the file.
const textOf = (start, end) => viewer.points.slice(start - viewer.detail.offset, end - viewer.detail.offset).join("");
const isInText = ([start, end]) => start >= viewer.detail.offset && end <= viewer.detail.offset + viewer.points.length;
const focusedNode = () => [...controls.values()].find(({ input }) => input === document.activeElement)?.node;

function pointAt(node) {
  const number = node.field?.boxes?.[0]?.[0], isPictured = viewer.detail?.pages.includes(number);
  if (node.field?.span) viewer.needsText = !isPictured;
  if (isPictured) turnTo(number);
  drawDocument();
  revealHighlight();
}

// Each word is [start, end, left, top, right, bottom].
function fillFromWords(node, words) {
  const boxes = [];
  for (const [, , left, top, right, bottom] of words) {
    const last = boxes.at(-1), middle = (top + bottom) / 2;
    if (last && last[2] < middle && middle < last[4]) {
      last.splice(1, 4, Math.min(last[1], left), Math.min(last[2], top), Math.max(last[3], right), Math.max(last[4], bottom));
    } else boxes.push([viewer.number, left, top, right, bottom]);
  }
  const text = words.map(([start, end], at) => (at && start > words[at - 1][1] ? " " : "") + textOf(start, end)).join("");
  fill(node, text, { span: [words[0][0], words.at(-1)[1]], page: viewer.number, boxes });
}

get("sheet").onpointerdown = (down) => {
  if (down.button || !viewer.page) return;
  down.preventDefault(); // the field keeps the focus
  const sheet = get("sheet"), band = get("band"), node = focusedNode();
  const areaTo = ({ clientX, clientY }) => {
    const { x, y, width, height } = sheet.getBoundingClientRect();
    const [xs, ys] = [[down.clientX, clientX].map((one) => (one - x) / width), [down.clientY, clientY].map((one) => (one - y) / height)];
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  };
  const stop = () => { sheet.onpointermove = sheet.onpointerup = null; band.hidden = true; };
  sheet.setPointerCapture(down.pointerId);
  sheet.onpointermove = (move) => { band.hidden = false; placeAt(band, areaTo(move)); };
  sheet.onpointercancel = stop;
  sheet.onpointerup = (up) => {
    stop();
    const isClick = !isDrag(down, up), [x0, y0, x1, y1] = areaTo(up);
    // A click may be a stray one, so it never replaces a value or changes a checked record.
    const awaitsValue = node && isBlank(node) && !isChecked;
    if (isClick && down.target.node) return focusOn(down.target.node);
    // A drag has to reach the middle half of a line, or it would take in the lines above and below.
    const words = viewer.page.words.filter(isInText).filter(([, , left, top, right, bottom]) => {
      const margin = isClick ? 0 : (bottom - top) / 4;
      return left <= x1 && x0 <= right && top + margin <= y1 && y0 <= bottom - margin;
    });
    if (words.length && isClick && !awaitsValue) say("To fill a field from here, click the field and then drag over the words.");
    else if (words.length) fillFromWords(node, isClick ? words.slice(0, 1) : words);
  };
};

// Selecting takes the focus from the field. Only a drag fills it, since a click that slips selects a letter too.
get("text").onpointerdown = (down) => Object.assign(viewer, { down, filling: focusedNode() });
get("text").onpointerup = (up) => setTimeout(() => {
  const selection = getSelection(), { down } = viewer;
  viewer.down = null;
  if (!down || up.button) return;
  if (!isDrag(down, up) || !selection.toString().trim()) return up.target.node && focusOn(up.target.node);
  const range = selection.getRangeAt(0), before = new Range();
  if (!get("text").contains(range.commonAncestorContainer)) return;
  before.setStart(get("text"), 0);
  before.setEnd(range.startContainer, range.startOffset);
  const selected = range.toString(), start = viewer.detail.offset + Array.from(before.toString() + selected.match(/^\s*/)[0]).length;
  fill(viewer.filling, selected.trim().replace(/\s+/g, " "), { span: [start, start + Array.from(selected.trim()).length] });
});

for (const [id, change] of Object.entries({
  "as-page": () => { viewer.prefersText = viewer.needsText = false; },
  "as-text": () => { viewer.prefersText = true; },
  larger: () => { viewer.zoom = Math.min(viewer.zoom * 1.4, 4); },
  smaller: () => { viewer.zoom = Math.max(viewer.zoom / 1.4, 0.5); },
  earlier: () => turnTo(viewer.detail.pages.findLast((one) => one < viewer.number)),
  later: () => turnTo(viewer.detail.pages.find((one) => one > viewer.number)),
})) get(id).onclick = () => { change(); drawDocument(); revealHighlight(); };
