/** Draws two pictures on a canvas under one zoom, so that the same pixel is compared in both. */
class Stage {
  /** @param {HTMLCanvasElement} canvas @param {() => void} onDraw */
  constructor(canvas, onDraw) {
    this.canvas = canvas;
    this.onDraw = onDraw;
    this.sides = []; // {label, image} for the left and the right.
    this.mode = "wipe";
    this.wipe = 0.5;
    this.flipped = false;
    this.zoom = 1; // 1 fits the picture.
    this.center = { x: 0.5, y: 0.5 }; // As a part of the picture.
    this.pointer = null; // In canvas pixels.
    new ResizeObserver(() => this.draw()).observe(canvas);
    this.listen();
  }

  /** Changes any of the fields above, and draws. */
  set(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  get paneWidth() { return this.canvas.width / (this.mode === "side" ? 2 : 1); }

  /** Where the picture lies in a pane, in canvas pixels. */
  get frame() {
    const { width, height } = this.sides[0].image;
    const scale = this.zoom * Math.min(this.paneWidth / width, this.canvas.height / height);
    const [w, h] = [scale * width, scale * height];
    return { x: this.paneWidth / 2 - this.center.x * w, y: this.canvas.height / 2 - this.center.y * h, w, h, scale };
  }

  /** The point of the picture under a point of the canvas, from 0 to 1. */
  locate(point) {
    const { x, y, w, h } = this.frame;
    return { x: ((point.x % this.paneWidth) - x) / w, y: (point.y - y) / h };
  }

  /** Keeps the point under `anchor` still. */
  zoomBy(factor, anchor = { x: this.paneWidth / 2, y: this.canvas.height / 2 }) {
    const before = this.locate(anchor);
    const largest = Math.max(1, (this.zoom / this.frame.scale) * 64 * devicePixelRatio);
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), largest);
    const after = this.locate(anchor);
    this.panBy((after.x - before.x) * this.frame.w, (after.y - before.y) * this.frame.h);
  }

  panBy(dx, dy) {
    const { w, h } = this.frame;
    this.set({ center: { x: this.center.x - dx / w, y: this.center.y - dy / h } });
  }

  keepInView() {
    const within = (value, margin) => (margin > 0.5 ? 0.5 : Math.min(Math.max(value, margin), 1 - margin));
    const { w, h } = this.frame;
    this.center = { x: within(this.center.x, this.paneWidth / 2 / w), y: within(this.center.y, this.canvas.height / 2 / h) };
  }

  draw() {
    if (!this.sides.length) return;
    const { canvas } = this;
    const { image } = this.sides[0];
    canvas.style.aspectRatio = (image.width * (this.mode === "side" ? 2 : 1)) / image.height;
    canvas.style.touchAction = this.zoom > 1 ? "none" : "pan-y";
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.keepInView();

    const split = canvas.width * { wipe: this.wipe, side: 0.5, flip: this.flipped ? 0 : 1 }[this.mode];
    this.drawSide(this.sides[0], 0, split, 0);
    this.drawSide(this.sides[1], split, canvas.width, this.mode === "side" ? split : 0);
    if (this.mode !== "flip") {
      const context = canvas.getContext("2d");
      context.fillStyle = "#fff";
      context.fillRect(split - devicePixelRatio, 0, 2 * devicePixelRatio, canvas.height);
    }
    this.onDraw();
  }

  drawSide(side, from, to, offset) {
    const context = this.canvas.getContext("2d");
    const { x, y, w, h, scale } = this.frame;
    context.save();
    context.beginPath();
    context.rect(from, 0, to - from, this.canvas.height);
    context.clip();
    context.imageSmoothingEnabled = scale < 2;
    context.imageSmoothingQuality = "high";
    context.drawImage(side.image, offset + x, y, w, h);

    const em = 13 * devicePixelRatio;
    context.font = `600 ${em}px system-ui, sans-serif`;
    const width = context.measureText(side.label).width + em;
    const left = side === this.sides[0] || this.mode === "flip" ? em / 2 : to - width - em / 2;
    context.fillStyle = "#000b";
    context.fillRect(left, em / 2, width, 1.8 * em);
    context.fillStyle = "#fff";
    context.fillText(side.label, left + em / 2, 1.75 * em);
    context.restore();
  }

  /** The pixel under the pointer, or at the centre, and its colour on each side. */
  probe() {
    const at = this.pointer ? this.locate(this.pointer) : this.center;
    if (!(at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1)) return null;
    const pixelOf = (image) => [Math.floor(at.x * image.width), Math.floor(at.y * image.height)];
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const colors = this.sides.map(({ image }) => {
      context.clearRect(0, 0, 1, 1);
      context.drawImage(image, ...pixelOf(image), 1, 1, 0, 0, 1, 1);
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    });
    return { pixel: pixelOf(this.sides[0].image), colors };
  }

  listen() {
    const { canvas } = this;
    const pointOf = (event) => ({ x: event.offsetX * devicePixelRatio, y: event.offsetY * devicePixelRatio });
    const held = new Map();
    let wiping = false;

    canvas.addEventListener("pointerdown", (event) => {
      const point = pointOf(event);
      canvas.setPointerCapture(event.pointerId);
      held.set(event.pointerId, point);
      const onLine = Math.abs(point.x - this.wipe * canvas.width) < 16 * devicePixelRatio;
      wiping = this.mode === "wipe" && (this.zoom === 1 || onLine);
      this.set({ pointer: point });
    });
    canvas.addEventListener("pointermove", (event) => {
      const point = (this.pointer = pointOf(event));
      const last = held.get(event.pointerId);
      if (!last) return this.sides.length && this.onDraw();
      held.set(event.pointerId, point);
      const other = [...held.values()].find((finger) => finger !== point);
      const reach = (finger) => Math.hypot(finger.x - other.x, finger.y - other.y) + 1;
      if (other) this.zoomBy(reach(point) / reach(last), other);
      else if (wiping) this.set({ wipe: Math.min(Math.max(point.x / canvas.width, 0), 1) });
      else this.panBy(point.x - last.x, point.y - last.y);
    });
    for (const type of ["pointerup", "pointercancel"]) canvas.addEventListener(type, (event) => held.delete(event.pointerId));
    canvas.addEventListener("wheel", (event) => {
      if (this.zoom === 1 && event.deltaY > 0) return; // Lets the page scroll past.
      event.preventDefault();
      this.zoomBy(Math.exp(-0.003 * event.deltaY), pointOf(event));
    }, { passive: false });
  }
}
