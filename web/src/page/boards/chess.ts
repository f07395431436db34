/** A chess game whose moves are messages on a channel. The rules are the program's. */

import { editPositions } from "../editing.js";
import { sentence } from "../messages.js";
import { type State, state, update } from "../state.js";
import {
  awaitsOrigin,
  type ChessPosition,
  newId,
  type Positions,
  setAside,
  UNKNOWN_ORIGIN,
  withOrigin,
  withPosition,
} from "../work.js";
import { type Ask, refreshBoard } from "./bench.js";
import { canUndo, converse, messageIn, type Standing, undone } from "./conversation.js";
import { partsOf, refusalOf, textOf } from "./terms.js";

export interface Piece {
  colour: string;
  kind: string;
  square: string;
}

export interface ChessView {
  origin?: string;
  /** `checked` is a colour, and `status` is that of `game_status/3`. */
  look?: { pieces: Piece[]; record: string; checked: string; status: string };
  standing?: Standing;
  /** The square of the piece that the user has picked up. */
  chosen?: string;
  /** The events between which a promotion has yet to choose. */
  promotions?: string[];
  /** A move that was not allowed, in long algebraic notation, until its reason is known. */
  refused?: string;
  remark?: string;
}

const SECONDS = 1;
const LETTERS: Record<string, string> = { king: "K", queen: "Q", rook: "R", bishop: "B", knight: "N", pawn: "P" };
const CASTLINGS: Record<string, string> = { Ke1g1: "O-O", Ke8g8: "O-O", Ke1c1: "O-O-O", Ke8c8: "O-O-O" };

/** The two squares of a move such as `e2-e4` or `e7-e8=queen`, and then any promotion. */
export const wordsOf = (event: string): string[] => messageIn(event).split(/[-=]/);

export function positionOf({ work, chess }: State): ChessPosition {
  const all = work.positions.chess ?? [];
  const origin = chess.origin ?? all[0]?.origin ?? UNKNOWN_ORIGIN;
  return all.find((position) => position.origin === origin) ?? { id: "", origin, person: "white", events: [] };
}

export const sharedChess = (): Positions => ({ chess: [positionOf(state)] });

export function movesFrom({ standing }: ChessView, from?: string, to?: string): string[] {
  const allowed = standing?.kind === "waits" ? standing.allowed : [];
  return allowed.filter((event) => wordsOf(event)[0] === from && wordsOf(event)[1] === to);
}

function store(change: Partial<ChessPosition>): void {
  editPositions({ chess: withPosition({ ...positionOf(state), ...change }, state.work.positions.chess) });
}

/** Drops all that the user was in the middle of. */
function show(change: ChessView = {}): void {
  const { origin, look, standing } = state.chess;
  update({ chess: { origin, look, standing, ...change } });
}

function goTo(change: Partial<ChessPosition>): void {
  store(change);
  show({ standing: undefined });
  refreshBoard();
}

/** A game in which the user has moved is kept. */
export function newGame(person: ChessPosition["person"]): void {
  const { id, events } = positionOf(state);
  goTo({ id: canUndo(events) ? newId() : id, person, events: [] });
}

export function earlierGame(): void {
  editPositions({ chess: setAside(positionOf(state), state.work.positions.chess) });
  goTo({});
}

export const undo = (): void => goTo({ events: undone(positionOf(state).events) });

export const play = (event: string): void => goTo({ events: [...positionOf(state).events, event] });

export const dropChoice = (): void => show();

export function choose(square: string): void {
  const { look, standing, chosen } = state.chess;
  if (state.boardStatus.kind !== "ready" || standing?.kind !== "waits") return;
  const { person } = positionOf(state);
  const [held, met] = [chosen, square].map((name) => look?.pieces.find((piece) => piece.square === name));
  const [only, ...others] = movesFrom(state.chess, chosen, square);
  if (only && others.length === 0) play(only);
  else if (only) show({ chosen, promotions: [only, ...others] });
  else if (met?.colour === person) show({ chosen: square === chosen ? undefined : square });
  else if (!held) show({ remark: `You play ${person}: first choose one of your pieces.` });
  else {
    const written = `${LETTERS[held.kind]}${held.square}${square}`;
    show({ refused: CASTLINGS[written] ?? written });
    refreshBoard();
  }
}

async function lookAt(ask: Ask, Events: string[]): Promise<void> {
  const [pieces, ...words] = partsOf((await ask("look(Events, Look)", { Events })).Look);
  const [record = "", checked = "", status = ""] = words.map(textOf);
  const placed = partsOf(pieces).map((piece) => {
    const [colour = "", kind = "", square = ""] = partsOf(piece).map(textOf);
    return { colour, kind, square };
  });
  update({ chess: { ...state.chess, look: { pieces: placed, record, checked, status } } });
}

export async function computeChess(ask: Ask): Promise<void> {
  const origin = textOf((await ask("origin(Origin)")).Origin);
  const all = state.work.positions.chess;
  if (awaitsOrigin(all)) editPositions({ chess: withOrigin(origin, all) });
  if (origin !== state.chess.origin) update({ chess: { origin } });
  const { person, events } = positionOf(state);
  await lookAt(ask, events);
  const standing = await converse(ask, {
    goal: "game(Channel, Colour, [])",
    values: { Colour: person === "white" ? "black" : "white" },
    seconds: SECONDS,
    events,
    onEvents: (events) => {
      store({ events });
      return lookAt(ask, events);
    },
  });
  update({ chess: { ...state.chess, standing } });
  const Text = state.chess.refused;
  if (!Text) return;
  const { Result } = await ask("objection(Events, Text, Result)", { Events: events, Text });
  show({ remark: `That move is refused. ${sentence(refusalOf(Result) ?? "the program's rules do not allow it")}` });
}
