// The words that scripts say, which the page gives in its own language. It runs in Chromium 68 too.
export const words = JSON.parse(document.getElementById("words").textContent);

/** Puts the value in the sentence's one placeholder. */
export const fill = (sentence, value) => sentence.replace(/\{\w+\}/, () => value);

/** For an address, so that its answer is in this page's language, whatever has been picked since. */
export const LANGUAGE = `lang=${document.documentElement.lang}`;

/** The sentence in an X-Refusal header, if there is one. */
export const refusalIn = (header) => header && decodeURIComponent(header);
