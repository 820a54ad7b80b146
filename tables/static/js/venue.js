// At a club's table, Share on the podium sends the club's own text. It is fetched beforehand,
// because a share sheet opens only straight after a tap.
const address = document.getElementById("table").dataset.venueShare;
const asked = new WeakSet();

async function fetchText() {
  const button = document.getElementById("share-standings");
  if (!address || !button || asked.has(button)) return;
  asked.add(button);
  const response = await fetch(address).catch(() => null);
  if (!response) asked.delete(button);
  else if (response.status === 200) Object.assign(button.dataset, await response.json());
}

document.addEventListener("regions-replaced", fetchText);
fetchText();
