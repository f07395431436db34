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

/** A list has one position for each `origin` that the program has given, and the latest first. */
export interface Positions {
  sudoku?: SudokuPosition[];
  chess?: ChessPosition[];
  /** The text of the moves. */
  cube?: string;
  /** The events so far, such as `receive(roll)`, in Prolog's syntax. */
  game?: string[];
}

/** A grid is a character for each cell: a digit, or a full stop. */
export interface SudokuPosition {
  /** The grid of the program's `puzzle/1`. */
  origin: string;
  givens: string;
  entries: string;
  /** Digits that are typed become givens. */
  isSetting: boolean;
  /** What has been typed or pasted as the puzzle, until the grid is changed by hand. */
  text?: string;
}

export interface ChessPosition {
  /** The program's start. */
  origin: string;
  person: "white" | "black";
  events: string[];
}

const KEPT_ORIGINS = 5;
const GRID_SIZES = [4, 5, 6, 7, 8, 9];

/** Puts a position first, in place of any that has its origin. */
export function withPosition<P extends { origin: string }>(position: P, all: P[] = []): P[] {
  return [position, ...all.filter(({ origin }) => origin !== position.origin)].slice(0, KEPT_ORIGINS);
}

/** Line breaks become those of the editor. */
export const withPlainBreaks = (text: string): string => text.replace(/\r\n?/g, "\n");

export const fieldsOf = (json: unknown): Record<string, unknown> => Object(json);

const isText = (json: unknown): json is string => typeof json === "string";
const isTexts = (json: unknown): json is string[] => Array.isArray(json) && json.every(isText);
const isGrid = (json: unknown): json is string =>
  isText(json) && GRID_SIZES.some((size) => new RegExp(`^[.1-${size}]{${size * size}}$`).test(json));

function isSudokuPosition(json: unknown): json is SudokuPosition {
  const { origin, givens, entries, isSetting, text = "" } = fieldsOf(json);
  const hasGrids = isGrid(givens) && isGrid(entries) && givens.length === entries.length;
  return hasGrids && isText(origin) && typeof isSetting === "boolean" && isText(text);
}

function isChessPosition(json: unknown): json is ChessPosition {
  const { origin, person, events } = fieldsOf(json);
  return isText(origin) && (person === "white" || person === "black") && isTexts(events);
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
