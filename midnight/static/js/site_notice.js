// The notice that a moderator has posted. A table hears of it by its socket, and other pages ask.
import { recall, remember } from "./memory.js";

const ASKS_EVERY = 30000;
const banner = document.getElementById("site-notice");
const words = banner.querySelector("p");
const isBigScreen = "television" in document.documentElement.dataset;
let shown = null;

function show(notice) {
  shown = JSON.stringify(notice);
  banner.hidden = !notice || (!isBigScreen && shown === recall("hidden notice"));
  if (notice && words.textContent !== notice.text) words.textContent = notice.text;
}

async function ask() {
  if (document.hidden) return;
  const answer = await fetch(banner.dataset.source)
    .then((response) => response.json())
    .catch(() => null);
  if (answer) show(answer.notice);
}

banner.querySelector("button").addEventListener("click", () => {
  remember("hidden notice", shown);
  banner.hidden = true;
});

show(JSON.parse(banner.dataset.notice));
if (document.querySelector("[data-socket]")) {
  document.addEventListener("heartbeat", ({ detail }) => show(detail.notice));
} else {
  setInterval(ask, ASKS_EVERY);
  document.addEventListener("visibilitychange", ask);
}
