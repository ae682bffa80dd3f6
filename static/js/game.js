// The entry for what a game's page needs beyond play.js.

import "./clocks.js";
import "./live.js";
import "./preferences.js";
import "./turn.js";
