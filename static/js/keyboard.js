// Arrow keys, where focus goes after an update, and reading the board aloud.

const $ = (selector) => document.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const ZONES = "#grid, #slots";
const typed = $("#typed-move");

let usingPointer = false;
let focused = null;

// One tab stop for the board and one for the tray.
function rove(zone, chosen) {
  const buttons = all("button", zone);
  chosen ??= buttons.find((button) => button.getAttribute("tabindex") === "0") ?? buttons[0];
  for (const button of buttons) button.tabIndex = button === chosen ? 0 : -1;
}

function neighbour(zone, button, key) {
  const places = zone.id === "grid" ? all("button", zone) : [...zone.children];
  const buttons = places.filter((place) => place.matches("button"));
  if (key === "Home") return buttons[0];
  if (key === "End") return buttons.at(-1);
  const width = places.filter((place) => top(place) === top(places[0])).length;
  const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[key];
  if (!stride) return null;
  for (let index = places.indexOf(button) + stride; places[index]; index += stride) {
    if (buttons.includes(places[index])) return places[index];
  }
  return button;
}

const top = (element) => Math.round(element.getBoundingClientRect().top);

document.addEventListener("pointerdown", () => (usingPointer = true));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (["Tab", "Enter", " "].includes(key)) usingPointer = false;
  if (target.matches("input, textarea, select")) return;
  const zone = target.closest(ZONES);
  const step = all("[data-key]").find((link) => link.dataset.key === key);
  if (step && (!zone || usingPointer)) {
    event.preventDefault();
    step.click();
  } else if (zone && neighbour(zone, target, key)) {
    event.preventDefault();
    neighbour(zone, target, key).focus();
  }
});

document.addEventListener("focusin", ({ target }) => {
  const zone = target.closest(ZONES);
  if (zone) rove(zone, target);
});

document.addEventListener("stage:leaving", () => {
  const element = document.activeElement;
  const inside = element.closest("#stage");
  focused = inside && { id: element.id, inZone: !!element.closest(ZONES), next: $("[data-next]")?.id };
});

document.addEventListener("stage:updated", ({ detail: { before, now } }) => {
  for (const zone of all(ZONES)) rove(zone);
  if (now.say !== before.say && !now.notice && typed.dataset.sent === typed.value) typed.value = "";
  if (!focused) return;
  const next = $("[data-next]");
  const same = document.getElementById(focused.id);
  const usable = same?.matches("a[href], :enabled, summary, [tabindex]") ? same : null;
  const moveOn = next && (!usable || (focused.inZone && next.id !== focused.next));
  if (!moveOn && document.activeElement.closest("#stage")) return;
  const target = moveOn ? firstChoice(next) : (usable ?? fallback());
  target?.focus({ preventScroll: usingPointer });
});

function firstChoice(next) {
  if (!next.matches(ZONES)) return next;
  return next.querySelector('[name][tabindex="0"]') ?? next.querySelector("[name]");
}

const fallback = () => (focused.inZone ? null : $("#actions :is(a[href], button:enabled)")) ?? $('#grid [tabindex="0"]');

const numbered = (name, labels, cell) =>
  Object.fromEntries([...labels].map((label, line) => [`${name} ${label}`, [0, 1, 2, 3].map((step) => cell(line, step))]));
const LINES = {
  ...numbered("row", "1234", (row, column) => 4 * row + column),
  ...numbered("column", "abcd", (column, row) => 4 * row + column),
  "diagonal a1": [0, 5, 10, 15],
  "diagonal d1": [3, 6, 9, 12],
};

// Says the part of the table that the text names, and returns whether it named one.
function readOut(text) {
  const request = text.toLowerCase().trim().replace(/\s+/g, " ").replace(/^board$/, "rows");
  const labels = (selector) => all(selector).map((element) => element.getAttribute("aria-label"));
  const cells = labels("#grid button");
  const parts = Object.keys(LINES)
    .filter((name) => name === request || name.split(" ")[0] === request.replace(/s$/, ""))
    .map((name) => `${name[0].toUpperCase()}${name.slice(1)}: ${LINES[name].map((cell) => cells[cell]).join("; ")}.`);
  if (request === "tray" || request === "hand") {
    parts.push(`${labels("#hand svg")[0] ?? "Nothing in hand"}.`, `Tray: ${labels("#slots button").join("; ") || "empty"}.`);
  }
  if (parts.length) $("#readout").textContent = parts.join("\n");
  return parts.length > 0;
}

document.addEventListener("click", ({ target }) => target.dataset.read && readOut(target.dataset.read));

document.addEventListener(
  "submit",
  (event) => {
    if (event.target.id !== "typed") return;
    const wasRead = readOut(typed.value);
    if (!wasRead && event.target.hasAttribute("action")) return void (typed.dataset.sent = typed.value);
    event.preventDefault();
    event.stopPropagation();
    if (wasRead) typed.value = "";
    else document.dispatchEvent(new CustomEvent("stage:notify", { detail: "There is no move to make just now." }));
  },
  true,
);

for (const zone of all(ZONES)) rove(zone);
