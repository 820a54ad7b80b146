// Sharing and copying a link, with its data-text if it has one.
// Over plain HTTP browsers offer neither a share sheet nor the clipboard API.
import { words } from "./words.js";

function copyBySelecting(button, text) {
  const field = document.createElement("textarea");
  Object.assign(field, { value: text, readOnly: true, className: "unseen" });
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelecting(button, text)) return prompt(words.copy, text);
  }
  const label = button.querySelector("span");
  label.dataset.was ??= label.textContent;
  label.textContent = words.copied;
  setTimeout(() => {
    label.textContent = label.dataset.was;
  }, 1800);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-share], [data-copy]");
  if (!button) return;
  const { share, copy: url = share, text } = button.dataset;
  const whole = text ? `${text}\n${url}` : url;
  if (share && navigator.share) {
    // One text, because iOS drops a url that comes with a text. Closing the sheet rejects, and is no fault.
    navigator.share(text ? { text: whole } : { title: words.invitation, url }).catch(() => {});
  } else {
    copy(button, whole);
  }
});
