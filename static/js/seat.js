// Moves the secret from the address bar, which must stay safe to share, into the form.

function takeSecret() {
  if (!location.hash) return;
  document.getElementById("secret").value = location.hash.slice(1);
  document.getElementById("secret-field").hidden = true;
  history.replaceState(null, "", location.pathname);
}

addEventListener("hashchange", takeSecret);
takeSecret();
