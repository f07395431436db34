import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { BOARDS } from "../boards/all.js";
import { refreshBoard } from "../boards/bench.js";
import { checkProgram } from "../checking.js";
import { edit } from "../editing.js";
import { ENGINE_MISSING } from "../engine.js";
import { deleteProgram, openFile, openProgram, renameProgram, reset, saveProgram, share } from "../programs.js";
import { isAdded } from "../shelf.js";
import type { State } from "../state.js";
import { Button } from "./controls.js";

function Tools({ state }: { state: State }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const onPicked = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const [file] = currentTarget.files ?? [];
    if (file) openFile(file);
    currentTarget.value = "";
  };
  return (
    <div class="buttons bar">
      <input type="file" hidden ref={picker} onChange={onPicked} />
      <Button onClick={() => picker.current?.click()}>Open a file</Button>
      <Button onClick={saveProgram}>Save as a file</Button>
      {isAdded(state.original) && <Button onClick={renameProgram}>Rename</Button>}
      {isAdded(state.original) && <Button onClick={deleteProgram}>Delete</Button>}
      <label>
        Board{" "}
        <select value={state.work.board} onChange={(event) => edit({ board: event.currentTarget.value })}>
          <option value="">None</option>
          {[...BOARDS].map(([name, { title }]) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}

function Link({ link }: { link: NonNullable<State["link"]> }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.select(), [link]);
  return (
    <p class="bar">
      {link.isCopied ? "Copied:" : "Copy this link:"}
      <input ref={field} value={link.address} readOnly aria-label="Link to this program" />
    </p>
  );
}

function tryEngineAgain(): void {
  checkProgram();
  refreshBoard();
}

function Notices({ state }: { state: State }): JSX.Element {
  return (
    <div id="notice" role="status">
      {state.isEngineMissing && (
        <p class="bar error">
          {ENGINE_MISSING} <Button onClick={tryEngineAgain}>Try again</Button>
        </p>
      )}
      {state.isStorageRefused && (
        <p class="bar warning">This browser will not store your work. Share it as a link, or save it as a file.</p>
      )}
      {state.notice && <p class="bar">{state.notice}</p>}
      {state.link?.work === state.work && <Link link={state.link} />}
    </div>
  );
}

export function Header({ state }: { state: State }): JSX.Element {
  const [hasTools, setHasTools] = useState(false);
  return (
    <header tabIndex={-1}>
      <div class="buttons bar">
        <h1>
          Ponens <small>a Prolog that shows its reasoning</small>
        </h1>
        <select
          id="programs"
          aria-label="Program to open"
          value={state.original.id}
          onChange={(event) => openProgram(event.currentTarget.value)}
        >
          {state.programs.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
        <Button onClick={reset} title="Go back to the original">
          Reset
        </Button>
        <Button onClick={share}>Share</Button>
        <Button onClick={() => setHasTools(!hasTools)} aria-expanded={hasTools}>
          File
        </Button>
      </div>
      {hasTools && <Tools state={state} />}
      <Notices state={state} />
    </header>
  );
}
