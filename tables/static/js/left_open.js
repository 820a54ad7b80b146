// Brings a page up to date when its player comes back to it: the name in its form, unless that has
// been edited, and each part that is marked data-refresh. A table's socket sees to everything else.
const field = (page, name) => page.querySelector(`input[type=hidden][name=${name}]`);
const shown = field(document, "shown");
const input = shown.form.querySelector("[name=name]");
const showsName = () => input.getClientRects().length > 0;

let fetching = null;
let showedName = showsName();

function takeName(fresh) {
  const { value } = field(fresh, "shown");
  if (input.value === shown.value) input.value = value;
  input.defaultValue = value;
  shown.value = value;
}

function take(fresh) {
  // The browser is another player now, as after Forget me.
  if (field(fresh, "page_key")?.value !== field(document, "page_key")?.value) {
    location.reload();
    return;
  }
  takeName(fresh);
  for (const part of document.querySelectorAll("[data-refresh]")) {
    const { innerHTML } = fresh.getElementById(part.id);
    if (part.innerHTML !== innerHTML) part.innerHTML = innerHTML;
  }
}

async function fetchPage() {
  const response = await fetch(location.href).catch(() => null);
  return response?.ok ? response.text().catch(() => "") : "";
}

async function refresh() {
  const hasParts = showsName() || document.querySelector("[data-refresh]");
  if (document.hidden || fetching || !hasParts) return;
  fetching = fetchPage();
  const text = await fetching;
  fetching = null;
  if (text) take(new DOMParser().parseFromString(text, "text/html"));
}

/** A copy that is already on its way may be from before the change. */
export async function refreshAfterChange() {
  await fetching;
  await refresh();
}

document.addEventListener("visibilitychange", refresh);
document.addEventListener("ban-lifted", refresh);
addEventListener("focus", refresh);
addEventListener("pageshow", (event) => event.persisted && refresh());
document.addEventListener("regions-replaced", () => {
  if (showedName === showsName()) return;
  showedName = showsName();
  if (showedName) refresh();
  // The form goes once its name has been taken, so that name is an edit no longer.
  else shown.value = input.value;
});
