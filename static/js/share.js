// Copy and Share buttons.

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain http has no clipboard API. Failing this too leaves the text selected, to copy by hand.
    field.select();
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-select]")) target.select();
  if (target.dataset.copy) {
    target.textContent = (await copy(document.getElementById(target.dataset.copy))) ? "Copied" : "Failed";
    setTimeout(() => (target.textContent = "Copy"), 2500);
  }
  if (target.dataset.share) {
    const url = document.getElementById(target.dataset.share).value;
    navigator.share({ title: "Play Quarto with me", url }).catch(() => {}); // rejects when dismissed
  }
});

document.documentElement.classList.toggle("can-share", "share" in navigator);
