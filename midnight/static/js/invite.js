// Sharing and copying a table's link. Over plain HTTP browsers offer neither modern way.
async function copy(button, link) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    const field = Object.assign(document.createElement("input"), { value: link, readOnly: true, className: "unseen" });
    button.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    if (!copied) return prompt("Copy this link:", link);
  }
  const label = button.querySelector("span");
  label.dataset.was ??= label.textContent;
  label.textContent = "Copied";
  setTimeout(() => (label.textContent = label.dataset.was), 1800);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-share], [data-copy]");
  if (!button) return;
  const { share, copy: link = share } = button.dataset;
  // Closing the share sheet rejects, and is no fault.
  if (share && navigator.share) navigator.share({ title: "Play Midnight with me", url: link }).catch(() => {});
  else copy(button, link);
});
