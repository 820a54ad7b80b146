// Any button or form with data-command sends it. A refusal is shown beside what was tried.
import { frontmost } from "./dialogs.js";

const REFUSAL_LASTS = 4500;
const READING_A_LETTER = 80;
const floating = document.getElementById("refusal");
const screen = floating.parentNode;
const unanswered = new WeakSet();
const latest = new WeakMap();
let timer = 0;

export function sendTapsWith(send) {
  async function attempt(source, fields = {}) {
    const place = source.getBoundingClientRect();
    floating.textContent = "";
    const refusal = await send({ ...JSON.parse(source.dataset.command), ...fields });
    const slot = source.querySelector(".refusal");
    if (slot) slot.textContent = refusal ?? "";
    else if (refusal) float(refusal, place);
    return !refusal;
  }

  // Pressing a button sends the number that was being typed. If that is refused, the press is too.
  let typed = null;

  document.addEventListener("mousedown", ({ target }) => {
    const field = document.activeElement;
    const unsent = field.matches("[data-eager] input") && field.value !== field.defaultValue;
    typed = null;
    if (!unsent || !target.closest("button[data-command]")) return;
    field.blur();
    typed = latest.get(field.form);
  });

  document.addEventListener("click", async ({ target, detail: taps, isTrusted }) => {
    const button = target.closest("button[data-command]");
    if (!button || unanswered.has(button)) return;
    unanswered.add(button);
    // A tap that early.js held comes straight after the number that it held.
    const number = isTrusted ? taps && typed : latest.get(document.querySelector("[data-eager][data-ahead]"));
    if (!number || (await number)) await attempt(button);
    unanswered.delete(button);
  });

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.dataset.command) return;
    event.preventDefault();
    const sent = attempt(form, Object.fromEntries(new FormData(form)));
    latest.set(form, sent);
    // Until the last of several quick taps is answered, the form is ahead of the server.
    form.toggleAttribute("data-ahead", true);
    const done = await sent;
    if (latest.get(form) !== sent) return;
    form.toggleAttribute("data-ahead", false);
    if (done && form.querySelector("[data-closes]")) form.closest("dialog").close();
    // A setting always ends up showing what the server has.
    if (done || "eager" in form.dataset) form.reset();
  });

  document.addEventListener("change", ({ target }) => target.closest("[data-eager]")?.requestSubmit());
}

function float(text, place) {
  const parent = frontmost() === document.body ? screen : frontmost();
  if (floating.parentNode !== parent) parent.append(floating);
  floating.textContent = text;
  const { width, height } = floating.getBoundingClientRect();
  const left = Math.min(place.left + (place.width - width) / 2, innerWidth - width - 8);
  const above = place.top - height - 8;
  floating.style.left = `${Math.max(left, 8)}px`;
  floating.style.top = `${above > 0 ? above : place.bottom + 8}px`;
  clearTimeout(timer);
  timer = setTimeout(() => (floating.textContent = ""), Math.max(REFUSAL_LASTS, text.length * READING_A_LETTER));
}
