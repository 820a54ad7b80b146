// The You tab.
import "./dialogs.js";
import "./invite.js";
