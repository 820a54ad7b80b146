// The big screen, which only watches.
import "./awake.js";
import "./live.js";

const fill = () => document.body.style.setProperty("--zoom", Math.min(innerWidth / 1280, innerHeight / 720));
addEventListener("resize", fill);
fill();
