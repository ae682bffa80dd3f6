// A game's conveniences, kept in this browser: confirming moves, and a sound on one's turn.

import { $, all, on } from "./dom.js";
import { tell } from "./notice.js";
import { word } from "./words.js";

const box = (name) => $(`[data-preference=${name}]`);

for (const input of all("[data-preference]")) {
  const name = input.dataset.preference;
  try {
    input.checked = localStorage.getItem(name) === "true";
    input.addEventListener("change", () => localStorage.setItem(name, input.checked));
  } catch {
    // Storage is blocked, so the choice lasts as long as the page.
  }
}

let chosen = null;

function choose(id) {
  document.getElementById(chosen)?.classList.remove("chosen");
  document.getElementById(id)?.classList.add("chosen");
  chosen = id;
}

on("move:tapped", (button, event) => {
  if (!box("confirm").checked || button.id === chosen) return choose(null);
  event.preventDefault();
  choose(button.id);
  tell(button.closest("#grid") ? word("confirmCell", { cell: button.id }) : word("confirmPiece"));
});

let audio;

function chime() {
  if (!box("sound").checked) return;
  audio ??= new AudioContext();
  audio.resume();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, audio.currentTime + 0.05, 0.08);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.6);
}

on("stage:updated", ({ before, now }) => {
  choose(now.version === before.version ? chosen : null);
  if ("myTurn" in now && !("myTurn" in before)) chime();
});

box("sound").addEventListener("change", chime);
