// Counts down between updates. The server keeps the real time, and calls the flag.

let readAt = performance.now();

function tick() {
  for (const clock of document.querySelectorAll(".clock[data-ticking]")) {
    const seconds = Math.max(0, Math.ceil((clock.dataset.left - (performance.now() - readAt)) / 1000));
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.classList.toggle("low", seconds <= 20);
  }
}

document.addEventListener("stage:updated", () => {
  readAt = performance.now();
  tick();
});
setInterval(tick, 200);
