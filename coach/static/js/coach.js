// The coach's card. The server has priced every keep, so a selection is only looked up.
import { select, selection } from "./dice.js";
import { fill } from "./words.js";

// On a laptop the card has a column of its own, and stays open.
const roomy = matchMedia("(min-width: 1000px)");
let open = false;
let spoken = null;

const key = (faces) => [...faces].sort().join("");

function showCard() {
  document.getElementById("coach-line")?.setAttribute("aria-expanded", open || roomy.matches);
}

function showPrice() {
  const place = document.getElementById("price");
  if (!place) return;
  const [figure, verdict] = place.children;
  const price = JSON.parse(place.dataset.prices).find(({ keep }) => key(keep) === key(selection()));
  figure.dataset.unselected ??= figure.textContent;
  figure.textContent = price?.figure ?? figure.dataset.unselected;
  verdict.textContent = price?.verdict ?? "";
  verdict.classList.toggle("costly", Boolean(price?.costly));
}

/** The card is replaced whole, so its headline is spoken from a place that stays. */
function speak() {
  const headline = document.querySelector("[data-spoken]");
  if (!headline || headline === spoken) return;
  spoken = headline;
  const voice = document.getElementById("coach-voice");
  voice.replaceChildren(fill(voice.dataset.says, headline.textContent));
}

function refresh() {
  showCard();
  showPrice();
  speak();
}

document.addEventListener("click", ({ target }) => {
  const use = target.closest("[data-selects]");
  if (use) {
    select(JSON.parse(use.dataset.selects));
    // So that Enter keeps these dice, as it does after any other way of selecting them.
    document.getElementById("main").focus({ preventScroll: true });
  }
  if (!target.closest("#coach-line")) return;
  open = !open;
  showCard();
});
roomy.addEventListener("change", showCard);
document.addEventListener("selection-changed", showPrice);
document.addEventListener("regions-replaced", refresh);
refresh();
