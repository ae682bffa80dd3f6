// A game's conveniences, kept in this browser: confirming moves, and being told of one's turn.

const boxes = Object.fromEntries(
  [...document.querySelectorAll("[data-preference]")].map((box) => [box.dataset.preference, box]),
);

for (const [name, box] of Object.entries(boxes)) {
  try {
    box.checked = localStorage.getItem(name) === "true";
    box.addEventListener("change", () => localStorage.setItem(name, box.checked));
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
}

let chosen = null;

document.addEventListener(
  "submit",
  (event) => {
    const button = event.submitter;
    if (!boxes.confirm.checked || !button?.closest("#grid, #slots") || button.id === chosen) return;
    event.preventDefault();
    event.stopPropagation();
    choose(button.id);
    const detail = `Tap ${button.name === "cell" ? button.value : "the piece"} again to confirm.`;
    document.dispatchEvent(new CustomEvent("stage:notify", { detail }));
  },
  true,
);

function choose(id) {
  document.querySelector(".chosen")?.classList.remove("chosen");
  document.getElementById(id)?.classList.add("chosen");
  chosen = id;
}

let audio;

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, audio.currentTime + 0.05, 0.08);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.6);
}

function showTurn(state) {
  const icon = document.getElementById("icon");
  const href = "myTurn" in state ? icon.dataset.turn : icon.dataset.usual;
  if (icon.getAttribute("href") !== href) icon.href = href;
}

document.addEventListener("stage:updated", ({ detail: { before, now } }) => {
  choose(now.say === before.say ? chosen : null);
  showTurn(now);
  if (boxes.sound.checked && "myTurn" in now && !("myTurn" in before)) chime();
});

boxes.sound.addEventListener("change", () => boxes.sound.checked && chime());
showTurn(document.getElementById("stage").dataset);
