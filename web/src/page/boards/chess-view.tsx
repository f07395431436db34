import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { State } from "../state.js";
import { Button, classes } from "../views/controls.js";
import { hasEarlier } from "../work.js";
import {
  type ChessView,
  choose,
  dropChoice,
  earlierGame,
  movesFrom,
  newGame,
  play,
  positionOf,
  undo,
  wordsOf,
} from "./chess.js";
import { canUndo, endingText } from "./conversation.js";
import { Squares } from "./squares.js";
import { Status } from "./status.js";

const SIZE = 8;
const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));
const SYMBOLS: Record<string, string> = { king: "♚", queen: "♛", rook: "♜", bishop: "♝", knight: "♞", pawn: "♟" };
/** Keeps a symbol from being drawn as an emoji. */
const AS_TEXT = "\ufe0e";
const CAUSES: Record<string, string> = {
  checkmate: "Checkmate. ",
  stalemate: "Stalemate: the side to move has no legal move. ",
  insufficient_material: "Neither side has enough material to mate. ",
  fifty_moves: "Fifty moves have passed without a capture or a pawn's move. ",
  repetition: "This position has stood three times. ",
};

function verdict({ look, standing, remark }: ChessView): string {
  if (standing?.kind === "ends") return (CAUSES[look?.status ?? ""] ?? "") + endingText(standing.outcome);
  return remark ?? (look?.checked === "none" ? "Your move." : "Check. Your move.");
}

/** It takes the keyboard's focus, and gives it back to the square that had it. */
function Promotion({ events }: { events: string[] }): JSX.Element {
  const choice = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [own, square] = [choice.current, document.querySelector<HTMLElement>(".chess [tabindex='0']")];
    own?.querySelector("button")?.focus();
    return () => own?.contains(document.activeElement) && square?.focus();
  }, []);
  return (
    <div class="promotion" role="dialog" aria-label="Promote to" ref={choice}>
      {events.map((event) => (
        <Button key={event} onClick={() => play(event)}>
          {wordsOf(event)[2]}
        </Button>
      ))}
      <Button onClick={dropChoice}>Cancel</Button>
    </div>
  );
}

export function ChessBoard({ state }: { state: State }): JSX.Element {
  const { look, chosen, promotions } = state.chess;
  const { person, events } = positionOf(state);
  const [current, setCurrent] = useState<number>();
  const names = person === "white" ? SQUARES : SQUARES.toReversed();
  const marked = chosen ? [chosen] : wordsOf(events.at(-1) ?? "");
  const squares = names.map((name, index) => {
    const [row, column] = [Math.floor(index / SIZE), index % SIZE];
    const { colour = "", kind = "" } = look?.pieces.find(({ square }) => square === name) ?? {};
    const checked = kind === "king" && colour === look?.checked;
    const target = movesFrom(state.chess, chosen, name).length > 0;
    return {
      "aria-label": `${name} ${colour} ${kind}${checked ? ", in check" : ""}`.trim(),
      "aria-pressed": name === chosen,
      "data-rank": column === 0 ? name[1] : undefined,
      "data-file": row === SIZE - 1 ? name[0] : undefined,
      class: classes({
        dark: (row + column) % 2 === 1,
        [colour]: true,
        marked: marked.includes(name),
        target,
        checked,
      }),
      children: <span data-symbol={kind && SYMBOLS[kind] + AS_TEXT} />,
    };
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !chosen) return;
    event.preventDefault();
    dropChoice();
  };
  return (
    <>
      <div class="buttons">
        <Button onClick={() => newGame("white")}>Play white</Button>
        <Button onClick={() => newGame("black")}>Play black</Button>
        <Button onClick={undo} isOff={!canUndo(events)}>
          Undo
        </Button>
        {hasEarlier(positionOf(state), state.work.positions.chess) && (
          <Button onClick={earlierGame}>Earlier game</Button>
        )}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the buttons in it. */}
      <div class="table" onKeyDown={onKeyDown}>
        <Squares
          class="chess"
          label="Chess board"
          squares={squares}
          current={current ?? names.indexOf(person === "white" ? "e2" : "e7")}
          onMove={setCurrent}
          onPress={(index) => choose(names[index] ?? "")}
        />
        {promotions && <Promotion events={promotions} />}
      </div>
      <Status status={state.boardStatus}>{verdict(state.chess)}</Status>
      <small class="record">{look?.record}</small>
    </>
  );
}
