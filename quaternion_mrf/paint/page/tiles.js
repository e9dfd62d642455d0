// A picture drawn from tiles. A tile is cached under its place and the fills or marks that touch it, so after
// any change, undo included, only the tiles that look different are fetched.

import { getBitmap } from "./api.js";
import { clamp } from "./view.js";

const SPARE_TILES = 120; // cached beyond those on screen; a tile takes a megabyte
const MOST_REQUESTS = 4;

const overlaps = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

export class TileLayer {
  #cache = new Map(); // the most recently used is last
  #loading = new Set();
  #failed = new Set();
  #shown = []; // the last complete set of tiles, which stands in for those that are still loading

  /** With `startsClear`, a tile that nothing touches is clear, and is not fetched. */
  constructor(picture, view, onLoad, { startsClear = false } = {}) {
    Object.assign(this, { picture, view, onLoad, startsClear });
  }

  /** Allow another request for the tiles that failed to load. */
  retry() {
    if (this.#failed.size) this.onLoad();
    this.#failed.clear();
  }

  /**
   * Draw the visible tiles, and request from `path` those that are missing. `changes` are the fills or marks,
   * each with an id and a rect. Returns whether all the tiles were there.
   */
  draw(context, path, changes) {
    const tiles = this.#visible(changes);
    const missing = tiles.filter((tile) => !tile.isClear && !this.#cache.has(tile.key));
    for (const tile of tiles) {
      if (missing.includes(tile)) this.#drawStandIn(context, tile, changes);
      else this.#drawTile(context, tile);
    }
    for (const tile of missing) this.#load(tile, path);
    if (!missing.length) this.#shown = tiles;
    for (const [key, bitmap] of [...this.#cache].slice(0, -SPARE_TILES - tiles.length)) {
      bitmap.close();
      this.#cache.delete(key);
    }
    return !missing.length;
  }

  #visible(changes) {
    const { picture, view } = this;
    // The coarsest level that has about one pixel for each pixel of the screen, or more.
    const level = clamp(Math.floor(0.2 - Math.log2(view.zoom * devicePixelRatio)), 0, picture.levels - 1);
    const side = picture.tile * 2 ** level;
    const [left, top] = view.toPicture([0, 0]);
    const [right, bottom] = view.toPicture([view.width, view.height]);
    const tiles = [];
    for (let row = Math.max(Math.floor(top / side), 0); row * side < Math.min(bottom, picture.height); row++) {
      const first = Math.max(Math.floor(left / side), 0);
      for (let column = first; column * side < Math.min(right, picture.width); column++) {
        tiles.push(this.#tile(level, column, row, changes));
      }
    }
    return tiles;
  }

  #tile(level, column, row, changes) {
    const scale = 2 ** level;
    const side = this.picture.tile * scale;
    const rect = [column * side, row * side, (column + 1) * side, (row + 1) * side];
    const ids = changes.filter((change) => overlaps(change.rect, rect)).map((change) => change.id);
    const place = `${level}/${column}/${row}`;
    return { level, column, row, scale, rect, place, key: `${place}:${ids}`, isClear: this.startsClear && !ids.length };
  }

  async #load({ key, place }, path) {
    if (this.#loading.has(key) || this.#failed.has(key) || this.#loading.size >= MOST_REQUESTS) return;
    this.#loading.add(key);
    try {
      this.#cache.set(key, await getBitmap(`${path}/${place}`));
    } catch {
      this.#failed.add(key);
    }
    this.#loading.delete(key);
    this.onLoad();
  }

  /** In place of a missing tile, draw what was last shown there, or else a coarser tile. */
  #drawStandIn(context, tile, changes) {
    const coarser = [];
    for (let up = 1; tile.level + up < this.picture.levels; up++) {
      coarser.unshift(this.#tile(tile.level + up, tile.column >> up, tile.row >> up, changes));
    }
    context.save();
    context.beginPath();
    context.rect(...this.#onCanvas(tile.rect));
    context.clip();
    for (const other of [...coarser, ...this.#shown]) {
      if (overlaps(other.rect, tile.rect)) this.#drawTile(context, other);
    }
    context.restore();
  }

  #drawTile(context, { key, rect: [left, top], scale }) {
    const bitmap = this.#cache.get(key);
    if (!bitmap) return;
    this.#cache.delete(key);
    this.#cache.set(key, bitmap);
    const area = this.#onCanvas([left, top, left + bitmap.width * scale, top + bitmap.height * scale]);
    context.imageSmoothingEnabled = this.view.zoom < 4; // closer than this, show each pixel as a square
    context.clearRect(...area);
    context.drawImage(bitmap, ...area);
  }

  /** The x, y, width and height of a rect in whole canvas pixels, so that no seam shows between tiles. */
  #onCanvas([left, top, right, bottom]) {
    const corners = [...this.view.toStage([left, top]), ...this.view.toStage([right, bottom])];
    const [x0, y0, x1, y1] = corners.map((value) => Math.round(value * devicePixelRatio));
    return [x0, y0, x1 - x0, y1 - y0];
  }
}
