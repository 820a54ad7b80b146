// The home page.
import "./colours.js";

// A double tap on Start a table must not open two.
let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < 1000) event.preventDefault();
  else sentAt = event.timeStamp;
});

// A name typed on one side is still there on the other.
const name = document.getElementById("name");
const DRAFT = "name-draft";

try {
  name.value = sessionStorage.getItem(DRAFT) ?? name.value;
  sessionStorage.removeItem(DRAFT);
  document.querySelector("nav.choice").addEventListener("click", ({ target }) => {
    if (target.matches("a")) sessionStorage.setItem(DRAFT, name.value);
  });
} catch {
  // A browser that blocks storage has the saved name, which will do.
}
