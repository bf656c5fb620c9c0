/** @type {Record<string, string>} Other ways to type a sign. */
const ALIASES = { "*": "×", x: "×", X: "×", "·": "×", "/": "÷", ":": "÷", "−": "-" };

/**
 * The digit, sign, bracket or blank that a key stands for, if any.
 * @param {KeyboardEvent} event
 */
export function faceOfKey(event) {
  const shortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
  const face = ALIASES[event.key] ?? event.key;
  return !shortcut && /^[-\d+×÷=()?]$/.test(face) ? face : null;
}
