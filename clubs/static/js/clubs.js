// The pages of clubs. Times are put into the reader's own zone and format here.
import { tellServer } from "./calendar.js";
import "./dialogs.js";
import "./invite.js";
import "./failures.js";
import "./notifications.js";

const DAY = { day: "numeric", month: "short" };
const { lang } = document.documentElement;
// The browser's own region says how dates are written, if it has the page's language.
const LOCALE = navigator.languages.find((each) => each.startsWith(lang.slice(0, 2))) ?? lang;
const STYLES = {
  day: DAY,
  date: { ...DAY, weekday: "short", year: "numeric" },
  moment: { ...DAY, weekday: "short", hour: "numeric", minute: "2-digit" },
};

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-style]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(LOCALE, STYLES[time.dataset.style]);
  }
}

function lookAfter(field) {
  const { offset, zone } = field.form.elements;
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const setOffset = () => {
    offset.value = field.value ? new Date(field.value).getTimezoneOffset() : "";
  };
  if (field.dataset.utc && field.value === field.defaultValue) {
    const when = new Date(field.dataset.utc);
    field.value = new Date(when - when.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
  setOffset();
  field.addEventListener("input", setOffset);
}

tellServer();
showLocalTimes();
document.querySelectorAll("[type=datetime-local]").forEach(lookAfter);
document.addEventListener("htmx:afterSwap", showLocalTimes);

// "Saved" is no longer true of a form that has been edited since.
document.addEventListener("input", ({ target }) => {
  target.form?.querySelector(".refusal")?.replaceChildren();
});

// A page that the Back button restores is as it was left, and may be out of date.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
