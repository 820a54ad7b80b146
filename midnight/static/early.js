// Runs before a page is drawn, and looks after it until its other scripts have run: it holds early
// taps, asks again for what failed to load, and tells a browser that is too old.
// It is no module, and uses nothing newer than ES2015, so that such a browser can run it.
(() => {
  const words = JSON.parse(document.getElementById("words").textContent);
  const ON_A_PHONE = {
    needs: ["selector(:has(a))", "(container-type: size)", "(grid-template-rows: subgrid)"],
    tooOld: words.tooOld,
  };
  const ON_A_TELEVISION = {
    needs: ["(display: contents)", "(gap: 0)"],
    tooOld: words.tooOldToWatch,
  };
  const FLOOR = "television" in document.documentElement.dataset ? ON_A_TELEVISION : ON_A_PHONE;
  const RETRY_AFTER = [200, 1000, 3000, 10000];
  const TRIES_BEFORE_TELLING = 3;

  // What has failed to load, by its first address, with how often.
  const missing = new Map();
  const notice = document.createElement("p");
  let held = [];
  let parsed = false;

  function tell(sentence) {
    notice.className = "page-notice";
    notice.setAttribute("role", "alert");
    notice.textContent = sentence;
    document.body.appendChild(notice);
  }

  const hasGivenUp = () => Array.from(missing.values()).some((n) => n >= TRIES_BEFORE_TELLING);

  /** How to do again what this event did, or nothing if the browser needs no script for it. */
  function replayOf(event) {
    const target = event.target;
    const button = target.closest("button");
    switch (event.type) {
      case "click":
        return button && !(button.form && button.type === "submit") && (() => button.click());
      case "submit":
        return (
          target.matches("[data-command], [hx-post]") &&
          (() => target.requestSubmit(event.submitter))
        );
      case "keydown":
        return (
          target === document.body &&
          /^(Digit|Numpad|Enter)/.test(event.code) &&
          !(event.ctrlKey || event.metaKey || event.altKey) &&
          (() => target.dispatchEvent(new KeyboardEvent("keydown", event)))
        );
      default:
        return target.closest("[data-command]") && (() => target.dispatchEvent(event));
    }
  }

  function hold(event) {
    const replay = (!parsed || missing.size > 0) && replayOf(event);
    if (!replay) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (hasGivenUp()) return;
    held.push(replay);
    const button = event.submitter || event.target.closest("button");
    if (button) button.classList.add("held");
  }

  function release() {
    for (const button of document.querySelectorAll(".held")) button.classList.remove("held");
    const replays = held;
    held = [];
    return replays;
  }

  function carryOn() {
    if (!parsed || missing.size > 0) return;
    notice.remove();
    // What was tapped after a sheet's button would have been behind that sheet.
    for (const replay of release()) if (!document.querySelector("dialog[open]")) replay();
  }

  function retry(failed) {
    const attribute = failed.src ? "src" : "href";
    const address = failed[attribute].split("?")[0];
    const failures = (missing.get(address) || 0) + 1;
    missing.set(address, failures);
    if (hasGivenUp()) {
      release();
      tell(words.incomplete);
    }
    // A clone of a script would not run, and a browser remembers the address of a failed module.
    const fresh = document.createElement(failed.tagName);
    for (const each of failed.attributes) fresh.setAttribute(each.name, each.value);
    fresh[attribute] = `${address}?try=${failures + 1}`;
    fresh.addEventListener("load", () => missing.delete(address) && carryOn());
    const pause = RETRY_AFTER[Math.min(failures, RETRY_AFTER.length) - 1];
    const again = () => setTimeout(() => failed.replaceWith(fresh), pause);
    // htmx never starts if it arrives between DOMContentLoaded and load.
    if (document.readyState === "complete") again();
    else addEventListener("load", again);
  }

  if (!(window.CSS && FLOOR.needs.every((feature) => CSS.supports(feature)))) {
    addEventListener("DOMContentLoaded", () => tell(FLOOR.tooOld));
    return;
  }

  for (const type of ["click", "submit", "keydown", "change"]) addEventListener(type, hold, true);
  document.addEventListener(
    "error",
    (event) => event.target.matches("script, [rel=stylesheet]") && retry(event.target),
    true,
  );
  // On the window, so that htmx, which listens on the document, has started.
  addEventListener("DOMContentLoaded", () => {
    parsed = true;
    carryOn();
  });
})();
