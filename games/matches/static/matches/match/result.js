// The final screen: who won, why the game ended and what the racks cost.
import { byId, fill, make, setText } from "../../board/widget/dom.js";
import { text, written } from "../../board/widget/text.js";
import { drawIcon } from "./seats.js";
/** @import {Result, Seat} from "../types.js" */

/**
 * @param {Result} result
 * @param {Seat[]} seats
 */
export function describeResult({ winners }, seats) {
  const names = winners.map((seat) => seats[seat].name);
  const last = names.pop() ?? "";
  return names.length
    ? text("shared win", { names: names.join(", "), last })
    : text("wins", { name: last });
}

/**
 * @param {Result} result
 * @param {Seat[]} seats
 */
export function drawResult(result, seats) {
  const deducted = result.seats.some(({ deduction }) => deduction > 0);
  document.body.classList.add("with-result");
  byId("result-panel").classList.toggle("no-costs", !deducted);
  const pictures = result.winners.map((seat) => drawIcon(seats[seat]));
  fill(byId("result-title"), ...pictures, " ", describeResult(result, seats));
  const why = [
    text(`ended ${result.reason}`),
    deducted && text("deductions"),
    result.winners.length > 1 && text("equal scores"),
  ];
  setText("result-why", why.filter(Boolean).join(" "));
  const rows = result.seats.map(({ played, deduction, score }, index) => {
    const seat = seats[index];
    const won = result.winners.includes(index);
    const note = won ? text("winner") : seat.resigned && text("resigned");
    const name = make(
      "th",
      "",
      drawIcon(seat),
      " ",
      seat.name,
      " ",
      note && make("small", "", note),
    );
    name.scope = "row";
    const figures = [played, -deduction, score];
    return make(
      "tr",
      won ? "winner" : "",
      name,
      ...figures.map((figure) => make("td", "", written(String(figure)))),
    );
  });
  fill(byId("result-rows"), ...rows);
}
