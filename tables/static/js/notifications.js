// The switch for notices. It is on when the browser and the server both have this subscription.
const form = document.getElementById("notifications");
const button = form?.querySelector("[role=switch]");
let isBusy = false;

/** What stands in the way, as the name of the sentence that says so. */
function obstacle() {
  if (!isSecureContext) return "insecure";
  if (navigator.serviceWorker && window.PushManager && window.Notification) return null;
  // Only iOS has this property, and only an app on its home screen can get notices.
  return navigator.standalone === false ? "tab" : "unsupported";
}

function show(isOn, sentence = "works") {
  button.setAttribute("aria-checked", isOn);
  for (const each of form.querySelectorAll("[data-when]"))
    each.hidden = each.dataset.when !== sentence;
}

async function post(action, fields = {}) {
  const body = new URLSearchParams([...new FormData(form), ...Object.entries(fields)]);
  const response = await fetch(`/notices/${action}`, { method: "POST", body });
  return response.json();
}

async function subscription() {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.pushManager.getSubscription();
}

async function switchOn() {
  // This comes first, because Safari asks only straight after a tap.
  if ((await Notification.requestPermission()) !== "granted") return show(false, "blocked");
  await navigator.serviceWorker.register("/worker.js");
  const [{ key }, { pushManager }] = await Promise.all([
    post("key"),
    navigator.serviceWorker.ready,
  ]);
  // An earlier one may be dead, or for another key.
  await (await subscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = made.toJSON();
  const { on, refused } = await post("on", { endpoint, ...keys });
  form.querySelector("[data-when=refused]").textContent = refused ?? "";
  show(on, on ? "works" : "refused");
}

async function switchOff() {
  await post("off");
  show(false);
  await (await subscription())?.unsubscribe().catch(() => {});
}

async function toggle() {
  if (isBusy || obstacle()) return;
  const wasOn = button.getAttribute("aria-checked") === "true";
  isBusy = true;
  await (wasOn ? switchOff() : switchOn()).catch(() => show(wasOn, "failed"));
  isBusy = false;
}

async function refresh() {
  if (isBusy || document.hidden) return;
  const endpoint = (await subscription())?.endpoint;
  const { on } = endpoint ? await post("state", { endpoint }) : { on: false };
  if (!isBusy && String(on) !== button.getAttribute("aria-checked")) show(on);
}

if (form && obstacle()) {
  show(false, obstacle());
  button.setAttribute("aria-disabled", true);
} else if (form) {
  const refreshQuietly = () => refresh().catch(() => {});
  button.addEventListener("click", toggle);
  document.addEventListener("visibilitychange", refreshQuietly);
  refreshQuietly();
}
