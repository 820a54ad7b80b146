// Puts the server's HTML in place, touching only what differs.
import { openSheet } from "./dialogs.js";

const LONGEST_LOG = 200;
const log = document.getElementById("log");

export function replaceRegions(regions) {
  const hadFocus = document.activeElement !== document.body;
  for (const [name, fingerprint, html] of regions) {
    const region = document.getElementById(name);
    if (!region || region.dataset.fingerprint === fingerprint) continue;
    region.dataset.fingerprint = fingerprint;
    const ahead = region.closest("[data-ahead]")?.querySelector("input");
    const sheet = region.querySelector("dialog[data-stays-open][open]");
    // htmx gives the focus back to the element with the same id.
    htmx.swap(region, html, { swapStyle: "innerHTML", settleDelay: 0 });
    const field = ahead && document.getElementById(ahead.id);
    if (field) field.value = ahead.value;
    if (sheet) openSheet(document.getElementById(sheet.id));
  }
  if (hadFocus && document.activeElement === document.body) {
    document.querySelector("button.die, #main:enabled")?.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("regions-replaced"));
}

/** Lines are only ever added, so a screen reader speaks each once and in order. */
export function appendToLog(html) {
  const before = log.children.length;
  log.insertAdjacentHTML("beforeend", html);
  document.dispatchEvent(new CustomEvent("logged", { detail: [...log.children].slice(before) }));
  while (log.children.length > LONGEST_LOG) log.firstElementChild.remove();
}
