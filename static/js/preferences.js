// A game's conveniences, kept in this browser: confirming moves, and sounds.

import { $, all, on } from "./dom.js";
import { tell } from "./notice.js";
import { word } from "./words.js";

export const box = (name) => $(`[data-preference=${name}]`);

for (const input of all("[data-preference]")) {
  const name = input.dataset.preference;
  try {
    input.checked = localStorage.getItem(name) === "true";
    input.addEventListener("change", () => localStorage.setItem(name, input.checked));
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
}

let chosen = null;

function choose(id) {
  document.getElementById(chosen)?.classList.remove("chosen");
  document.getElementById(id)?.classList.add("chosen");
  chosen = id;
}

on("move:tapped", (button, event) => {
  if (!box("confirm").checked || button.id === chosen) return choose(null);
  event.preventDefault();
  choose(button.id);
  tell(button.closest("#grid") ? word("confirmCell", { cell: button.id }) : word("confirmPiece"));
});

on("stage:updated", ({ before, now }) => choose(now.version === before.version ? chosen : null));
