// Points a page's back arrow, marked data-back, at the page that the player came from. The browser's
// own history would not do, since it also holds each step within a page, and forms that are spent.
// It runs in Chromium 68 too.
import { handedOver, handOver } from "./next_page.js";
import { words } from "./words.js";

const arrow = () => document.querySelector("a[data-back]");
const pathOf = (address) => new URL(address).pathname;
const withoutAnchor = (address) => address.split("#")[0];

// The addresses that led here, oldest first, and how this page is being left.
let trail = [];
let leaving = "onward";

function pickUpTheTrail() {
  const left = handedOver("trail") || { trail: [] };
  const here = left.trail.map(withoutAnchor).indexOf(withoutAnchor(location.href));
  if (here >= 0) return left.trail.slice(0, here);
  if (!document.referrer.startsWith(`${location.origin}/`)) return [];
  const isUnbroken = [pathOf(document.referrer), location.pathname].includes(left.path);
  return isUnbroken ? left.trail : [document.referrer];
}

function point() {
  const [link, previous] = [arrow(), trail[trail.length - 1]];
  if (!(link && previous)) return;
  const isMislabelled = link.hasAttribute("aria-label") && link.pathname !== pathOf(previous);
  if (isMislabelled) link.setAttribute("aria-label", words.back);
  link.href = previous;
}

function arrive() {
  leaving = "onward";
  trail = arrow() ? pickUpTheTrail() : [];
  // Another position in the explorer, or another page of a list, is the same page.
  while (trail.length > 0 && pathOf(trail[trail.length - 1]) === location.pathname) trail.pop();
  point();
}

function forTheNextPage() {
  const next = { onward: [...trail, location.href], form: trail, back: trail.slice(0, -1) };
  return { path: location.pathname, trail: next[leaving] };
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (link) leaving = link === arrow() ? "back" : "onward";
});
document.addEventListener("submit", ({ target }) => {
  if (target.getAttribute("method") === "post") leaving = "form";
});
for (const redrawn of ["htmx:afterSwap", "regions-replaced"])
  addEventListener(redrawn, point, true);
addEventListener("pageshow", ({ persisted }) => persisted && arrive());
handOver("trail", forTheNextPage);
arrive();
