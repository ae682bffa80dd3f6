// Enter would press the form's first button, but whoever types a name means to invite a friend.

document.querySelector("[name=name]").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  document.querySelector("[value=friend]").click();
});
