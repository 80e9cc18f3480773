/* global Stage */

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

/** Children that are strings become text nodes, so no name is ever read as markup. */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function legendKey(color, text) {
  return element("span", { className: "key" }, element("i", { className: "swatch", style: `background:${color}` }), text);
}

function commandBox({ label, text }) {
  const code = element("code", {}, text);
  const onclick = () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(text).catch(() => {}); // Where that is refused, the text is still selected.
  };
  return [element("h3", {}, label), element("div", { className: "command" }, code, element("button", { onclick }, "Copy"))];
}

const msText = (ms) => `${Number(ms.toPrecision(4))} ms`;
const totalOf = ({ passes }) => passes.reduce((sum, { ms }) => sum + ms, 0);

/** Rows have a name, cells and, for each cell, whether it is the best. `nameOf` makes the first cell's content. */
function fillTable(table, columns, rows, nameOf = ({ name }) => name) {
  const numeric = columns.map((_, i) => i > 0 && rows.every(({ cells }) => !isNaN(cells[i - 1])));
  const cell = (tag, i, content, best) => element(tag, { className: `${numeric[i] ? "number" : ""} ${best ? "best" : ""}` }, content);
  table.createTHead().replaceChildren(element("tr", {}, ...columns.map((name, i) => cell("th", i, name))));
  const made = rows.map((row) => element("tr", {}, cell("th", 0, nameOf(row)), ...row.cells.map((text, i) => cell("td", i + 1, text, row.best?.[i]))));
  (table.tBodies[0] ?? table.createTBody()).replaceChildren(...made);
  return made;
}

// ---- Pictures

const stage = new Stage(byId("stage"), showStageState);
let choices = []; // What Left and Right offer: {picture, shortName, entry}. A reference has no entry.
let overlays = []; // The one that is shown on each side, if any.
let latestRequest = 0;

async function loadImage(index) {
  const image = element("img", { src: `data:image/png;base64,${byId(`image-${index}`).textContent}` });
  await image.decode();
  return image;
}

function fillSelect(select, labels, selectedIndex) {
  select.replaceChildren(...labels.map((label) => element("option", { value: label }, label)));
  select.selectedIndex = selectedIndex;
}

function overlayLegend({ picture, entry }, overlay, name) {
  if (!overlay) return entry === undefined ? "" : element("div", {}, `${picture.label} has no “${name}”, so its picture is shown.`);
  const scale = element("i", { className: "swatch scale", style: `background:linear-gradient(90deg,${data.errorScale})` });
  const keys = overlay.legend.map(({ name, color, fraction }) => legendKey(color, `${name} ${(100 * fraction).toFixed(1)}%`));
  return element("div", {}, `${picture.label}: `, ...(overlay.errorScale ? ["FLIP 0", scale, "1"] : keys));
}

async function showPictures() {
  const shown = ["left", "right"].map((id) => choices[byId(id).selectedIndex]);
  const names = ["Picture", ...new Set(choices.flatMap(({ picture }) => picture.overlays.map(({ name }) => name)))];
  fillSelect(byId("overlay"), names, Math.max(names.indexOf(byId("overlay").value), 0));
  const name = byId("overlay").value;
  const wanted = shown.map(({ picture }) => picture.overlays.find((overlay) => overlay.name === name));
  const frame = byId("frame").valueAsNumber;

  const request = ++latestRequest;
  const sides = await Promise.all(shown.map(({ picture }, i) => loadImage(wanted[i]?.image ?? picture.frames[frame] ?? picture.frames[0])));
  if (request !== latestRequest) return;
  overlays = wanted;
  byId("legend").replaceChildren(...(name === "Picture" ? [] : shown.map((side, i) => overlayLegend(side, overlays[i], name))));
  byId("stage").ariaLabel = `${shown[0].picture.label} against ${shown[1].picture.label}`;
  shown.forEach(({ picture }, i) => (byId("sides").children[i].textContent = picture.label));
  byId("frame-number").value = `frame ${data.firstFrame + frame}`;
  // A reference has no overlays, and would only hide half of the other side's.
  const whole = [0, 1].find((i) => overlays[i] && shown[1 - i].entry === undefined) ?? null;
  stage.set({ sides, whole, marks: shown.flatMap(({ picture }) => picture.marks) });
}

/** What a pixel's colour stands for: an error, a class, or itself. */
function meaningOf(color, overlay) {
  if (!overlay) return color.join(" ");
  const gap = (hex) => color.reduce((sum, value, c) => sum + Math.abs(value - parseInt(hex.substr(1 + 2 * c, 2), 16)), 0);
  if (!overlay.errorScale) return overlay.legend.find((key) => gap(key.color) < 6)?.name ?? "no reflection";
  const gaps = data.errorScale.map(gap);
  return `FLIP ${(gaps.indexOf(Math.min(...gaps)) / (gaps.length - 1)).toFixed(2)}`;
}

function showStageState() {
  byId("mode").value = stage.mode;
  byId("wipe").value = stage.wipe;
  byId("wipe").style.visibility = stage.wipes ? "visible" : "hidden";
  [stage.split === 0, stage.split === 1].forEach((unseen, i) => byId("sides").children[i].classList.toggle("unseen", unseen));
  const probe = stage.probe();
  const [left, right] = probe?.colors.map((color, i) => meaningOf(color, overlays[i])) ?? [];
  const pixel = probe ? `pixel ${probe.pixel.join(", ")} · left ${left} · right ${right} · ` : "";
  byId("readout").textContent = `${pixel}zoom ${Math.round((100 * stage.frame.scale) / devicePixelRatio)}%`;
}

// ---- Entries

const order = [...data.entries.keys()].sort((a, b) => (data.entries[b].passed === false) - (data.entries[a].passed === false));
let chosen = null;

function passList(entry) {
  if (!entry.passes.length) return [];
  const table = element("table", { id: "passes" });
  const rows = entry.passes.toSorted((a, b) => b.ms - a.ms)
    .map(({ name, ms }) => ({ name, cells: [ms.toFixed(3), ((100 * ms) / (totalOf(entry) || 1)).toFixed(1)] }));
  fillTable(table, ["pass", "ms", "%"], rows);
  return [table];
}

/** Highlights a row and tells of it. Null is for a reference, which has no row. */
function describe(index) {
  chosen = index;
  for (const node of document.querySelectorAll("[data-entry]")) node.setAttribute("aria-current", node.dataset.entry === `${index}`);
  const entry = data.entries[index];
  const notes = entry?.notes.map((note) => element("p", {}, note));
  byId("details").replaceChildren(...(entry ? [element("h3", {}, entry.name), ...notes, ...entry.commands.flatMap(commandBox), ...passList(entry)] : []));
  byId("marks").replaceChildren(...(entry?.picture?.marks ?? []).map((mark) =>
    element("button", { onclick: () => stage.zoomTo(mark) }, `Go to the ${mark.label} at (${mark.x}, ${mark.y})`)));
}

/** Pictures can be set against each other if they share a reference. */
function choicesBeside(index) {
  const referenceOf = (entry) => entry.reference ?? data.reference;
  const reference = referenceOf(data.entries[index]);
  const isPeer = (entry, i) => i === index || (data.reference && JSON.stringify(referenceOf(entry)) === JSON.stringify(reference));
  const peers = data.entries.flatMap((entry, i) => (isPeer(entry, i) ? [{ picture: entry.picture, shortName: entry.shortName, entry: i }] : []));
  return [{ picture: reference, shortName: reference?.label }, ...peers].filter(({ picture }) => picture);
}

function choose(index) {
  describe(index);
  const right = choices[byId("right").selectedIndex];
  choices = choicesBeside(index);
  byId("viewer").hidden = !choices.length;
  if (!choices.length) return;
  const names = choices.map(({ shortName }) => shortName);
  fillSelect(byId("left"), names, Math.max(choices.findIndex(({ entry }) => entry === index), 0));
  fillSelect(byId("right"), names, Math.max(choices.findIndex(({ picture }) => picture === right?.picture), 0));
  const frames = choices[0].picture.frames.length;
  byId("timeline").hidden = byId("frame-keys").hidden = frames < 2;
  Object.assign(byId("frame"), { max: frames - 1, value: data.entries[index].frame });
  showPictures();
}

/** What the user chose far down the page would otherwise change out of sight. */
function chooseAndReveal(index) {
  choose(index);
  byId("stage").scrollIntoView({ block: "nearest" });
}

function buildTables() {
  const nameOf = ({ name, passed }) => element("button", {},
    passed === null ? "" : element("span", { className: passed ? "passed" : "failed" }, passed ? "PASS " : "FAIL "), name);
  fillTable(byId("table"), data.columns, order.map((index) => data.entries[index]), nameOf)
    .forEach((row, place) => (row.dataset.entry = order[place]));
  byId("study").hidden = !data.means;
  if (data.means) fillTable(byId("means"), data.means.columns, data.means.rows);
}

/** Passes of one method share a hue, such as ssr/trace and ssr/resolve. */
function passColors(names) {
  const groupOf = (name) => name.split("/")[0];
  const groups = [...new Set(names.map(groupOf))];
  return new Map(names.map((name) => {
    const siblings = names.filter((other) => groupOf(other) === groupOf(name));
    const lightness = 40 + (36 * (siblings.indexOf(name) + 0.5)) / siblings.length;
    return [name, `hsl(${210 + 137.5 * groups.indexOf(groupOf(name))} 58% ${lightness}%)`];
  }));
}

function buildBars() {
  const timed = order.map((index) => data.entries[index]).filter(({ passes }) => passes.length);
  const longest = Math.max(...timed.map(totalOf));
  const colors = passColors([...new Set(timed.flatMap(({ passes }) => passes.map(({ name }) => name)))].sort());
  for (const entry of timed) {
    const titles = entry.passes.map(({ name, ms }) => `${name}: ${msText(ms)}`);
    const parts = entry.passes.map(({ name, ms }, i) =>
      element("span", { title: titles[i], style: `width:${(100 * ms) / longest}%;background:${colors.get(name)}` }));
    byId("bars").append(
      element("div", { className: "bar-head" }, element("span", {}, entry.name), element("span", {}, msText(totalOf(entry)))),
      element("div", { className: "bar", role: "img", ariaLabel: titles.join(", ") }, ...parts));
  }
  byId("bar-legend").append(...[...colors].map(([name, color]) => legendKey(color, name)));
  byId("timing").hidden = !timed.length;
}

// ---- Controls

const flip = () => stage.set({ mode: "flip", flipped: stage.mode === "flip" && !stage.flipped });
const step = (by) => chooseAndReveal(order.at((order.indexOf(chosen) + by) % order.length));
const slide = (by) => stage.set({ mode: "wipe", wipe: Math.min(Math.max(stage.wipe + by, 0), 1) });

function nextOverlay() {
  const select = byId("overlay");
  select.selectedIndex = (select.selectedIndex + 1) % select.length;
  showPictures();
}

function stepFrame(by) {
  const count = Number(byId("frame").max) + 1;
  byId("frame").value = (byId("frame").valueAsNumber + by + count) % count;
  showPictures();
}

let player = null;

function togglePlay() {
  clearInterval(player);
  player = player || byId("timeline").hidden ? null : setInterval(stepFrame, 1000 / Math.min(data.framesPerSecond, 60), 1);
  byId("play").ariaPressed = Boolean(player);
  byId("play").textContent = player ? "Pause" : "Play";
}

const shortcuts = {
  "+": () => stage.zoomBy(2), "=": () => stage.zoomBy(2), "-": () => stage.zoomBy(0.5), 0: () => stage.set({ zoom: 1 }),
  ",": () => slide(-0.05), ".": () => slide(0.05), f: flip, o: nextOverlay, j: () => step(1), k: () => step(-1),
  "[": () => stepFrame(-1), "]": () => stepFrame(1), p: togglePlay,
};
const arrows = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function onKey(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if ((byId("viewer").hidden || !stage.sides.length) && !"jk".includes(key)) return;
  stage.pointer = null;
  if (arrows[event.key] && event.target === stage.canvas) stage.panBy(...arrows[event.key].map((unit) => 64 * devicePixelRatio * unit));
  else if (Object.hasOwn(shortcuts, key)) shortcuts[key]();
  else return;
  event.preventDefault();
}

function connectControls() {
  byId("right").onchange = byId("overlay").onchange = byId("frame").oninput = showPictures;
  byId("left").onchange = ({ target }) => {
    describe(choices[target.selectedIndex].entry ?? null);
    showPictures();
  };
  byId("play").onclick = togglePlay;
  byId("mode").onchange = ({ target }) => stage.set({ mode: target.value });
  byId("wipe").oninput = ({ target }) => stage.set({ wipe: target.valueAsNumber });
  byId("flip").onclick = flip;
  byId("zoom-in").onclick = shortcuts["+"];
  byId("zoom-out").onclick = shortcuts["-"];
  byId("zoom-fit").onclick = shortcuts[0];
  for (const node of document.querySelectorAll("[data-entry]")) node.onclick = () => chooseAndReveal(Number(node.dataset.entry));
  document.onkeydown = onKey;
}

byId("summary").textContent = data.summary;
byId("facts").append(...data.facts.flatMap(({ label, text }) => [element("dt", {}, label), element("dd", {}, text)]));
if (data.command) byId("run").append(...commandBox({ label: "To repeat it", text: data.command }));
byId("plots").insertAdjacentHTML("beforeend", data.plots.join(""));
byId("plots").hidden = !data.plots.length;
byId("viewer").hidden = true;
buildTables();
buildBars();
connectControls();
if (order.length) choose(data.opening ?? order[0]);
