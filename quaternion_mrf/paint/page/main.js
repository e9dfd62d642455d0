// Joins the controls, the stage and the server. The server holds the work; the page only holds how it is viewed.

import { Stopped, get, post } from "./api.js";
import { Attempts } from "./attempts.js";
import { Gestures, hasSize } from "./gestures.js";
import { arrangePatches } from "./patches.js";
import { Scene } from "./scene.js";
import { buttonFor, describeShortcuts, keyName } from "./shortcuts.js";
import { View, clamp } from "./view.js";

const POLL = { busy: 200, idle: 1500 }; // milliseconds between requests for the state
const MESSAGE_TIME = 12000;
const HINTS = {
  brush: "Brush over the object to remove, and its shadow.",
  lasso: "Draw a loop around the object to remove.",
  eraser: "Rub out marks and guides. The photo is not erased.",
  guide: "Drag along an edge, right across the hole, to keep it straight.",
  avoid: "Brush over anything that must not be copied into the hole.",
  move: "Drag to move the picture. Scroll or pinch to zoom.",
};

const $ = (id) => document.getElementById(id);
const stage = $("stage");
const [picture, firstState] = await Promise.all([get("document"), get("state")]);
const largestSize = Math.max(Math.round(Math.max(picture.width, picture.height) / 4), 16);

let state = firstState;
let queue = Promise.resolve(); // actions run one after another, in the order in which they were asked for
const waiting = []; // the names of the actions in the queue
let actionCount = 0;
let patchesOf = null; // the id of the fill whose patches are shown or on their way
let wantsPatches = false;
let toolChosenAt; // the step at which the tool was chosen
let messageTimer;

const view = new View(stage, picture, viewChanged);
const scene = new Scene(stage, picture, view, (isComplete) => {
  const lacksPatches = patchesOf !== null && !scene.patches;
  stage.setAttribute("aria-busy", !isComplete || lacksPatches || waiting.length > 0);
});
const gestures = new Gestures(stage, view, scene, async (mark) => {
  scene.sent.push(mark);
  await act("draw", mark);
  mark.isAnswered = true;
  update();
});
const attempts = new Attempts($("attempts"), picture.mostAttempts, act, cancel);

// Talking to the server

/** Queue an action. Resolves to whether it succeeded. */
function act(name, body) {
  waiting.push(name);
  actionCount++;
  $("message").hidden = true;
  update();
  queue = queue.then(async () => {
    try {
      const reply = await post(`actions/${name}`, body);
      state = reply.state;
      if (reply.message) showMessage(reply.message);
      return true;
    } catch (error) {
      state.progress = null;
      report(error);
      return false;
    } finally {
      waiting.shift();
      update();
    }
  });
  return queue;
}

function cancel() {
  post("cancel").catch(report);
}

/** Follow a fill's progress, changes made in another tab, and whether the server still runs. */
async function poll() {
  const [countBefore, wasIdle] = [actionCount, !waiting.length];
  try {
    const latest = await get("state");
    const before = JSON.stringify(state);
    if (wasIdle && actionCount === countBefore) state = latest; // otherwise an action's reply may be newer
    else if (waiting.length) state.progress = latest.progress;
    $("stopped").hidden = true;
    scene.retry();
    if (JSON.stringify(state) !== before) update();
  } catch (error) {
    state.progress = null;
    report(error);
    update();
  }
}

async function pollForever() {
  for (let waited = 0; ; waited += POLL.busy) {
    await new Promise((resolve) => setTimeout(resolve, POLL.busy));
    if (isFilling() || waited >= POLL.idle) {
      waited = 0;
      await poll();
    }
  }
}

async function updatePatches() {
  const id = wantsPatches ? (state.fills.at(-1)?.id ?? null) : null;
  if (id === patchesOf) return;
  patchesOf = id;
  scene.patches = null;
  const list = id !== null && (await get(`steps/${state.step}/patches`).catch(report));
  if (id === patchesOf && id !== null) scene.patches = arrangePatches(list ?? []);
  scene.redraw();
}

// Showing the state

function isFilling() {
  return waiting.includes("fill") || waiting.includes("attempt") || state.progress !== null;
}

/** Whether a tool that corrects a removal was chosen since the last change. It needs the marks in view. */
function isCorrecting() {
  return ["eraser", "guide", "avoid"].includes(gestures.tool) && toolChosenAt === state.step;
}

function update() {
  const marks = [...state.marks, ...scene.sent];
  const hasHole = marks.some(({ tool }) => tool === "brush" || tool === "lasso");
  const hasFills = state.fills.length > 0;
  const isSaving = waiting.some((name) => name.startsWith("save"));
  // An action that is still in the queue counts, so that a quick key press after it is not lost.
  const isFilled = waiting.at(-1) === "fill" || (state.isFilled && !waiting.includes("draw"));
  const enabled = {
    undo: state.canUndo || waiting.length > 0,
    redo: state.canRedo || waiting.includes("undo"),
    original: hasFills,
    patches: hasFills,
    save: (hasFills || isFilled) && !isSaving,
    "save-mask": (hasFills || hasHole) && !isSaving,
    discard: marks.length > 0 || state.guides.length > 0,
    again: isFilled && !isFilling(),
    keep: state.hasFill || isFilled,
    fill: hasHole && !isFilled,
    cancel: isFilling(),
    size: hasSize(gestures.tool),
  };
  for (const [id, isEnabled] of Object.entries(enabled)) {
    if (!isEnabled && document.activeElement === $(id)) stage.focus();
    $(id).disabled = !isEnabled;
  }
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-pressed", button.dataset.tool === gestures.tool);
  }
  $("original").setAttribute("aria-pressed", scene.showsOriginal);
  $("patches").setAttribute("aria-pressed", wantsPatches);
  $("unsaved").hidden = !state.isUnsaved;
  $("busy").hidden = !(isFilling() || isSaving) || $("attempts").open;
  if (state.progress) $("progress").value = state.progress;
  else $("progress").removeAttribute("value");
  const text = isSaving ? "Saving…" : hint(hasHole);
  if ($("hint").textContent !== text) $("hint").textContent = text;
  stage.classList.toggle("filling", isFilling());
  stage.setAttribute("aria-busy", true);

  scene.state = state;
  scene.showsMarks = !state.isFilled || isCorrecting();
  scene.redraw();
  attempts.update(state);
  updatePatches();
}

function hint(hasHole) {
  const isMarking = ["brush", "lasso"].includes(gestures.tool);
  if (scene.showsOriginal) return "This is the original.";
  if (isFilling()) return "Filling…";
  if (wantsPatches && state.fills.length) return "Each solid patch was copied from an outline of its colour. Point at one.";
  if (state.isFilled && !isCorrecting() && gestures.tool !== "move") {
    return "Not right? Try again, or correct the marks. Done? Mark the next object, or save.";
  }
  if (state.hasFill && !state.isFilled && !isCorrecting()) return "Press Fill to use the corrected marks.";
  if (isMarking && hasHole) return "When all of it is covered, press Fill.";
  if (isMarking && state.fills.length) return "Mark the next object, or save.";
  return HINTS[gestures.tool];
}

function showMessage(text, isError = false) {
  $("message").classList.toggle("error", isError);
  $("message").hidden = false;
  $("message-text").textContent = isError ? `${text[0].toUpperCase()}${text.slice(1)}.` : text;
  clearTimeout(messageTimer);
  if (!isError) messageTimer = setTimeout(() => ($("message").hidden = true), MESSAGE_TIME);
}

function report(error) {
  if (error instanceof Stopped) $("stopped").hidden = false;
  else showMessage(error.message, true);
}

function viewChanged() {
  const percent = view.zoom * 100;
  $("fit").textContent = `${percent.toFixed(percent < 10 ? 1 : 0)}%`;
  stage.classList.toggle("fitted", view.isFitted);
  stage.dataset.view = `${view.x} ${view.y} ${view.zoom}`; // lets a script aim at a pixel
  stage.setAttribute("aria-busy", true);
  gestures.showCursor();
  scene.redraw();
}

// Controls

function setTool(tool) {
  gestures.tool = tool;
  toolChosenAt = state.step;
  gestures.showCursor();
  update();
}

function setSize(size) {
  gestures.size = clamp(Math.round(size), 1, largestSize);
  $("size").style.setProperty("--share", `${100 * sliderShare()}%`);
  $("size-text").value = `${gestures.size} px`;
  $("size").setAttribute("aria-valuetext", `${gestures.size} pixels`);
  gestures.showCursor();
}

function setSizeAndSlider(size) {
  setSize(size);
  $("size").value = sliderShare();
}

/** The slider is logarithmic, so that it reaches both one pixel and a quarter of the picture. */
function sliderShare() {
  return Math.log(gestures.size) / Math.log(largestSize);
}

function showOriginal(isShown) {
  if (scene.showsOriginal === isShown) return;
  scene.showsOriginal = isShown;
  update();
}

function holdSpace(isHeld) {
  gestures.isSpaceHeld = isHeld;
  gestures.showCursor();
}

for (const name of ["undo", "redo", "fill", "keep", "discard", "save", "save-mask"]) $(name).onclick = () => act(name);
for (const button of document.querySelectorAll("nav button")) button.onclick = () => setTool(button.dataset.tool);
for (const button of document.querySelectorAll(".close")) button.onclick = () => button.closest("dialog").close();
$("again").onclick = () => attempts.open(state);
$("cancel").onclick = cancel;
$("help").onclick = () => $("manual").showModal();
$("dismiss").onclick = () => ($("message").hidden = true);
$("zoom-in").onclick = () => view.zoomBy(1.5);
$("zoom-out").onclick = () => view.zoomBy(1 / 1.5);
$("fit").onclick = () => (view.isFitted ? view.zoomBy(1 / view.zoom) : view.fit());
$("patches").onclick = () => {
  wantsPatches = !wantsPatches;
  update();
};
$("original").onpointerdown = () => showOriginal(!$("original").disabled);
$("original").oncontextmenu = (event) => event.preventDefault(); // a long touch would open the menu
$("size").oninput = () => {
  setSize(largestSize ** $("size").valueAsNumber);
  gestures.showCursor(view.centre);
};
$("size").onpointerleave = $("size").onblur = () => gestures.showCursor(null);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => showOriginal(false));

// After a click, Enter and Space belong to the picture again. After Tab, they belong to the focused control.
addEventListener(
  "click",
  (event) => {
    stage.classList.remove("tabbed");
    if (event.detail > 0 && event.target.closest("button") && !event.target.closest("dialog")) stage.focus();
  },
  { capture: true },
);

const STAGE_KEYS = {
  "[": () => setSizeAndSlider(Math.min(gestures.size / 1.2, gestures.size - 1)),
  "]": () => setSizeAndSlider(Math.max(gestures.size * 1.2, gestures.size + 1)),
  Space: () => holdSpace(true),
  ArrowLeft: () => view.pan(80, 0),
  ArrowRight: () => view.pan(-80, 0),
  ArrowUp: () => view.pan(0, 80),
  ArrowDown: () => view.pan(0, -80),
};

addEventListener("keydown", (event) => {
  const name = keyName(event);
  const presses = event.target.matches("button") && ["Enter", "Space"].includes(name);
  const button = presses ? event.target : buttonFor(name);
  if (name === "Tab") stage.classList.add("tabbed");
  if (name === "Escape") gestures.abandon();
  if (event.target.matches("input") && name.startsWith("Arrow")) return;
  if (button === $("original")) showOriginal(!button.disabled);
  else if (presses) return;
  else if (button) {
    const repeats = /undo|redo|zoom/.test(button.id);
    if (repeats || !event.repeat) button.click();
  } else if (name in STAGE_KEYS && !document.querySelector("dialog[open]")) STAGE_KEYS[name]();
  else return;
  event.preventDefault();
});

addEventListener("keyup", (event) => {
  const name = keyName(event).split("+").at(-1);
  if (name === "Space") holdSpace(false);
  if (["Space", "Enter"].includes(name) ? event.target === $("original") : buttonFor(name) === $("original")) {
    showOriginal(false);
  }
});

addEventListener("blur", () => {
  holdSpace(false);
  showOriginal(false);
});

// Marks that wait behind a long fill have not reached the server yet, so leaving now would lose them.
addEventListener("beforeunload", (event) => waiting.lastIndexOf("draw") > 0 && event.preventDefault());

// The tool, the brush and the view survive a reload too.
addEventListener("pagehide", () => {
  const { zoom, x, y, isFitted } = view;
  const settings = { tool: gestures.tool, size: gestures.size, view: { zoom, x, y, isFitted }, wantsPatches };
  sessionStorage.setItem(location.pathname, JSON.stringify(settings));
});

// Start

const stored = JSON.parse(sessionStorage.getItem(location.pathname)) ?? {};
document.title = `${picture.name} · qmrf paint`;
$("name").textContent = $("name").title = picture.name;
$("dimensions").textContent = `${picture.width} × ${picture.height}`;
$("credit").textContent = picture.credit;
for (const [name, colour] of Object.entries(picture.colours)) document.body.style.setProperty(`--${name}`, colour);
describeShortcuts($("keys"));
wantsPatches = stored.wantsPatches ?? false;
Object.assign(view, stored.view);
gestures.tool = stored.tool ?? "brush";
update();
setSizeAndSlider(stored.size ?? Math.max(picture.width, picture.height) / 25);
view.resize();
new ResizeObserver(() => view.resize()).observe(stage);
stage.focus();
pollForever();
