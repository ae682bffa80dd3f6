// The browser opens and closes sheets. This closes those that have done their job, opens one whose
// form was refused, and brings the board back into view after a tap far below it.

import { $, all, on } from "./dom.js";

const opened = (selector) => all(selector).filter((sheet) => sheet.matches(":popover-open"));
let fromBelow = false;

on("htmx:before:request", ({ ctx: { sourceElement } }) => {
  if ("background" in sourceElement.dataset) return;
  fromBelow = !!sourceElement.closest("#extra");
  if (sourceElement.closest(".docked") || !document.body.hidePopover) return;
  for (const sheet of opened(".sheet").reverse()) sheet.togglePopover(false);
});

on("stage:updated", () => {
  if (fromBelow && $("#grid").getBoundingClientRect().top < 0) scrollTo(0, 0);
  fromBelow = false;
});

$(".sheet.refused")?.showPopover?.();
