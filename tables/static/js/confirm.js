// A command's button that has a data-warning asks first, in the one sheet that they all share.
import { openSheet } from "./dialogs.js";
import { fill, words } from "./words.js";

const sheet = document.getElementById("confirming");
const part = (name) => document.getElementById(`confirming-${name}`);

function ask(button) {
  part("title").textContent = fill(words.question, button.getAttribute("aria-label"));
  part("warning").textContent = button.dataset.warning;
  part("button").textContent = button.textContent;
  sheet.querySelector("form").dataset.command = button.dataset.command;
  openSheet(sheet);
}

// In the capture phase, so that the command is stopped before it is sent.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button[data-warning]");
    if (!button) return;
    event.stopImmediatePropagation();
    ask(button);
  },
  { capture: true },
);
