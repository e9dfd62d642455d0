// Everything on the stage: the picture, the marks over it, and the guides and patches on top.

import { drawPatches } from "./patches.js";
import { TileLayer } from "./tiles.js";

export class Scene {
  state = null; // the server's description of the work
  showsOriginal = false;
  showsMarks = true;
  patches = null; // the patches to show, if any
  pointer = null; // in picture coordinates
  stroke = null; // the mark that is being drawn
  sent = []; // finished marks, previewed until the server's tiles show them
  #isQueued = false;

  constructor(stage, picture, view, onDrawn) {
    Object.assign(this, { stage, picture, view, onDrawn });
    this.pictureTiles = new TileLayer(picture, view, () => this.redraw());
    this.markTiles = new TileLayer(picture, view, () => this.redraw(), { startsClear: true });
  }

  redraw() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    requestAnimationFrame(() => {
      this.#isQueued = false;
      this.#draw();
    });
  }

  retry() {
    this.pictureTiles.retry();
    this.markTiles.retry();
  }

  #draw() {
    const { state, picture, view } = this;
    this.#placeSheet();
    const [layer, fills] = this.showsOriginal ? ["original", []] : ["picture", state.fills];
    const hasPicture = this.pictureTiles.draw(this.#blank("picture"), `steps/${state.step}/${layer}`, fills);

    // The marks stay until the fill has arrived, so that the object does not show again in between.
    const showsMarks = !this.showsOriginal && (this.showsMarks || this.stroke !== null || this.sent.length > 0);
    if (showsMarks || hasPicture) this.stage.querySelector("#marks").classList.toggle("faded", !showsMarks);
    const marks = this.#blank("marks");
    const hasMarks = this.markTiles.draw(marks, `steps/${state.step}/marks`, state.marks);
    if (hasMarks && this.sent[0]?.isAnswered) {
      this.sent = this.sent.filter((mark) => !mark.isAnswered);
      this.redraw();
    }

    const overlay = this.#blank("overlay");
    for (const context of [marks, overlay]) {
      const scale = view.zoom * devicePixelRatio;
      context.setTransform(scale, 0, 0, scale, view.x * devicePixelRatio, view.y * devicePixelRatio);
      context.lineCap = context.lineJoin = "round";
    }
    if (this.patches && !this.showsOriginal) drawPatches(overlay, this.patches, picture, view.zoom, this.pointer);
    if (showsMarks) for (const points of state.guides) this.#drawGuide(overlay, points);
    marks.beginPath();
    marks.rect(0, 0, picture.width, picture.height);
    marks.clip();
    for (const mark of [...this.sent, this.stroke]) if (mark) this.#preview(mark, marks, overlay);
    this.onDrawn(hasPicture && hasMarks && !this.sent.length);
  }

  /** The cleared context of a canvas, at the stage's size. */
  #blank(id) {
    const canvas = this.stage.querySelector(`#${id}`);
    const [width, height] = [this.view.width, this.view.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    context.reset();
    return context;
  }

  /** The sheet lies under the picture, and gives it a shadow and a checkerboard where it is transparent. */
  #placeSheet() {
    const { view, picture } = this;
    const [right, bottom] = view.toStage([picture.width, picture.height]);
    const gaps = [view.y, view.width - right, view.height - bottom, view.x];
    this.stage.querySelector("#sheet").style.inset = gaps.map((gap) => `${Math.max(gap + 1, -50)}px`).join(" ");
  }

  /** A quick likeness of a mark. The server decides which pixels it covers. */
  #preview({ tool, points, size }, marks, overlay) {
    const { colours } = this.picture;
    if (tool === "guide") return this.#drawGuide(overlay, points);
    marks.globalCompositeOperation = { eraser: "destination-out", avoid: "destination-over" }[tool] ?? "source-over";
    marks.fillStyle = marks.strokeStyle = tool === "avoid" ? colours.avoid : colours.hole;
    const path = polyline(points);
    if (tool === "lasso") {
      marks.fill(path);
      this.#outlined(overlay, path, "#fff", 1.5);
    } else {
      marks.lineWidth = size;
      marks.stroke(path);
    }
  }

  #drawGuide(context, points) {
    const path = polyline(points);
    for (const [x, y] of points) {
      path.moveTo(x, y);
      path.arc(x, y, 2.5 / this.view.zoom, 0, 2 * Math.PI);
    }
    this.#outlined(context, path, this.picture.colours.guide, 2.5);
  }

  /** Stroke a path with a dark edge, so that it shows on any photo. */
  #outlined(context, path, colour, width) {
    for (const [style, extra] of [["#000a", 2], [colour, 0]]) {
      context.strokeStyle = style;
      context.lineWidth = (width + extra) / this.view.zoom;
      context.stroke(path);
    }
  }
}

function polyline(points) {
  const path = new Path2D();
  path.moveTo(points[0][0] - 0.01, points[0][1]); // a path of no length would not be drawn
  for (const point of points) path.lineTo(...point);
  return path;
}
