// WebKit can keep the old size's media queries when a phone is turned, on a page that has both
// viewport units and container queries (WebKit bug 310086). One more layout brings them up to date.
const page = document.documentElement;

addEventListener("resize", () => {
  page.style.width = "99%";
  page.getBoundingClientRect();
  page.style.width = "";
});
