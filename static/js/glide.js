// Flies a copy of each piece from where it was to where an update has put it.

const DURATION = 320;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
let origins = new Map();

function pieces() {
  const found = new Map();
  for (const use of document.querySelectorAll(':is(#board .board, #hand, #slots) use[href^="#p"]')) {
    const href = use.getAttribute("href");
    const place = document.querySelector(`#stage [data-piece="${href.slice(2)}"]`) ?? use.closest("#hand");
    const box = (place.querySelector(".piece") ?? place).getBoundingClientRect();
    const size = Math.min(box.width, box.height);
    const [x, y] = [box.x + (box.width - size) / 2 + scrollX, box.y + (box.height - size) / 2 + scrollY];
    found.set(href, { use, id: place.id, x, y, size });
  }
  return found;
}

function fly(href, from, to, delay) {
  const flyer = document.createElementNS(to.use.namespaceURI, "svg");
  flyer.setAttribute("viewBox", "0 0 100 100");
  flyer.setAttribute("class", "flyer");
  flyer.setAttribute("aria-hidden", "true");
  flyer.appendChild(document.createElementNS(to.use.namespaceURI, "use")).setAttribute("href", href);
  document.body.append(flyer);
  const at = ({ x, y, size }) => ({ transform: `translate(${x}px, ${y}px) scale(${size / 100})` });
  const flight = flyer.animate([at(from), at(to)], { duration: DURATION, delay, easing: "ease-in-out", fill: "both" });
  const hiding = to.use.animate({ opacity: [0, 0] }, DURATION + delay);
  const land = () => {
    flyer.remove();
    hiding.cancel();
  };
  flight.finished.then(land, land);
}

document.addEventListener("stage:leaving", () => (origins = pieces()));

document.addEventListener("stage:updated", () => {
  if (reduced.matches || document.hidden) return;
  const moved = [...pieces()].filter(([href, to]) => origins.has(href) && origins.get(href).id !== to.id);
  if (!moved.length) return;
  for (const flyer of document.querySelectorAll(".flyer")) flyer.getAnimations()[0]?.cancel();
  if (moved.length > 3) return;
  // When a whole turn arrives at once, the placement goes before the pick.
  for (const [href, to] of moved) {
    fly(href, origins.get(href), to, to.id === "hand" && moved.length > 1 ? 1.5 * DURATION : 0);
  }
});
