// Keeps a page showing the table as it is now.
import { drawClocks, setTableTime } from "./clocks.js";
import { showCues } from "./cues.js";
import { replaceRegions, appendToLog } from "./regions.js";
import { connect } from "./socket.js";
import { reloadWhenHarmless } from "./upgrade.js";
import { words } from "./words.js";

const table = document.getElementById("table");
const banner = document.getElementById("connection");

setTableTime(Number(table.dataset.now));

/** Of several changes to one region, only the last is drawn. */
function draw(changes, swap) {
  const regions = new Map();
  for (const region of [].concat(...changes.map((change) => change.regions))) {
    // It goes to the end, after any region that holds its place.
    regions.delete(region[0]);
    regions.set(region[0], region);
  }
  table.dataset.version = changes[changes.length - 1].version;
  replaceRegions(regions.values(), swap);
  drawClocks();
  appendToLog(changes.map((change) => change.log).join(""));
  showCues(changes.map((change) => change.cues).join(""));
}

/**
 * `swap` puts HTML in a region, once `ready` resolves. With a `rest`, changes that arrive within so
 * many milliseconds of a drawing are drawn together. Gives the function that sends a command.
 */
export function follow(swap, { ready = Promise.resolve(), rest = 0 }) {
  const waiting = [];
  let isResting = false;
  let version = table.dataset.version;

  function drawWaiting() {
    isResting = rest > 0 && waiting.length > 0;
    if (isResting) setTimeout(drawWaiting, rest);
    if (waiting.length > 0) draw(waiting.splice(0), swap);
  }

  return connect({
    path: table.dataset.socket,
    release: table.dataset.release,
    version: () => version,
    ready,
    onMessage(message) {
      setTableTime(message.now);
      if (message.outdated) reloadWhenHarmless();
      if (message.type === "Heartbeat") document.dispatchEvent(new CustomEvent("heartbeat", { detail: message }));
      if (message.type === "Changed") {
        version = message.version;
        waiting.push(message);
        if (!isResting) drawWaiting();
      }
    },
    onState(state, reason = words.reconnecting) {
      table.dataset.connection = state;
      const text = state === "lost" ? reason : "";
      // A screen reader would speak the same words again.
      if (banner.textContent !== text) banner.textContent = text;
      if (state === "live") document.dispatchEvent(new Event("connected"));
    },
  });
}

// The back button can bring this page back from the browser's cache, long out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
