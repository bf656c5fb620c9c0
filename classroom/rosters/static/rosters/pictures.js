/** The picture pad: three taps sign a child in. */

const form = /** @type {HTMLFormElement} */ (document.getElementById("pad"));
const places = [...form.querySelectorAll("li")];
/** @type {HTMLButtonElement[]} */
const chosen = [];

/** @param {HTMLButtonElement} button */
function choose(button) {
  // No password repeats a picture, so a double tap counts once.
  if (chosen.includes(button)) return;
  const picture = /** @type {HTMLImageElement} */ (button.firstElementChild?.cloneNode());
  picture.alt = button.getAttribute("aria-label") ?? "";
  const field = Object.assign(document.createElement("input"), { type: "hidden", name: "picture", value: button.value });
  places[chosen.length].append(picture, field);
  button.setAttribute("aria-pressed", "true");
  chosen.push(button);
  if (chosen.length === places.length) form.submit();
}

function takeBack() {
  chosen.pop()?.setAttribute("aria-pressed", "false");
  places[chosen.length].replaceChildren();
}

form.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button || chosen.length === places.length) return;
  if ("undo" in button.dataset) takeBack();
  else choose(button);
});
