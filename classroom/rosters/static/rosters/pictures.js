/**
 * The picture pad: three taps sign a child in.
 * It is a plain script so that it listens before the pictures show, however slow the network.
 */
(() => {
  /** @type {HTMLButtonElement[]} */
  const chosen = [];

  /** @param {HTMLButtonElement} button @param {Element} place */
  function choose(button, place) {
    // No password repeats a picture, so a double tap counts once.
    if (chosen.includes(button)) return;
    const picture = /** @type {HTMLImageElement} */ (button.firstElementChild?.cloneNode());
    picture.alt = button.getAttribute("aria-label") ?? "";
    const field = Object.assign(document.createElement("input"), { type: "hidden", name: "picture", value: button.value });
    place.append(picture, field);
    button.setAttribute("aria-pressed", "true");
    chosen.push(button);
  }

  /** @param {NodeListOf<Element>} places */
  function takeBack(places) {
    chosen.pop()?.setAttribute("aria-pressed", "false");
    places[chosen.length].replaceChildren();
  }

  document.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (button?.form?.id !== "pad") return;
    const places = button.form.querySelectorAll("li");
    if (chosen.length === places.length) return;
    if ("undo" in button.dataset) takeBack(places);
    else choose(button, places[chosen.length]);
    if (chosen.length === places.length) button.form.submit();
  });
})();
