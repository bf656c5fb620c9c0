// The panel under the rack, where the board talks to the player.
import { byId, fill, make } from "./dom.js";
import { announce, spoken } from "./text.js";
import { drawSides } from "./working.js";
/** @import {Side} from "../types.js" */

/**
 * Show a message and announce it.
 * @param {string} message
 * @param {"good" | "bad" | "hint" | "plain"} [tone]
 * @param {(Node | null | false)[]} details
 */
export function tell(message, tone = "plain", ...details) {
  const panel = byId("feedback");
  panel.dataset.tone = tone;
  fill(panel, message ? make("p", "headline", message) : null, ...details);
  panel.scrollTop = 0;
  if (message) announce(message);
  // On a phone the panel may lie below the fold.
  if (tone === "bad" || tone === "hint") panel.querySelector("p")?.scrollIntoView({ block: "nearest" });
}

/** @param {{message: string, sides: Side[]}} refusal */
export function tellRefusal({ message, sides }) {
  tell(message, "bad", drawSides(sides));
  const steps = sides.flatMap((side) => side.steps);
  if (steps.length) announce(steps.map(spoken).join(". "));
}
