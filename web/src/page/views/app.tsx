import type { JSX } from "preact";
import { BOARDS } from "../boards/all.js";
import type { State } from "../state.js";
import { Console } from "./console.js";
import { Editor } from "./editor.js";
import { Header } from "./header.js";

export function App({ state }: { state: State }): JSX.Element {
  const board = BOARDS.get(state.work.board);
  return (
    <>
      <Header state={state} />
      <main class={board && "with-board"}>
        {board && (
          <section id="board" aria-label="Board" key={`board ${state.opening}`}>
            <div class="bench">
              <board.View state={state} />
            </div>
          </section>
        )}
        <Editor key={`editor ${state.opening}`} program={state.work.program} checked={state.checked} />
        <Console key={`console ${state.opening}`} state={state} />
      </main>
    </>
  );
}
