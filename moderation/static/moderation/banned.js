// When a page loses its seat, asks whether a ban is why, and shows the answer.
import { closeSheets, openSheet } from "../js/dialogs.js";

const ASKS_EVERY = 5000;
const seated = () => document.getElementById("menu-button") !== null;
let wasSeated = seated();

async function awaitLifting(sheet) {
  const answer = await fetch("/ban").catch(() => null);
  if (answer?.status !== 204) return setTimeout(awaitLifting, ASKS_EVERY, sheet);
  sheet.remove();
  document.dispatchEvent(new Event("ban-lifted"));
}

new MutationObserver(async () => {
  const lostSeat = wasSeated && !seated();
  wasSeated = seated();
  if (!lostSeat) return;
  closeSheets();
  await htmx.ajax("GET", "/ban", { target: "#table", swap: "beforeend" });
  const sheet = document.getElementById("banned");
  openSheet(sheet);
  if (sheet) awaitLifting(sheet);
}).observe(document.getElementById("bar"), { childList: true });
