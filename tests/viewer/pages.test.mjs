import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Lab, sceneWith } from "./lab.mjs";

const lab = new Lab();
const markup = "<img id=injected src=x></script> it's $(ours)";
const quick = "--frames 2 --reference-rays 2 --cache off";
const phone = { viewport: { width: 340, height: 640 }, hasTouch: true };
const cube = [48, 12]; // A pixel of the cube, and one of its reflection.
const reflection = [48, 39];

before(() => lab.write("scene.toml", sceneWith([1, 0, 0])));
after(() => lab.close());

const says = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const currentRow = (page) => page.locator("#table tr[aria-current=true] button").allInnerTexts();

/** Where a pixel of the unzoomed picture lies in the window. */
async function placeOf(page, [x, y]) {
  await page.locator("#stage").scrollIntoViewIfNeeded();
  const box = await page.locator("#stage").boundingBox();
  const scale = Math.min(box.width / 96, box.height / 54);
  return [box.x + box.width / 2 + (x + 0.5 - 48) * scale, box.y + box.height / 2 + (y + 0.5 - 27) * scale];
}

const pointAt = async (page, pixel) => page.mouse.move(...await placeOf(page, pixel));

/** The colour that the stage shows at a pixel of the picture. */
async function shownAt(page, pixel) {
  const point = await placeOf(page, pixel);
  return page.locator("#stage").evaluate((canvas, [x, y]) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data.slice(0, 3)];
  }, point);
}

async function copied(page, heading) {
  await page.locator(`h3:text-is("${heading}") + .command button`).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

describe("the page of compare", () => {
  before(() => lab.shell(`reflectlab compare scene.toml ${quick} -o compared -m none -m ssr+baked-probe -m baked-probe \\
    --label '${markup.replace("'", "'\\''")}'`));

  test("keeps names as text, and fits a phone", async (t) => {
    const page = await lab.open(t, "compared", phone);
    assert.equal(await page.locator("#injected").count(), 0);
    assert.equal(await page.locator("#table tbody button").first().innerText(), markup);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });

  test("wipes, flips, zooms and pans", async (t) => {
    const page = await lab.open(t, "compared");
    await page.locator("#table tbody button").first().click();
    await says(page, "#sides", markup);
    const beside = [52, reflection[1]];
    assert.deepEqual(await shownAt(page, beside), [255, 0, 0]);
    await pointAt(page, cube);
    await page.mouse.down();
    await pointAt(page, [90, 12]);
    await page.mouse.up();
    assert.notDeepEqual(await shownAt(page, beside), [255, 0, 0]);
    for (const key of "ff") await page.keyboard.press(key);
    assert.deepEqual(await shownAt(page, beside), [255, 0, 0]);
    for (const key of ["+", "+", ...Array(40).fill("ArrowLeft")]) await page.keyboard.press(key);
    assert.match(await page.locator("#readout").innerText(), /^pixel 1\d, 27 /);
  });

  test("lists the chosen row's passes as text, dearest first", async (t) => {
    const page = await lab.open(t, "compared", phone);
    await page.getByRole("button", { name: "ssr+baked-probe", exact: true }).tap();
    const rows = (await page.locator("#passes tbody tr").allInnerTexts()).map((row) => row.split("\t"));
    assert.ok(rows.some(([name]) => name === "ssr/trace"));
    const times = rows.map(([, ms]) => Number(ms));
    assert.deepEqual(times, times.toSorted((a, b) => b - a));
  });

  test("brings the picture into view for a point, and keeps Left and the row together", async (t) => {
    const page = await lab.open(t, "compared");
    await page.locator("circle[data-entry='2']").first().dispatchEvent("click");
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await page.locator("circle[data-entry='2']").last().dispatchEvent("click");
    const { y, height } = await page.locator("#stage").boundingBox();
    assert.ok(y > -1 && y + height < 601);
    await page.locator("#left").selectOption("ssr+baked-probe");
    assert.deepEqual(await currentRow(page), ["ssr+baked-probe"]);
    await page.locator("#left").selectOption("reference");
    assert.deepEqual(await currentRow(page), []);
  });

  test("reads overlays out by their meaning, in one colour a method, and says when one is missing", async (t) => {
    const page = await lab.open(t, "compared");
    await page.locator("#left").selectOption("ssr+baked-probe");
    await page.locator("#right").selectOption("baked-probe");
    await page.locator("#overlay").selectOption("Which method answered");
    await says(page, "#legend", "environment");
    await pointAt(page, [48, 34]);
    assert.match(await page.locator("#readout").innerText(), /left ssr · right baked-probe/);
    const swatches = await page.locator("#legend .key", { hasText: "baked-probe" }).locator("i").evaluateAll((all) => all.map(({ style }) => style.background));
    assert.deepEqual(swatches, [swatches[0], swatches[0]]);

    await page.locator("#overlay").selectOption("Why the SSR ray ended");
    await says(page, "#legend", "baked-probe has no “Why the SSR ray ended”");
    await page.locator("#overlay").selectOption("Error");
    await says(page, "#legend", "FLIP 0");
    await pointAt(page, cube);
    assert.match(await page.locator("#readout").innerText(), /left FLIP 0\.00/);
  });

  test("lets the wheel scroll, zooms with Ctrl, and takes shortcuts from a drop-down", async (t) => {
    const page = await lab.open(t, "compared");
    await page.evaluate(() => scrollTo(0, 60));
    await pointAt(page, cube);
    const fitted = (await page.locator("#readout").innerText()).match(/zoom.*/)[0];
    await page.mouse.wheel(0, -60);
    await page.waitForFunction(() => scrollY === 0);
    await says(page, "#readout", fitted);

    await pointAt(page, cube);
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -300);
    await page.keyboard.up("Control");
    await page.locator("#readout", { hasNotText: fitted }).waitFor();
    assert.match(await page.locator("#readout").innerText(), /^pixel 48, 12 /);

    await page.locator("#right").focus();
    await page.keyboard.press("0");
    await says(page, "#readout", fitted);
  });

  test("offers a command that repeats the run", async (t) => {
    const command = await copied(await lab.open(t, "compared"), "To repeat it");
    lab.shell("rm compared/report.json");
    lab.shell(command);
    assert.equal(JSON.parse(lab.shell("cat compared/report.json")).results[0].label, markup);
  });
});

describe("the page of sweep", () => {
  before(() => lab.shell(`reflectlab sweep scene.toml ${quick} -o swept -m ssr+baked-probe:tracer=hiz,toward_camera=true \\
    --vary steps=16,64,256 --vary backfaces=off,shaded`));

  test("labels every point apart, and plots the error against each option", async (t) => {
    const page = await lab.open(t, "swept");
    const boxes = await page.locator("#plots svg").first().locator("text", { hasText: "steps=" }).evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
    assert.equal(boxes.length, 6);
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    assert.ok(boxes.every((a) => boxes.every((b) => a === b || !overlap(a, b))));
    for (const option of ["ssr.steps", "ssr.backfaces"])
      assert.equal(await page.locator(`svg[aria-label$="against ${option}"] circle`).count(), 6);
  });

  test("shows what differs, and keeps the names in view, at a phone's width", async (t) => {
    const page = await lab.open(t, "swept", phone);
    assert.equal(await page.locator("#left option").nth(1).innerText(), "steps=16,backfaces=off");
    assert.ok(await page.locator("#sides").evaluate((sides) => sides.scrollWidth <= sides.clientWidth));
    await page.locator("#results .scroll").evaluate((box) => (box.scrollLeft = box.scrollWidth));
    const { x, width } = await page.locator("#table tbody th").first().boundingBox();
    assert.ok(x >= 0 && x + width < 250);
  });
});

test("the page of motion scrubs and plays frames", async (t) => {
  lab.shell("reflectlab motion scene.toml -m mirror --frames 3 --orbit 90 --reference-rays 2 --cache off -o moved");
  const page = await lab.open(t, "moved");
  const pictures = new Set();
  for (const frame of ["0", "1", "2"]) {
    await page.locator("#frame").fill(frame);
    await says(page, "#frame-number", `frame ${frame}`);
    pictures.add(await page.locator("#stage").evaluate((canvas) => canvas.toDataURL()));
  }
  assert.equal(pictures.size, 3);
  await page.keyboard.press("]");
  await says(page, "#frame-number", "frame 0");
  await page.locator("#play").click();
  await says(page, "#frame-number", "frame 2");
});

test("the page of check shows the whole error map, marks its places, and offers commands that work", async (t) => {
  lab.write("suite.toml", `[defaults]
    method = "mirror"
    [[case]]
    name = "steady"
    scene = "scene.toml"
    [[case]]
    name = "it's changed"
    scene = "changing.toml"`);
  lab.write("changing.toml", sceneWith([1, 0, 0]));
  lab.shell("reflectlab check suite.toml --update");
  lab.write("changing.toml", sceneWith([0, 1, 0]));
  lab.shell("reflectlab check suite.toml -o checked", 1);

  const page = await lab.open(t, "checked");
  assert.deepEqual(await currentRow(page), ["FAIL it's changed"]);
  await page.keyboard.press("o");
  await says(page, "#legend", "FLIP 0");
  assert.ok((await shownAt(page, [92, 3])).every((value) => value < 8), "the right half shows the map, not the sky");

  const [, x, y] = (await page.locator("#details").innerText()).match(/differ strongly at \((\d+), (\d+)\)/);
  await page.getByRole("button", { name: `spot at (${x}, ${y})` }).click();
  const hasMark = (canvas) => new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer).includes(0xffffff00);
  assert.ok(await page.locator("#stage").evaluate(hasMark));

  const rerun = await copied(page, "rerun");
  assert.match(lab.shell(rerun, 1), /0 passed, 1 failed/);
  lab.shell(await copied(page, "accept"));
  lab.shell(rerun);
});
