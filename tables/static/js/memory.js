// What this browser remembers. Where storage is forbidden or full, that lasts as long as the page.
const fallback = new Map();

export function recall(key) {
  // A full storage still gives the value from before it filled.
  if (fallback.has(key)) return fallback.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}
