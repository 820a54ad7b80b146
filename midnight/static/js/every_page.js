// What every page of the site loads.
import "./install.js";
import "./language.js";
import "./site_notice.js";
import "./taps.js";
import "./way_back.js";
import "./zone.js";
