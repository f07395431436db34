/** What a user has done with a program. Links and storage hold it as JSON, in which any key may be absent. */

export interface Work {
  program: string;
  query: string;
  /** The name of the board that goes with it, or nothing. */
  board: string;
  positions: Positions;
}

export interface Program extends Work {
  id: string;
  title: string;
  suggestions: string[];
}

/** A list has the latest first. The board shows the first one whose `origin` is what the program gives. */
export interface Positions {
  sudoku?: SudokuPosition[];
  chess?: ChessPosition[];
  /** The text of the moves. */
  cube?: string;
  /** The events so far, such as `receive(roll)`, in Prolog's syntax. */
  game?: string[];
}

export interface Kept {
  /** It stays the same through one puzzle or game. */
  id: string;
  /** The grid of the program's `puzzle/1`, or its start of a game. */
  origin: string;
}

/** A grid is a character for each cell: a digit, or a full stop. */
export interface SudokuPosition extends Kept {
  givens: string;
  entries: string;
  /** Digits that are typed become givens. */
  isSetting: boolean;
  /** What has been typed or pasted as the puzzle, until the grid is changed by hand. */
  text?: string;
}

export interface ChessPosition extends Kept {
  person: "white" | "black";
  events: string[];
}

const KEPT_POSITIONS = 20;
const GRID_SIZES = [4, 5, 6, 7, 8, 9];

export const newId = (): string => Math.random().toString(36).slice(2);

/** The first list, and then what only the second has. */
function joined<P extends Kept>(first: P[], second: P[] = []): P[] {
  return [...first, ...second.filter(({ id }) => first.every((it) => it.id !== id))].slice(0, KEPT_POSITIONS);
}

/** Puts a position first. One that the user has not touched before has no id yet. */
export function withPosition<P extends Kept>(position: P, all?: P[]): P[] {
  return joined([{ ...position, id: position.id || newId() }], all);
}

/** The origin of what the user does before the program has first been asked for one. */
export const UNKNOWN_ORIGIN = "";

export const awaitsOrigin = (all: Kept[] = []): boolean => all.some(({ origin }) => origin === UNKNOWN_ORIGIN);

export function withOrigin<P extends Kept>(origin: string, all: P[] = []): P[] {
  return all.map((position) => (position.origin === UNKNOWN_ORIGIN ? { ...position, origin } : position));
}

export const hasEarlier = ({ id, origin }: Kept, all: Kept[] = []): boolean =>
  all.some((it) => it.origin === origin && it.id !== id);

/** Puts a position last, so the one before it shows. */
export function setAside<P extends Kept>(position: P, all: P[] = []): P[] {
  return [...all.filter(({ id }) => id !== position.id), position];
}

/** One tab's positions, with the puzzles and games that only another has. */
export function merged(own: Positions, other: Positions = {}): Positions {
  return {
    ...own,
    ...(own.sudoku && { sudoku: joined(own.sudoku, other.sudoku) }),
    ...(own.chess && { chess: joined(own.chess, other.chess) }),
  };
}

/** Line breaks become those of the editor. */
export const withPlainBreaks = (text: string): string => text.replace(/\r\n?/g, "\n");

export const fieldsOf = (json: unknown): Record<string, unknown> => Object(json);

const isText = (json: unknown): json is string => typeof json === "string";
export const isTexts = (json: unknown): json is string[] => Array.isArray(json) && json.every(isText);
const isGrid = (json: unknown): json is string =>
  isText(json) && GRID_SIZES.some((size) => new RegExp(`^[.1-${size}]{${size * size}}$`).test(json));

function isSudokuPosition(json: unknown): json is SudokuPosition {
  const { id, origin, givens, entries, isSetting, text = "" } = fieldsOf(json);
  const hasGrids = isGrid(givens) && isGrid(entries) && givens.length === entries.length;
  return hasGrids && isText(id) && isText(origin) && typeof isSetting === "boolean" && isText(text);
}

function isChessPosition(json: unknown): json is ChessPosition {
  const { id, origin, person, events } = fieldsOf(json);
  return isText(id) && isText(origin) && (person === "white" || person === "black") && isTexts(events);
}

function readPositions(json: unknown): Positions {
  const { sudoku, chess, cube, game } = fieldsOf(json);
  return {
    ...(Array.isArray(sudoku) && { sudoku: sudoku.filter(isSudokuPosition) }),
    ...(Array.isArray(chess) && { chess: chess.filter(isChessPosition) }),
    ...(isText(cube) && { cube }),
    ...(isTexts(game) && { game }),
  };
}

/** The parts that are there, and well formed. */
export function readWork(json: unknown): Partial<Work> {
  const { program, query, board, positions } = fieldsOf(json);
  return {
    ...(isText(program) && { program: withPlainBreaks(program) }),
    ...(isText(query) && { query }),
    ...(isText(board) && { board }),
    ...(positions !== undefined && { positions: readPositions(positions) }),
  };
}

/** `undefined` unless it has a program and a query. */
export function readWholeWork(json: unknown): Work | undefined {
  const { program, query, board = "", positions = {} } = readWork(json);
  return program === undefined || query === undefined ? undefined : { program, query, board, positions };
}
