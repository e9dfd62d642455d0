// Where the patches came from. A patch is [x, y, sourceX, sourceY, side], with the corners at the top left.
// Patches that came from the same direction share a colour: solid in the hole, and outlined at the source.

import { distance } from "./view.js";

const MOST_ARROWS = 8;

const offsetOf = ([x, y, sourceX, sourceY]) => [sourceX - x, sourceY - y];
const degreesOf = (patch) => (Math.atan2(...offsetOf(patch).reverse()) * 180) / Math.PI;
const colourOf = (patch) => `hsl(${30 * Math.round(degreesOf(patch) / 30)} 95% 60%)`;
const centreOf = ([x, y, , , side]) => [x + side / 2, y + side / 2];
const sourceOf = ([, , x, y, side]) => [x + side / 2, y + side / 2];

/** Work out once what every frame draws: paths for each colour, and an arrow for each of the largest groups. */
export function arrangePatches(list) {
  const moves = groupBy(list, (patch) => offsetOf(patch).map((offset) => Math.round(offset / (2 * patch[4]))).join());
  const largest = moves.sort((a, b) => b.length - a.length).slice(0, MOST_ARROWS);
  return {
    list,
    arrows: largest.map((group) => nearest(group, mean(group.map(centreOf)))),
    areas: groupBy(list, colourOf).map((group) => ({
      colour: colourOf(group[0]),
      filled: squares(group, centreOf, 0.5), // neighbouring patches overlap by half, so draw only their middles
      source: squares(group, sourceOf, 1),
    })),
  };
}

export function drawPatches(context, { list, arrows, areas }, picture, zoom, pointer) {
  context.save();
  context.beginPath();
  context.rect(0, 0, picture.width, picture.height);
  context.clip();
  context.lineWidth = 4 / zoom;
  // Stroking every source patch and then clearing their insides leaves the outline of their union.
  for (const { colour, source } of areas) {
    context.strokeStyle = colour;
    context.stroke(source);
  }
  context.globalCompositeOperation = "destination-out";
  for (const { source } of areas) context.fill(source);
  context.globalCompositeOperation = "source-over";
  for (const [part, opacity] of [["source", 0.12], ["filled", 0.6]]) {
    context.globalAlpha = opacity;
    for (const area of areas) {
      context.fillStyle = area.colour;
      context.fill(area[part]);
    }
  }
  context.globalAlpha = 1;
  const pointed = pointer && list.length && nearest(list, pointer);
  const isPointing = pointed && distance(centreOf(pointed), pointer) < pointed[4] / 2;
  for (const patch of isPointing ? [pointed] : arrows) {
    const path = arrow(sourceOf(patch), centreOf(patch), 9 / zoom);
    if (isPointing) {
      const [x, y, sourceX, sourceY, side] = patch;
      path.rect(x, y, side, side);
      path.rect(sourceX, sourceY, side, side);
    }
    for (const [style, width] of [["#000b", 4.5], ["#fff", 2]]) {
      context.strokeStyle = style;
      context.lineWidth = width / zoom;
      context.stroke(path);
    }
  }
  context.restore();
}

function groupBy(patches, keyOf) {
  const groups = new Map(patches.map((patch) => [keyOf(patch), []]));
  for (const patch of patches) groups.get(keyOf(patch)).push(patch);
  return [...groups.values()];
}

function squares(patches, centre, share) {
  const path = new Path2D();
  for (const patch of patches) {
    const [[x, y], side] = [centre(patch), patch[4] * share];
    path.rect(x - side / 2, y - side / 2, side, side);
  }
  return path;
}

function arrow([x0, y0], [x1, y1], head) {
  const path = new Path2D();
  const back = Math.atan2(y0 - y1, x0 - x1);
  const barbs = [back - 0.5, back + 0.5].map((angle) => [x1 + head * Math.cos(angle), y1 + head * Math.sin(angle)]);
  for (const start of [[x0, y0], ...barbs]) {
    path.moveTo(...start);
    path.lineTo(x1, y1);
  }
  return path;
}

const mean = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

function nearest(patches, point) {
  return patches.reduce((a, b) => (distance(centreOf(b), point) < distance(centreOf(a), point) ? b : a));
}
