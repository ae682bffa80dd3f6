// The one line of news over the page: something told in passing, or else a lasting warning.

import { $ } from "./dom.js";

const line = $("#notice-text");
const warnings = new Map();
let shown;
let told = "";
let timer;

function draw() {
  const text = told || [...warnings.values()][0] || "";
  // Writing the same text again would make a screen reader repeat it.
  if (text !== shown) line.textContent = text;
  shown = text;
}

export function tell(text) {
  clearTimeout(timer);
  told = text;
  if (text) timer = setTimeout(tell, 4000 + 60 * text.length, "");
  draw();
}

// A warning stands until its owner replaces it, or withdraws it by giving no text.
export function warn(owner, text) {
  if (text && !warnings.size) told = "";
  if (text) warnings.set(owner, text);
  else warnings.delete(owner);
  draw();
}

line.addEventListener("click", () => tell(""));
tell(line.textContent);
