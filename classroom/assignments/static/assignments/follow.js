/** For a page, or a corner of one, that only shows what its feed sends. */

import { follow } from "./feed.js";

follow(/** @type {HTMLElement} */ (document.querySelector("[data-feed]")));
