// Zoom and pan: where the picture lies on the stage. Stage coordinates are in CSS pixels.

const MOST_ZOOM = 64;
const MARGIN = { side: 20, top: 46, bottom: 24 }; // around a fitted picture; the hint lies in the top margin

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class View {
  zoom = 1; // stage pixels per picture pixel
  x = 0; // where the picture's top-left corner is
  y = 0;
  isFitted = true;

  constructor(stage, picture, onChange) {
    Object.assign(this, { stage, picture, onChange });
    this.width = stage.clientWidth;
    this.height = stage.clientHeight;
  }

  get fittedZoom() {
    const across = (this.width - 2 * MARGIN.side) / this.picture.width;
    const down = (this.height - MARGIN.top - MARGIN.bottom) / this.picture.height;
    return clamp(Math.min(across, down), 1e-4, MOST_ZOOM);
  }

  toPicture([x, y]) {
    return [(x - this.x) / this.zoom, (y - this.y) / this.zoom];
  }

  toStage([x, y]) {
    return [x * this.zoom + this.x, y * this.zoom + this.y];
  }

  get centre() {
    return [this.width / 2, this.height / 2];
  }

  /** Follow a change in the stage's size, keeping the same point in the middle. */
  resize() {
    const [x, y] = this.centre;
    this.width = this.stage.clientWidth;
    this.height = this.stage.clientHeight;
    if (this.isFitted) this.fit();
    else this.pan(this.centre[0] - x, this.centre[1] - y);
  }

  fit() {
    this.zoom = this.fittedZoom;
    this.x = (this.width - this.picture.width * this.zoom) / 2;
    this.y = (this.height + MARGIN.top - MARGIN.bottom - this.picture.height * this.zoom) / 2;
    this.isFitted = true;
    this.onChange();
  }

  /** Zoom by a factor, keeping one point of the stage still. */
  zoomBy(factor, [x, y] = this.centre) {
    const before = this.zoom;
    this.zoom = clamp(before * factor, Math.min(this.fittedZoom / 2, 1), MOST_ZOOM);
    this.pan((x - this.x) * (1 - this.zoom / before), (y - this.y) * (1 - this.zoom / before));
  }

  /** Move the picture, but never so far that it leaves the stage. */
  pan(dx, dy) {
    const visible = 60;
    this.x = clamp(this.x + dx, visible - this.picture.width * this.zoom, this.width - visible);
    this.y = clamp(this.y + dy, visible - this.picture.height * this.zoom, this.height - visible);
    this.isFitted = false;
    this.onChange();
  }
}
