// On a small screen, what has just changed may be out of sight or behind an open question.

import { $, all, on } from "./dom.js";

let fromBelow = false;
let hadOffer = false;

on("htmx:before:request", ({ ctx: { sourceElement } }) => {
  if ("background" in sourceElement.dataset) return;
  fromBelow = !!sourceElement.closest("#extra");
  for (const question of all("details[data-question]")) {
    if (!question.contains(sourceElement)) question.open = false;
  }
});

on("stage:leaving", () => {
  hadOffer = !!$("[data-offer]");
});

on("stage:updated", () => {
  if (fromBelow && ($("#hand") ?? $("#grid"))?.getBoundingClientRect().top < 0) scrollTo(0, 0);
  fromBelow = false;
  if (!hadOffer) $("[data-offer]")?.scrollIntoView({ block: "nearest" });
});
