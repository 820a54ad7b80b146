// What to say when a request fails. Without an answer, nobody can say that a form did not arrive.
import { refusalIn, words } from "./words.js";

/** `refusal` is the X-Refusal header, which our error pages have. The status is 0 for no answer. */
export function whyFormFailed(status, refusal) {
  return refusalIn(refusal) ?? (status >= 400 && status < 500 ? words.refused : words.noAnswer);
}

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail: { target, xhr, requestConfig } }) => {
    // What would have been added to the page has no place of its own for a sentence.
    if (target.id === "table") return;
    const refusal = xhr.getResponseHeader("X-Refusal");
    const isForm = requestConfig.verb === "post";
    target.textContent = isForm
      ? whyFormFailed(xhr.status, refusal)
      : (refusalIn(refusal) ?? words.notLoaded);
  });
}
