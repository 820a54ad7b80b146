// A party's phone. Finish at is a time on the host's own clock, so its forms say how that is set.
import "./awaited.js";
import "./ticks.js";

const MINUTE = 60_000;
const TWO_DAYS = 48 * 60;

const offsetAt = (minute) => -new Date(minute * MINUTE).getTimezoneOffset();

/** This browser's offset from UTC, and any change to it in the next two days. */
function zone() {
  const now = Math.floor(Date.now() / MINUTE);
  const offset = offsetAt(now);
  for (let minute = now; minute <= now + TWO_DAYS; minute++) {
    const later = offsetAt(minute);
    if (later !== offset) return { offset, changes_at: minute * 60, changes_to: later };
  }
  return { offset };
}

// In the capture phase, which comes before the form's command is sent.
document.addEventListener(
  "submit",
  ({ target: form }) => {
    if (!form.matches("[data-zoned]")) return;
    form.dataset.command = JSON.stringify({ ...JSON.parse(form.dataset.command), zone: zone() });
  },
  { capture: true },
);
