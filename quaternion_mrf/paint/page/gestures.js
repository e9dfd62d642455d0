// Mouse, pen and touch on the stage. One pointer draws or moves the picture; two fingers move and zoom it.

import { clamp, distance } from "./view.js";

export const hasSize = (tool) => ["brush", "eraser", "avoid"].includes(tool);

const PEN_ERASER = 5; // the button number of a pen's other end
const SNAP = 10; // a guide that starts within this many stage pixels of another's end continues it
const SHORTEST = 4; // stage pixels; a shorter guide or lasso was a slip of the hand

export class Gestures {
  tool = "brush";
  size = 1; // the brush's diameter in picture pixels
  isSpaceHeld = false;
  #pointers = new Map(); // where each pointer that is down lies on the stage
  #isPenDown = false;
  #hover = null;
  #lastStroke = null;

  constructor(stage, view, scene, onMark) {
    Object.assign(this, { stage, view, scene, onMark });
    stage.addEventListener("pointerdown", (event) => this.#down(event));
    stage.addEventListener("pointermove", (event) => this.#move(event));
    stage.addEventListener("pointerup", (event) => this.#up(event));
    stage.addEventListener("pointercancel", (event) => {
      this.abandon();
      this.#up(event);
    });
    stage.addEventListener("pointerleave", () => this.showCursor(null));
    stage.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** Drop the mark that is being drawn. */
  abandon() {
    this.scene.stroke = null;
    this.scene.redraw();
  }

  /** Show the brush as a ring of its true size, at a point of the stage. */
  showCursor(point = this.#hover) {
    this.#hover = point;
    const isMoving = this.tool === "move" || this.isSpaceHeld || (this.#pointers.size > 0 && !this.scene.stroke);
    const isRing = !isMoving && hasSize(this.tool);
    const [ring, diameter] = [this.stage.querySelector("#cursor"), this.size * this.view.zoom];
    this.stage.dataset.cursor = isMoving ? "move" : isRing && diameter < this.view.height ? "ring" : "cross";
    ring.hidden = !(isRing && point);
    if (!ring.hidden) {
      ring.dataset.tool = this.tool;
      const [x, y] = this.view.toStage(this.#inPicture(point, this.tool));
      Object.assign(ring.style, { left: `${x}px`, top: `${y}px`, width: `${diameter}px`, height: `${diameter}px` });
    }
    this.scene.pointer = point && this.view.toPicture(point);
    if (this.scene.patches) this.scene.redraw();
  }

  #down(event) {
    if (this.#isPenDown) return; // the hand that holds the pen is resting on the screen
    if (event.pointerType === "pen") {
      this.#isPenDown = true;
      this.#pointers.clear();
    }
    const point = this.#onStage(event);
    const tool = event.button === PEN_ERASER ? "eraser" : this.tool;
    this.stage.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    this.abandon();
    const draws = [0, PEN_ERASER].includes(event.button) && tool !== "move" && !this.isSpaceHeld;
    if (draws && this.#pointers.size === 1) {
      const points = [this.#inPicture(point, tool)];
      if (tool === "guide") points[0] = this.#guideEndNear(point) ?? points[0];
      if (event.shiftKey && hasSize(tool) && this.#lastStroke?.tool === tool) {
        points.unshift(this.#lastStroke.points.at(-1));
      }
      this.scene.stroke = { tool, points, size: this.size };
    }
    this.showCursor(point);
  }

  #move(event) {
    const point = this.#onStage(event);
    const before = this.#pointers.get(event.pointerId);
    if (before && this.scene.stroke) {
      const all = event.getCoalescedEvents?.() ?? [];
      for (const each of all.length ? all : [event]) this.#extend(this.#onStage(each));
    } else if (before) {
      const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
      const share = other ? 0.5 : 1; // the middle of two fingers moves half as far as one of them
      this.view.pan((point[0] - before[0]) * share, (point[1] - before[1]) * share);
      if (other) {
        const middle = [(point[0] + other[0]) / 2, (point[1] + other[1]) / 2];
        this.view.zoomBy(Math.max(distance(point, other), 1) / Math.max(distance(before, other), 1), middle);
      }
    }
    if (before) this.#pointers.set(event.pointerId, point);
    this.showCursor(point);
  }

  #up(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    this.#isPenDown = false;
    const mark = this.scene.stroke;
    if (mark) {
      this.#extend(this.#onStage(event), true);
      this.abandon();
      const reach = mark.points.reduce((most, point) => Math.max(most, distance(point, mark.points[0])), 0);
      const isShape = reach * this.view.zoom >= SHORTEST && mark.points.length >= (mark.tool === "lasso" ? 3 : 2);
      if (hasSize(mark.tool) || isShape) this.onMark((this.#lastStroke = this.#thinned(mark)));
    }
    this.showCursor();
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    const speed = event.ctrlKey ? 0.01 : 0.002; // a pinch on a trackpad arrives as a slow wheel with Ctrl
    this.view.zoomBy(Math.exp(clamp(-pixels * speed, -0.4, 0.4)), this.#onStage(event));
  }

  #extend(point, isLast = false) {
    const { tool, points, size } = this.scene.stroke;
    const next = this.#inPicture(point, tool);
    const step = distance(next, points.at(-1));
    const least = Math.max(1.5 / this.view.zoom, hasSize(tool) ? size / 16 : 0);
    if (tool === "guide") points[1] = next;
    else if (step >= least || (isLast && step > 0)) points.push(next);
    this.scene.redraw();
  }

  /** A very long scribble keeps evenly spaced points, as many as the server takes. */
  #thinned(mark) {
    const stride = Math.ceil(mark.points.length / (this.scene.picture.mostPoints - 1));
    return { ...mark, points: mark.points.filter((_, n, all) => n % stride === 0 || n === all.length - 1) };
  }

  #guideEndNear(point) {
    const ends = this.scene.state.guides.map((points) => points.at(-1));
    return ends.find((end) => distance(this.view.toStage(end), point) < SNAP);
  }

  #onStage(event) {
    const { left, top } = this.stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** A guide stays in the picture. A brush of one pixel snaps to its centre, so that a click always marks it. */
  #inPicture(point, tool) {
    const snaps = hasSize(tool) && this.size === 1;
    const [x, y] = this.view.toPicture(point).map((at) => (snaps ? Math.floor(at) + 0.5 : Math.round(at * 100) / 100));
    const { width, height } = this.scene.picture;
    return tool === "guide" ? [clamp(x, 0, width), clamp(y, 0, height)] : [x, y];
  }
}
