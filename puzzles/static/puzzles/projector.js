// Today's puzzle on the wall, with the answer that the teacher has picked.
import { Board } from "../matches/widget/board.js";
import { embedded } from "../matches/widget/dom.js";
import { tell } from "../matches/widget/feedback.js";
import { drawWorking } from "../matches/widget/working.js";
/** @import {Move, Position, Working} from "../matches/types.js" */

/** @type {{position: Position, rack: string[], move: Move | null, working: Working | null}} */
const { position, rack, move, working } = embedded("shown");
new Board().show(position, { rack, proposed: move });
if (working) tell("", "good", drawWorking(working));
