// The You tab.
import "./double_taps.js";
import "./invite.js";
