// Runs inside the page of viewer_test.cpp, and leaves its verdict in the title.
(async () => {
  const check = (name, holds) => {
    if (!holds) throw new Error(name);
  };
  const canvas = document.getElementById("stage");
  const greyAt = (part) => canvas.getContext("2d").getImageData(part * canvas.width, 0.8 * canvas.height, 1, 1).data[0];
  const shows = async (name, left, right) => {
    const holds = () => greyAt(0.25) === left && greyAt(0.75) === right;
    for (let tries = 0; tries < 500 && !holds(); ++tries) await new Promise((resolve) => setTimeout(resolve, 10));
    check(name, holds());
  };
  const press = (keys) => {
    for (const key of keys) canvas.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  };
  const readout = () => document.getElementById("readout").textContent;

  document.body.style.width = "320px";
  await shows("the failure comes first", 30, 10);
  check("names stay text", !document.getElementById("injected") && document.querySelector("h1").textContent.startsWith("<img"));
  check("nothing overflows", document.body.scrollWidth <= 320);
  press("o");
  await shows("overlay", 40, 10);
  press("oj");
  await shows("next row", 20, 10);
  press("......");
  await shows("wipe", 20, 20);
  press("ff");
  await shows("flip", 10, 10);
  press(["+", "+", ...Array(9).fill("ArrowLeft")]);
  check(`zoom and pan: ${readout()}`, readout().startsWith("pixel 8, 18 · left 20 20 20 · right 10 10 10"));

  const box = canvas.getBoundingClientRect();
  const at = (part) => ({ pointerId: 1, clientX: box.left + part * box.width, clientY: box.top + 0.51 * box.height });
  const point = (type, part) => canvas.dispatchEvent(new PointerEvent(type, at(part)));
  press("0.");
  point("pointerdown", 0.5);
  point("pointermove", 0.1);
  point("pointerup", 0.1);
  await shows("dragging the wipe", 10, 10);
  point("pointermove", 0.76);
  canvas.dispatchEvent(new WheelEvent("wheel", { ...at(0.76), deltaY: -500 }));
  check(`the wheel keeps the pixel under the pointer: ${readout()}`, /^pixel 48, 18 .* zoom \d{4}%/.test(readout()));
})().then(() => (document.title = "passed"), (error) => (document.title = `failed: ${error.message}`));
