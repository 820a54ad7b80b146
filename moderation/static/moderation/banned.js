// When a page loses its seat, asks whether a ban is why, and shows the answer.
const seated = () => document.getElementById("menu-button") !== null;
let wasSeated = seated();

new MutationObserver(async () => {
  const lostSeat = wasSeated && !seated();
  wasSeated = seated();
  if (!lostSeat) return;
  document.getElementById("menu").togglePopover(false);
  await htmx.ajax("GET", "/ban", { target: "#table", swap: "beforeend" });
  document.getElementById("banned")?.showModal();
}).observe(document.getElementById("bar"), { childList: true });
