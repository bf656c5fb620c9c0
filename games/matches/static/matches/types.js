// The values and messages of docs/protocol.md. Only the type checker reads this file.

/** @typedef {"across" | "down"} Direction */
/** @typedef {Record<string, string>} Tiles */
/** @typedef {[Direction, string, string]} Pair */
/** @typedef {{tiles: Tiles, brackets: Pair[]}} Position */
/** @typedef {Position & {direction: Direction | null}} Move */

/**
 * @typedef {object} Layout
 * @property {string} game
 * @property {string[]} rows One character a square: . * d t D T, or the number that it bears.
 * @property {Record<string, number>} points
 * @property {string[]} blanks The faces that a blank may take.
 * @property {string[]} tray The free pieces beside the board.
 * @property {number} rack_size
 * @property {boolean} announce_score
 * @property {boolean} faint_numbers
 */

/** @typedef {{text: string, steps: string[], value: string}} Side */
/** @typedef {{square: string, face: string, points: number, touches: number, factor: number}} TileScore */
/** @typedef {{text: string, tiles: TileScore[], factors: number[], total: number}} LineScore */
/** @typedef {{lines: LineScore[], bonus: number, total: number}} Working */
/** @typedef {{text: string, true: boolean, sides: Side[]}} CheckedLine */

/** @typedef {{type: "ok", url?: string, working?: Working}} Ok */
/** @typedef {{type: "error", code: string, message: string}} Failure */
/** @typedef {{type: "rack", seat: number, rack: string[]}} Rack */
/** @typedef {{type: "preview", problem: string | null, note: string | null, score: number | null}} Preview */
/** @typedef {{type: "refused", reason: string, message: string, sides: Side[], steps: string[]}} Refused */
/** @typedef {{type: "hint", step: number, message: string, squares: string[], faces: string[], move: Move | null}} Hint */
/** @typedef {(Ok | Failure | Rack | Preview | Refused | Hint | State) & {re?: string}} Reply */
/** @typedef {{type: string, [field: string]: unknown}} Command */

/** @typedef {{name: string, icon: string | null, bot: boolean, score: number, resigned: boolean, time_factor: number}} Seat */
/** @typedef {{seat: number, kind: string, text?: string, count?: number, score: number}} Entry */
/** @typedef {{reason: string, winners: number[], seats: {played: number, deduction: number, score: number}[]}} Result */

/**
 * @typedef {object} Last
 * @property {number} seat
 * @property {string} kind
 * @property {string[]} squares
 * @property {Working | null} working
 * @property {number | null} announced
 * @property {{by: number, lines: CheckedLine[]} | null} challenge
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} version
 * @property {number} turn
 * @property {number | null} to_move
 * @property {Tiles} tiles
 * @property {Pair[]} brackets
 * @property {number} bag
 * @property {Seat[]} seats
 * @property {number} moves_from
 * @property {Entry[]} moves
 * @property {Last | null} last
 * @property {{seat: number, squares: string[], lines: string[], waiting: number[]} | null} pending
 * @property {number | null} seconds_left
 * @property {boolean} paused
 * @property {number | null} rounds_left
 * @property {boolean} hints
 * @property {Result | null} result
 * @property {{url: string | null} | null} rematch
 * @property {{seats: number[], rack: string[] | null, teacher: boolean}} you
 */

/** @typedef {{text: string, move: Move, message: string, sides: Side[], steps: string[]}} Try */
/** @typedef {{text: string, score: number, move: Move, best: boolean}} Better */
/** @typedef {{better: Better | null, was_best: boolean, unused: string[]}} Review */
/**
 * @typedef {Entry & {scores: number[], move: Move | null, working: Working | null,
 *   rack: string[] | null, hinted: boolean, tries: Try[], review: Review | null}} Turn
 */
/** @typedef {{seats: Seat[], result: Result | null, reviewed: boolean, turns: Turn[]}} Replay */

export {};
