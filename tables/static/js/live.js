// Keeps a page showing the table as it is now.
import { setTableTime } from "./clocks.js";
import { showCues } from "./cues.js";
import { replaceRegions, appendToLog } from "./regions.js";
import { connect } from "./socket.js";
import { reloadWhenHarmless } from "./upgrade.js";

const table = document.getElementById("table");
const banner = document.getElementById("connection");

setTableTime(Number(table.dataset.now));

/** `swap` puts HTML in a region, once `ready` resolves. Gives the function that sends a command. */
export function follow(swap, ready = Promise.resolve()) {
  return connect({
    path: table.dataset.socket,
    release: table.dataset.release,
    version: () => table.dataset.version,
    ready,
    onMessage(message) {
      if (message.outdated) reloadWhenHarmless();
      if (message.type === "Changed") {
        table.dataset.version = message.version;
        replaceRegions(message.regions, swap);
        appendToLog(message.log);
        showCues(message.cues);
      }
      setTableTime(message.now);
    },
    onState(state, reason = "Reconnecting…") {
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
