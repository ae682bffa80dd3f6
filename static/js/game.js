// The entry for what a game's page needs beyond play.js.

import "./clocks.js";
import "./ending.js";
import "./live.js";
import "./sounds.js";
import "./turn.js";
