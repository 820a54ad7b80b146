// The You tab.
import "./invite.js";
