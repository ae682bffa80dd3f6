// Keeps the buttons around the board doing what the hand meant, though updates move them about.

const $ = (selector) => document.querySelector(selector);
const MOST_STEPS_AHEAD = 6;
const waitingSteps = [];
let fromBelow = false;

document.addEventListener(
  "click",
  (event) => {
    const step = event.target.closest("[data-key]");
    // The reply to a double click's first half may put another button under its second.
    const repeated = event.detail > 1 && !step && event.target.closest("#actions :is(a, button)");
    const early = step && $("[data-key].pending");
    if (early && waitingSteps.length < MOST_STEPS_AHEAD) waitingSteps.push(step.id);
    if (!repeated && !early) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.sourceElement.dataset.key) return;
  setTimeout(() => {
    const next = document.getElementById(waitingSteps.shift());
    if (next?.href) next.click();
    else waitingSteps.length = 0;
  });
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.hasAttribute("data-background")) return;
  fromBelow = !!ctx.sourceElement.closest("#extra");
  if (!ctx.sourceElement.closest("#resigning")) $("#resigning")?.removeAttribute("open");
});

// On a small screen, what has just changed may be out of sight.
document.addEventListener("stage:updated", ({ detail: { before, now } }) => {
  if (fromBelow && $("#prompt").getBoundingClientRect().top < 0) scrollTo(0, 0);
  fromBelow = false;
  if (now.title !== before.title) $(".offer:has(bdi)")?.scrollIntoView({ block: "nearest" });
});
