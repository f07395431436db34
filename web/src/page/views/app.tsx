import type { JSX } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { BOARDS } from "../boards/all.js";
import type { Board } from "../boards/bench.js";
import type { State } from "../state.js";
import { Console } from "./console.js";
import { Editor } from "./editor.js";
import { Header } from "./header.js";

/** A board draws what the user's program gives it. If it cannot, the rest of the page goes on. */
function Bench({ board, state }: { board: Board; state: State }): JSX.Element {
  const [error, forgetError] = useErrorBoundary();
  useLayoutEffect(() => void (error && forgetError()), [state.boardStatus]);
  return (
    <section id="board" aria-label="Board" tabIndex={-1}>
      <div class="bench">
        {error ? <p class="error">The board cannot draw what the program gives it.</p> : <board.View state={state} />}
      </div>
    </section>
  );
}

export function App({ state }: { state: State }): JSX.Element {
  const board = BOARDS.get(state.work.board);
  return (
    <>
      <Header state={state} />
      <main class={board && "with-board"}>
        {board && <Bench key={`board ${state.opening}`} board={board} state={state} />}
        <Editor key={`editor ${state.opening}`} program={state.work.program} checked={state.checked} />
        <Console key={`console ${state.opening}`} state={state} />
      </main>
    </>
  );
}
