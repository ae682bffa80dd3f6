// Keeps the line under each way to play true to its options.

document.addEventListener("change", ({ target: { form } }) => {
  const summary = form?.querySelector("[data-summary]");
  const chosen = [...(form?.querySelectorAll(":checked + span") ?? [])].slice(0, 2);
  if (summary) summary.textContent = chosen.map((label) => label.textContent).join(" · ");
});
