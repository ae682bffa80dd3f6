// Every word that a script shows comes from templates/_words.html, in the page's language.

const words = JSON.parse(document.getElementById("words").textContent);

export function word(key, values = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
