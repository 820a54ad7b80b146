// Puts the server's HTML in place, touching only what differs.
const LONGEST_LOG = 200;
const log = document.getElementById("log");

export function replaceRegions(regions, swap) {
  const focused = document.activeElement;
  for (const [name, fingerprint, html] of regions) {
    const region = document.getElementById(name);
    if (!region || region.dataset.fingerprint === fingerprint) continue;
    region.dataset.fingerprint = fingerprint;
    swap(region, html);
  }
  if (focused !== document.body && document.activeElement === document.body) {
    // A control in a nested region comes back only after the region around it has been swapped.
    const copy = document.getElementById(focused.id);
    const next = copy && !copy.disabled ? copy : document.querySelector("button.die, #main:enabled");
    if (next) next.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("regions-replaced"));
}

/** Lines are only ever added, so a screen reader speaks each once and in order. */
export function appendToLog(html) {
  const before = log.children.length;
  log.insertAdjacentHTML("beforeend", html);
  const lines = [...log.children].slice(before);
  document.dispatchEvent(new CustomEvent("logged", { detail: lines }));
  // Lines from before a name was reset may have the old one, and those before a restore undone moves.
  const afresh = lines.filter((line) => line.querySelector(".afresh")).pop();
  while (afresh && afresh.previousElementSibling) log.firstElementChild.remove();
  while (log.children.length > LONGEST_LOG) log.firstElementChild.remove();
}
