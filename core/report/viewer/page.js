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

// ---- Pictures

const stage = new Stage(byId("stage"), showStageState);
let pictures = [];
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

function overlayLegend(picture, overlay) {
  const scale = element("i", { className: "swatch scale", style: `background:linear-gradient(90deg,${data.errorScale})` });
  const keys = overlay.legend.map(({ name, color, fraction }) => legendKey(color, `${name} ${(100 * fraction).toFixed(1)}%`));
  return element("div", {}, `${picture.label}: `, ...(overlay.errorScale ? ["0", scale, "1"] : keys));
}

async function showPictures() {
  const shown = ["left", "right"].map((id) => pictures[byId(id).selectedIndex]);
  const names = ["Picture", ...new Set(pictures.flatMap(({ overlays }) => overlays.map(({ name }) => name)))];
  fillSelect(byId("overlay"), names, Math.max(names.indexOf(byId("overlay").value), 0));
  const overlays = shown.map((picture) => picture.overlays.find(({ name }) => name === byId("overlay").value));
  byId("legend").replaceChildren(...shown.flatMap((picture, i) => (overlays[i] ? [overlayLegend(picture, overlays[i])] : [])));

  const request = ++latestRequest;
  const images = await Promise.all(shown.map((picture, i) => loadImage((overlays[i] ?? picture).image)));
  if (request !== latestRequest) return;
  byId("stage").ariaLabel = `${shown[0].label} against ${shown[1].label}`;
  stage.set({ sides: shown.map(({ label }, i) => ({ label, image: images[i] })) });
}

function showStageState() {
  byId("mode").value = stage.mode;
  byId("wipe").value = stage.wipe;
  byId("wipe").style.visibility = stage.mode === "wipe" ? "visible" : "hidden";
  const probe = stage.probe();
  const pixel = probe ? `pixel ${probe.pixel.join(", ")} · left ${probe.colors[0].join(" ")} · right ${probe.colors[1].join(" ")} · ` : "";
  byId("readout").textContent = `${pixel}zoom ${Math.round((100 * stage.frame.scale) / devicePixelRatio)}%`;
}

// ---- Entries

const order = [...data.entries.keys()].sort((a, b) => (data.entries[b].passed === false) - (data.entries[a].passed === false));
let chosen = null;

function choose(index) {
  const entry = data.entries[(chosen = index)];
  for (const node of document.querySelectorAll("[data-entry]")) node.setAttribute("aria-current", node.dataset.entry === `${index}`);
  const heading = entry.notes.length ? [element("h3", {}, entry.name)] : [];
  byId("details").replaceChildren(...heading, ...entry.notes.map((note) => element("p", {}, note)), ...entry.commands.flatMap(commandBox));

  // Entries that share the page's reference can be compared with each other; the others only with their own.
  const right = pictures[byId("right").selectedIndex];
  const peers = data.reference ? data.entries : [entry];
  pictures = [entry.reference ?? data.reference, ...peers.map(({ picture }) => picture)].filter(Boolean);
  byId("viewer").hidden = !pictures.length;
  if (!pictures.length) return;
  const labels = pictures.map(({ label }) => label);
  fillSelect(byId("left"), labels, Math.max(pictures.indexOf(entry.picture), 0));
  fillSelect(byId("right"), labels, Math.max(pictures.indexOf(right), 0));
  showPictures();
}

function buildTable() {
  const numeric = data.columns.map((_, i) => i > 0 && data.entries.every(({ cells }) => !isNaN(cells[i - 1])));
  const cell = (tag, i, ...content) => element(tag, { className: numeric[i] ? "number" : "" }, ...content);
  byId("table").tHead.rows[0].append(...data.columns.map((name, i) => cell("th", i, name)));
  for (const index of order) {
    const { name, passed, cells } = data.entries[index];
    const verdict = passed === null ? "" : element("span", { className: passed ? "passed" : "failed" }, passed ? "PASS " : "FAIL ");
    const row = element("tr", {}, cell("th", 0, element("button", {}, verdict, name)), ...cells.map((text, i) => cell("td", i + 1, text)));
    row.dataset.entry = index;
    byId("table").tBodies[0].append(row);
  }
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
  const totalOf = ({ passes }) => passes.reduce((sum, { ms }) => sum + ms, 0);
  const msText = (ms) => `${Number(ms.toPrecision(4))} ms`;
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
const step = (by) => choose(order.at((order.indexOf(chosen) + by) % order.length));
const slide = (by) => stage.set({ mode: "wipe", wipe: Math.min(Math.max(stage.wipe + by, 0), 1) });

function nextOverlay() {
  const select = byId("overlay");
  select.selectedIndex = (select.selectedIndex + 1) % select.length;
  showPictures();
}

const shortcuts = {
  "+": () => stage.zoomBy(2), "=": () => stage.zoomBy(2), "-": () => stage.zoomBy(0.5), 0: () => stage.set({ zoom: 1 }),
  ",": () => slide(-0.05), ".": () => slide(0.05), f: flip, o: nextOverlay, j: () => step(1), k: () => step(-1),
};
const arrows = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function onKey(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  if (!stage.sides.length && !"jk".includes(key)) return;
  stage.pointer = null;
  if (arrows[event.key] && event.target === stage.canvas) stage.panBy(...arrows[event.key].map((unit) => 64 * devicePixelRatio * unit));
  else if (shortcuts[key]) shortcuts[key]();
  else return;
  event.preventDefault();
}

function connectControls() {
  for (const id of ["left", "right", "overlay"]) byId(id).onchange = showPictures;
  byId("mode").onchange = ({ target }) => stage.set({ mode: target.value });
  byId("wipe").oninput = ({ target }) => stage.set({ wipe: target.valueAsNumber });
  byId("flip").onclick = flip;
  byId("zoom-in").onclick = shortcuts["+"];
  byId("zoom-out").onclick = shortcuts["-"];
  byId("zoom-fit").onclick = shortcuts[0];
  for (const node of document.querySelectorAll("[data-entry]")) node.onclick = () => choose(Number(node.dataset.entry));
  document.onkeydown = onKey;
}

byId("summary").textContent = data.summary;
byId("facts").append(...data.facts.flatMap(({ label, text }) => [element("dt", {}, label), element("dd", {}, text)]));
if (data.command) byId("run").append(...commandBox({ label: "To repeat it", text: data.command }));
byId("plots").insertAdjacentHTML("beforeend", data.plots.join(""));
byId("plots").hidden = !data.plots.length;
byId("viewer").hidden = true;
buildTable();
buildBars();
connectControls();
if (order.length) choose(data.opening ?? order[0]);
