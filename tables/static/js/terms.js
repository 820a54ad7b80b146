// Explains each of the game's words once, the first time that this browser meets it.
import { recall, remember } from "./memory.js";

const SHOWN_FOR = 7000;
const sentences = [...document.querySelectorAll("[data-explains]")];
const waiting = new Set();

function showNext() {
  for (const sentence of sentences) sentence.hidden = true;
  const [next] = waiting;
  if (!next) return;
  next.hidden = false;
  remember(`explained ${next.dataset.explains}`, true);
  setTimeout(() => {
    waiting.delete(next);
    showNext();
  }, SHOWN_FOR);
}

document.addEventListener("logged", ({ detail: lines }) => {
  // Nobody would read it in a tab that is hidden, or behind a sheet.
  if (document.hidden || document.querySelector("dialog[open]")) return;
  const wasIdle = waiting.size === 0;
  for (const { dataset } of lines) {
    const sentence = sentences.find((each) => each.dataset.explains === dataset.term);
    if (sentence && !recall(`explained ${dataset.term}`)) waiting.add(sentence);
  }
  if (wasIdle) showNext();
});
