/** The live view and the projector only show what their feeds send. */

import { follow } from "./feed.js";

follow(/** @type {HTMLElement} */ (document.querySelector("[data-feed]")));
