// Keyboard shortcuts. Each button names its keys in aria-keyshortcuts; tooltips and the help are made from that.

const isMac = /Mac|iPad|iPhone/.test(navigator.platform);
const SYMBOLS = { Control: isMac ? "⌘" : "Ctrl", Plus: "+", Escape: "Esc" };

const shortcutsOf = (button) => button.getAttribute("aria-keyshortcuts").split(" ");

/** The name of a key press as aria-keyshortcuts writes it, such as "Control+Shift+Z". Command counts as Control. */
export function keyName(event) {
  // On a keyboard without Latin letters, the key's position gives the letter.
  const isLatin = /^[ -~]+$/.test(event.key);
  const key = isLatin || !event.code.startsWith("Key") ? event.key : event.code.slice(3);
  const name = { " ": "Space", "+": "Plus" }[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  if (event.getModifierState("AltGraph")) return name; // many layouts type the brackets with it
  if (event.ctrlKey || event.metaKey) return `Control+${event.shiftKey ? "Shift+" : ""}${name}`;
  return event.altKey && /^([A-Z]|..+)$/.test(name) ? `Alt+${name}` : name;
}

/** The button that a key stands for: in the open dialog if there is one, or else on the page. */
export function buttonFor(name) {
  const dialog = document.querySelector("dialog[open]");
  return [...document.querySelectorAll("[aria-keyshortcuts]")].find(
    (button) => button.closest("dialog") === dialog && shortcutsOf(button).includes(name),
  );
}

/** Add each button's key to its tooltip, and a row for it to the list in the help. */
export function describeShortcuts(list) {
  const rows = [];
  for (const button of document.querySelectorAll("[aria-keyshortcuts][title]")) {
    const keys = shortcutsOf(button)[0].split("+").map((key) => SYMBOLS[key] ?? key);
    const caps = keys.map((key) => element("kbd", key));
    if (!button.closest("dialog")) rows.push(element("div", element("dt", button.title), element("dd", ...caps)));
    button.title += ` (${keys.join("+")})`;
  }
  list.prepend(...rows);
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
