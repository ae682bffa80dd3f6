// Flies a copy of each piece from where it was to where a change has put it.

import { $, all, drawPiece, stillness } from "./dom.js";

const DURATION = 320;
const MOST_AT_ONCE = 3;
const flights = new Map();
let origins = new Map();

// A style sheet hides the pieces in flight, as it outlasts the updates that redraw them.
const hiding = document.adoptedStyleSheets && new CSSStyleSheet();
document.adoptedStyleSheets?.push(hiding);

function hideFlying() {
  const rule = (piece) => `:is(form, #hand) use[href="#p${piece}"] { opacity: 0 }`;
  hiding?.replaceSync([...flights.keys()].map(rule).join(""));
}

function places() {
  const found = new Map();
  const real = all("#grid [data-piece], #slots [data-piece], #hand[data-piece]");
  for (const element of [...real, ...all("[data-preview]:not(.lifted)")]) {
    const { id } = element.closest("[id]");
    const { x, y, width, height } = ($("svg", element) ?? element).getBoundingClientRect();
    const size = Math.min(width, height);
    const [left, top] = [x + (width - size) / 2 + scrollX, y + (height - size) / 2 + scrollY];
    const transform = `translate(${left}px, ${top}px) scale(${size / 100})`;
    found.set(element.dataset.preview ?? element.dataset.piece, { id, frame: { transform } });
  }
  return found;
}

function fly(piece, from, to, delay) {
  const flyer = document.body.appendChild(drawPiece(piece, "flyer"));
  const timing = { duration: DURATION, delay, easing: "ease-in-out", fill: "both" };
  const flight = flyer.animate([from.frame, to.frame], timing);
  flights.set(piece, flight);
  const land = () => {
    flyer.remove();
    if (flights.get(piece) === flight) flights.delete(piece);
    hideFlying();
  };
  flight.finished.then(land, land);
}

export function notePlaces() {
  const still = stillness.matches || document.hidden || document.body.matches(".dropping");
  origins = still ? new Map() : places();
}

export function glide() {
  if (!origins.size) return;
  const moved = [...places()].filter(([piece, to]) => (origins.get(piece) ?? to).id !== to.id);
  if (moved.length) for (const flight of flights.values()) flight.cancel();
  if (!moved.length || moved.length > MOST_AT_ONCE) return;
  for (const [piece, to] of moved) {
    // When a whole turn arrives at once, the placement goes before the pick.
    fly(piece, origins.get(piece), to, to.id === "hand" && moved.length > 1 ? 1.5 * DURATION : 0);
  }
  hideFlying();
}
