// The pages of devices. A link's secret follows its #, so only a script can hand it to the server.
import { setTableTime } from "./clocks.js";
import "./dialogs.js";
import "./invite.js";

const opened = document.getElementById("opened");

function askWhoseLink() {
  const code = location.hash;
  if (!opened || !code) return;
  // The secret must not stay in the address bar, or behind the Back button.
  history.replaceState(null, "", location.pathname);
  window.htmx.ajax("POST", location.pathname, {
    source: opened,
    target: "#arrival",
    values: { code },
    // htmx would put the whole address here, and a proxy may log a request's headers.
    headers: { "HX-Current-URL": location.pathname },
  });
}

// A link's clock counts from the moment that its page was drawn.
setTableTime(0);
// A reload then asks for the page, and does not send its form again.
history.replaceState(null, "", location.href);

// Nor does the Back button show a secret again.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

addEventListener("hashchange", askWhoseLink);
// htmx comes late if its first request failed.
if (window.htmx) askWhoseLink();
else document.addEventListener("htmx:load", askWhoseLink, { once: true });
