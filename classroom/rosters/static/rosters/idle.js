/** Asks "Still Ana?" when nobody has touched the device for a while, even across reloads. */

const IDLE_MS = 10 * 60 * 1000;
const CHECK_MS = 5000;
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("still-here"));
// Signing in counts as a touch, so each login has a time of its own.
const KEY = `sumtiles.touched.${dialog.dataset.login}`;
let touched = Date.now();

function lastTouch() {
  try {
    return Number(localStorage.getItem(KEY)) || touched;
  } catch {
    return touched;
  }
}

function touch() {
  if (dialog.open) return;
  touched = Date.now();
  try {
    localStorage.setItem(KEY, String(touched));
  } catch {
    // Without storage, this page's own time serves.
  }
}

function check() {
  if (Date.now() - lastTouch() > IDLE_MS && !dialog.open) dialog.showModal();
}

for (const type of ["pointerdown", "keydown", "click"]) document.addEventListener(type, touch, true);
dialog.addEventListener("close", touch);
document.addEventListener("visibilitychange", check);
setInterval(check, CHECK_MS);
check();
touch();
