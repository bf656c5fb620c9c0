/** Takes a child to their table when the teacher seats them or lets the class play on. */

import { follow } from "./feed.js";

const root = /** @type {HTMLElement} */ (document.querySelector("[data-feed]"));
// A child who came home from a running game is not sent straight back to it.
let known = root.dataset.go;

follow(root, ({ go }) => {
  if (go && go !== known) location.assign(go);
  known = go ?? "";
});
