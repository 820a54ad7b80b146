// The elements that a locator's steps lead to. A pattern is a regular expression and its flags.
(steps) => {
  const ROLES = {
    button: "button:not([role])",
    checkbox: "[type=checkbox]",
    dialog: "dialog",
    heading: "h1, h2, h3",
    img: "img",
    link: "a[href]",
    list: "ul, ol",
    listitem: "li",
    main: "main",
    radio: "[type=radio]",
    searchbox: "[type=search]",
    textbox: "input:not([type]), [type=text], [type=password], textarea",
  };
  const all = (roots, css) => roots.flatMap((root) => [...root.querySelectorAll(css)]);
  const fits = (text, pattern) => new RegExp(...pattern).test(text.replace(/\s+/g, " ").trim());
  const isShown = (part) => part.getClientRects().length > 0;
  // Not innerText, which has the capitals that a style gives it.
  const wordsOf = (node) => {
    if (!(node instanceof Element)) return node.textContent;
    const { display } = getComputedStyle(node);
    if (display === "none" || node.getAttribute("aria-hidden")) return "";
    const words = [...node.childNodes].map(wordsOf).join("");
    return display === "inline" ? words : ` ${words} `;
  };
  const nameOf = (part) =>
    part.getAttribute("aria-label") ??
    document.getElementById(part.getAttribute("aria-labelledby"))?.textContent ??
    wordsOf(part.labels?.[0] ?? part);
  const STEPS = {
    css: all,
    or: (parts, others) => [...parts, ...follow(others)],
    role: (roots, role) =>
      all(roots, `:is(${ROLES[role] ?? ""}), [role=${role}]`).filter(
        (part) => isShown(part) && !part.closest("[aria-hidden=true]"),
      ),
    name: (parts, pattern) => parts.filter((part) => fits(nameOf(part), pattern)),
    matches: (parts, css) => parts.filter((part) => part.matches(css)),
    holds: (parts, pattern) => parts.filter((part) => fits(part.textContent, pattern)),
    innermost: (parts) =>
      parts.filter((part) => !parts.some((other) => other !== part && part.contains(other))),
    shown: (parts) => parts.filter(isShown),
    nth: (parts, place) => [parts.at(place)].filter(Boolean),
  };
  const follow = (path) =>
    path.reduce((parts, [step, what]) => [...new Set(STEPS[step](parts, what))], [document]);
  return follow(steps);
};
