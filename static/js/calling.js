// Pointing out a call works without scripts. This adds focus, Escape, and a limit of four cells.

import { $, all, on } from "./dom.js";

const GROUP = 4;
const ticked = () => all("#pointing :checked");
const SLOW_DOUBLE_TAP = 600;
let kept = [];
let leftAt = -SLOW_DOUBLE_TAP;

function update() {
  const confirm = $("#confirm-call");
  if (confirm) confirm.disabled = ticked().length !== GROUP;
  const stop = $("#pointing :focus") ?? $("#pointing input");
  for (const box of all("#pointing input")) box.tabIndex = box === stop ? 0 : -1;
}

document.addEventListener("change", ({ target }) => {
  leftAt = -SLOW_DOUBLE_TAP;
  if (target.id === "calling" && target.checked) $("#pointing input").focus();
  else if (target.id === "calling") target.form.reset();
  else if (target.closest("#pointing") && ticked().length > GROUP) target.checked = false;
  update();
});

document.addEventListener("reset", (event) => {
  if (event.target.id !== "call") return;
  event.preventDefault();
  for (const box of [$("#calling"), ...ticked()]) box.checked = false;
  $("#calling").focus();
  update();
});

// Under these buttons lies the tray, or the other player's Pass.
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || !event.target.closest("#panel")) return;
    if (event.timeStamp - leftAt < SLOW_DOUBLE_TAP) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.target.closest("#call button, #pass")) leftAt = event.timeStamp;
  },
  true,
);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && target.matches("#calling, #pointing input")) {
    event.preventDefault();
    target.click();
  }
  if (key === "Escape" && $("#calling")?.checked && !$(".sheet:not(.docked):popover-open")) {
    $("#call").reset();
  }
});

document.addEventListener("focusin", ({ target }) => target.closest("#pointing") && update());

// An offer that arrives in mid-call must not undo the pointing. A move ends it.
on("stage:leaving", () => {
  kept = all("#calling:checked, #pointing :checked").map(({ id }) => id);
});

on("stage:updated", ({ moved }) => {
  for (const box of all("#calling, #pointing input")) {
    box.checked = !moved && !box.disabled && kept.includes(box.id);
  }
  update();
});

update();
