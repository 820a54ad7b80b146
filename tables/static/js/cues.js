// Moments and reactions: shown over the felt for as long as each asks, and never in the way of a tap.
const MOST_AT_ONCE = 12;
const cues = document.getElementById("cues");

export function showCues(html) {
  const arrivals = document.createElement("template");
  arrivals.innerHTML = html;
  for (const cue of [...arrivals.content.children]) {
    // Bots play faster than their notices fade, and a pile of them would cover the pot.
    if (cue.matches(".of-a-bot")) remove(cues.querySelector(".of-a-bot"));
    if (cue.matches(".moment")) dismissMoment();
    else if (cues.children.length >= MOST_AT_ONCE) continue;
    cue.style.setProperty("--across", `${20 + Math.random() * 60}%`);
    cues.append(cue);
    setTimeout(() => remove(cue), cue.dataset.lasts);
  }
  markMoment();
}

function remove(cue) {
  if (cue) cue.remove();
  markMoment();
}

function markMoment() {
  cues.parentElement.classList.toggle("in-a-moment", cues.querySelector(".moment:not(.brief)") !== null);
}

// Quick bots do not wait for a moment to end, and their dice must not land behind it.
document.addEventListener("logged", ({ detail: lines }) => {
  if (lines.some((line) => line.dataset.sound === "roll")) remove(cues.querySelector(".moment.scored, .moment.missed"));
});

export function dismissMoment() {
  remove(cues.querySelector(".moment"));
}
