/** The programs that the playground comes with. */

import nim from "../../../examples/nim.pl";
import money from "../../../examples/send_more_money.pl";
import zebra from "../../../examples/zebra.pl";
import chess from "../../examples/chess.pl";
import constraints from "../../examples/constraints.pl";
import cube from "../../examples/cube.pl";
import family from "../../examples/family.pl";
import sudoku from "../../examples/sudoku.pl";
import type { Shared } from "./link.js";

export interface Example extends Shared {
  id: string;
  title: string;
  suggestions: string[];
}

function example(id: string, title: string, program: string, suggestions: string[], board?: string): Example {
  return { id, title, program, query: suggestions[0] ?? "", suggestions, board };
}

export const EXAMPLES: [Example, ...Example[]] = [
  example("family", "A family", family, [
    "ancestor(ada, Who)",
    "why(ancestor(ada, eve))",
    "why_not(sibling(ben, dan))",
    "search_tree(grandparent(ada, Who))",
  ]),
  example("constraints", "Constraints", constraints, [
    "farm(Hens, Goats, 12, Legs)",
    "farm(Hens, Goats, 12, 34)",
    "explain(podium(Ann, Bob, Cyd))",
  ]),
  example("money", "SEND + MORE = MONEY", money, ["main", "reasons"]),
  example("zebra", "Who owns the zebra?", zebra, ["main", "reasons"]),
  example("sudoku", "Sudoku, step by step", sudoku, ["hint(Hint)", "grade(Technique)"], "sudoku"),
  example("chess", "Chess", chess, ["mate('6k1/5ppp/8/8/8/8/8/R3K3 w - -', 1, Move)"], "chess"),
  example("cube", "Rubik's cube", cube, ['explain_cube_order(3, "R U")', "group_size(['R', 'U'], Size)"], "cube"),
  example("nim", "Nim", nim, ["main"]),
  example("own", "Your own program", "", []),
];
