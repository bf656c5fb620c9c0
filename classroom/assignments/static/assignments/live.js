/** The live view and the projector. */

import { follow } from "./feed.js";

follow(/** @type {HTMLElement} */ (document.querySelector("[data-feed]")));
