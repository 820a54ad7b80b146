// Keeps a player's page live, without losing what they have typed or opened in it.
import { openSheet } from "./dialogs.js";
import { follow } from "./live.js";

// htmx comes late if its first request failed.
const canSwap = new Promise((start) =>
  window.htmx ? start() : document.addEventListener("htmx:load", start),
);

function swap(region, html) {
  const ahead = region.closest("[data-ahead]")?.querySelector("input");
  const sheet = region.querySelector("dialog[data-stays-open][open]");
  // htmx gives the focus back to the element with the same id.
  htmx.swap(region, html, { swapStyle: "innerHTML", settleDelay: 0 });
  const field = ahead && document.getElementById(ahead.id);
  if (field) field.value = ahead.value;
  if (sheet) openSheet(document.getElementById(sheet.id));
}

export const send = follow(swap, { ready: canSwap });
