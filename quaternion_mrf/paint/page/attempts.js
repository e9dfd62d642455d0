// The "Try again" dialog: the current fill beside new attempts, which appear as they are made.

import { clamp } from "./view.js";

const GAP = 12; // between cards, as in style.css

export class Attempts {
  #isWorking = false;

  /** `act(name, body)` runs an action, and resolves to whether it succeeded. */
  constructor(dialog, count, act, cancel) {
    Object.assign(this, { dialog, count, act });
    this.more = dialog.querySelector("#more");
    this.more.onclick = () => this.#make();
    this.cards = Array.from({ length: count }, (_, n) => {
      const card = document.querySelector("#card").content.firstElementChild.cloneNode(true);
      card.setAttribute("aria-keyshortcuts", n + 1);
      card.querySelector("kbd").textContent = n + 1;
      card.onclick = () => {
        dialog.close();
        act("pick", { id: Number(card.dataset.id) });
      };
      return card;
    });
    dialog.querySelector("#cards").append(...this.cards);
    this.cards[0].firstElementChild.onload = () => this.#arrange();
    addEventListener("resize", () => this.#arrange());
    dialog.addEventListener("close", () => this.#isWorking && cancel());
  }

  open(state) {
    this.dialog.showModal();
    this.update(state);
    this.#arrange();
    this.cards[0].focus();
    if (this.ids.length < this.count) this.#make();
  }

  update(state) {
    if (!this.dialog.open) return;
    if (!state.isFilled) return this.dialog.close();
    this.ids = state.attempts.map((attempt) => attempt.id);
    this.cards.forEach((card, n) => {
      const attempt = state.attempts[n];
      const image = card.firstElementChild;
      card.disabled = !attempt;
      card.querySelector(".caption span").textContent = !attempt ? "Filling…" : n ? `Attempt ${attempt.seed + 1}` : "Current";
      if (!attempt) image.removeAttribute("src");
      else if (card.dataset.id !== String(attempt.id)) image.src = `attempts/${attempt.id}`;
      card.dataset.id = attempt?.id ?? "";
    });
  }

  /** Make attempts until every card has one. If all have, the server starts a new set. */
  async #make() {
    if (this.#isWorking) return;
    this.#setWorking(true);
    do {
      if (!(await this.act("attempt"))) this.dialog.close();
    } while (this.dialog.open && this.ids.length < this.count);
    this.#setWorking(false);
  }

  #setWorking(isWorking) {
    this.#isWorking = this.more.disabled = isWorking;
    this.dialog.classList.toggle("working", isWorking);
  }

  /** Choose the number of columns that shows the attempts largest. */
  #arrange() {
    const image = this.cards[0].firstElementChild;
    const aspect = clamp(image.naturalWidth / image.naturalHeight || 1.5, 1 / 3, 6);
    const layouts = [1, 2, this.count].map((columns) => {
      const rows = this.count / columns;
      const across = (innerWidth - 64 - GAP * (columns - 1)) / columns;
      const down = (innerHeight - 110 - GAP * (rows - 1)) / rows;
      return { columns, width: Math.floor(Math.min(across, down * aspect)) };
    });
    const { columns, width } = layouts.reduce((a, b) => (b.width > a.width ? b : a));
    const sizes = { "--columns": columns, "--width": `${width}px`, "--height": `${Math.floor(width / aspect)}px` };
    for (const [name, value] of Object.entries(sizes)) this.dialog.style.setProperty(name, value);
  }
}
