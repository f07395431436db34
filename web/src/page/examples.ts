/** The programs that the playground comes with. */

import access from "../../../examples/access.pl";
import clinic from "../../../examples/clinic.pl";
import jobShop from "../../../examples/job_shop.pl";
import nim from "../../../examples/nim.pl";
import money from "../../../examples/send_more_money.pl";
import zebra from "../../../examples/zebra.pl";
import chess from "../../examples/chess.pl";
import constraints from "../../examples/constraints.pl";
import cube from "../../examples/cube.pl";
import dice from "../../examples/dice.pl";
import family from "../../examples/family.pl";
import ruler from "../../examples/ruler.pl";
import sudoku from "../../examples/sudoku.pl";
import type { Program } from "./work.js";

function example(id: string, title: string, program: string, suggestions: string[], board = ""): Program {
  return { id, title, program, query: suggestions[0] ?? "", suggestions, board, positions: {} };
}

export const EXAMPLES: [Program, ...Program[]] = [
  example("family", "A family", family, [
    "ancestor(ada, Who)",
    "why(ancestor(ada, eve))",
    "why_not(sibling(ben, dan))",
    "search_tree(grandparent(ada, Who))",
  ]),
  example("access", "Rules in sentences", access, [
    "why_not(may_open(bo, budget))",
    "why(may_open(ana, budget))",
    "may_open(Who, What)",
  ]),
  example("constraints", "Constraints", constraints, [
    "farm(Hens, Goats, 12, Legs)",
    "farm(Hens, Goats, 12, 34)",
    "explain(podium(Ann, Bob, Cyd))",
  ]),
  example("roster", "A roster with clashing wishes", clinic, ["clash", "main", "ask(4, [], _, [])"]),
  example("schedule", "The best schedule", jobShop, ["reasons", "main"]),
  example("ruler", "A long search", ruler, ["ruler(7, Marks)", "ruler(9, Marks)"]),
  example("money", "SEND + MORE = MONEY", money, ["main", "reasons"]),
  example("zebra", "Who owns the zebra?", zebra, ["main", "reasons"]),
  example("sudoku", "Sudoku, step by step", sudoku, ["hint(Hint)", "grade(Technique)"], "sudoku"),
  example("chess", "Chess", chess, ["mate('6k1/5ppp/8/8/8/8/8/R3K3 w - -', 1, Move)"], "chess"),
  example("dice", "A game with dice", dice, ["expected_score(21, Score)", "choice(19, 19, Choice)"], "game"),
  example("cube", "Rubik's cube", cube, ['explain_cube_order(3, "R U")', "group_size(['R', 'U'], Size)"], "cube"),
  example("nim", "Nim", nim, ["main"]),
  example("own", "Your own program", "", []),
];
