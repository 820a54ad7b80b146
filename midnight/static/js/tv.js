// The big screen, which only watches.
import "./live.js";
