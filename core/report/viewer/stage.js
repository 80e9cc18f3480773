/* exported Stage */

/** Draws two pictures on a canvas under one zoom, so that the same pixel is compared in both. */
class Stage {
  /** @param {HTMLCanvasElement} canvas @param {() => void} onDraw */
  constructor(canvas, onDraw) {
    this.canvas = canvas;
    this.onDraw = onDraw;
    this.sides = []; // The left image and the right one.
    this.marks = []; // {label, x, y}, in pixels of the left image.
    this.whole = null; // The side that fills the stage in place of a wipe, if one must.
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
    const { width, height } = this.sides[0];
    const scale = this.zoom * Math.min(this.paneWidth / width, this.canvas.height / height);
    const [w, h] = [scale * width, scale * height];
    return { x: this.paneWidth / 2 - this.center.x * w, y: this.canvas.height / 2 - this.center.y * h, w, h, scale };
  }

  /** The point of the picture under a point of the canvas, from 0 to 1. */
  locate(point) {
    const { x, y, w, h } = this.frame;
    return { x: ((point.x % this.paneWidth) - x) / w, y: (point.y - y) / h };
  }

  /** The share of the stage's width that shows the left side. */
  get split() {
    const wipe = this.whole === null ? this.wipe : 1 - this.whole;
    return { wipe, side: 0.5, flip: this.flipped ? 0 : 1 }[this.mode];
  }

  get wipes() { return this.mode === "wipe" && this.whole === null; }

  /** Shows some 60 pixels around one. */
  zoomTo({ x, y }) {
    const { width, height } = this.sides[0];
    this.set({ zoom: Math.max(width / 60, 1), center: { x: (x + 0.5) / width, y: (y + 0.5) / height }, pointer: null });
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
    const [image] = this.sides;
    canvas.style.aspectRatio = (image.width * (this.mode === "side" ? 2 : 1)) / image.height;
    canvas.style.touchAction = this.zoom > 1 ? "none" : "pan-y";
    if (!canvas.clientWidth || !canvas.clientHeight) return; // It is hidden, and has no place to keep.
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.keepInView();

    const split = canvas.width * this.split;
    this.drawSide(this.sides[0], 0, split, 0);
    this.drawSide(this.sides[1], split, canvas.width, this.mode === "side" ? split : 0);
    if (this.wipes || this.mode === "side") {
      const context = canvas.getContext("2d");
      context.fillStyle = "#fff";
      context.fillRect(split - devicePixelRatio, 0, 2 * devicePixelRatio, canvas.height);
    }
    this.onDraw();
  }

  drawSide(image, from, to, offset) {
    const context = this.canvas.getContext("2d");
    const { x, y, w, h, scale } = this.frame;
    context.save();
    context.beginPath();
    context.rect(from, 0, to - from, this.canvas.height);
    context.clip();
    context.imageSmoothingEnabled = scale < 2;
    context.imageSmoothingQuality = "high";
    context.drawImage(image, offset + x, y, w, h);
    for (const mark of this.marks) Stage.drawMark(context, mark.label, offset + x + (mark.x + 0.5) * scale, y + (mark.y + 0.5) * scale, scale);
    context.restore();
  }

  /** A ring that leaves the 8x8 pixels around the place clear, in two tones so that it shows on any picture. */
  static drawMark(context, label, x, y, scale) {
    const radius = Math.max(7 * scale, 12 * devicePixelRatio);
    context.font = `600 ${13 * devicePixelRatio}px system-ui, sans-serif`;
    context.textAlign = "center";
    const labelY = y + (y > 2 * radius + 16 * devicePixelRatio ? -radius - 6 * devicePixelRatio : radius + 16 * devicePixelRatio);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.strokeStyle = "#000";
    context.lineWidth = 4 * devicePixelRatio;
    context.stroke();
    context.strokeText(label, x, labelY);
    context.strokeStyle = context.fillStyle = "#0ff";
    context.lineWidth = 2 * devicePixelRatio;
    context.stroke();
    context.fillText(label, x, labelY);
  }

  /** The pixel under the pointer, or at the centre, and its colour on each side. */
  probe() {
    const at = this.pointer ? this.locate(this.pointer) : this.center;
    if (!(at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1)) return null;
    const pixelOf = (image) => [Math.floor(at.x * image.width), Math.floor(at.y * image.height)];
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const colors = this.sides.map((image) => {
      context.clearRect(0, 0, 1, 1);
      context.drawImage(image, ...pixelOf(image), 1, 1, 0, 0, 1, 1);
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    });
    return { pixel: pixelOf(this.sides[0]), colors };
  }

  listen() {
    const { canvas } = this;
    const pointOf = (event) => ({ x: event.offsetX * devicePixelRatio, y: event.offsetY * devicePixelRatio });
    const held = new Map();
    let wiping = false;

    canvas.addEventListener("pointerdown", (event) => {
      if (!this.sides.length) return;
      const point = pointOf(event);
      canvas.setPointerCapture(event.pointerId);
      held.set(event.pointerId, point);
      const onLine = Math.abs(point.x - this.wipe * canvas.width) < 16 * devicePixelRatio;
      wiping = this.wipes && (this.zoom === 1 || onLine);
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
      if (!event.ctrlKey && !event.metaKey) return; // The wheel alone scrolls the page. A pinch on a touchpad comes with Ctrl.
      event.preventDefault();
      this.zoomBy(Math.exp(-0.003 * event.deltaY), pointOf(event));
    }, { passive: false });
  }
}
