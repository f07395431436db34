import type { JSX } from "preact";
import type { State } from "../state.js";
import { Button } from "../views/controls.js";
import { canUndo, endingText, kindIn, MAX_CHOICES, messageIn, type Standing, undone } from "./conversation.js";
import { eventsOf, setEvents } from "./game.js";
import { Status } from "./status.js";

const SOURCES: Record<string, string> = { receive: "You", send: "The program", chance: "Chance" };

function verdict(standing?: Standing): string {
  if (standing?.kind === "ends") return endingText(standing.outcome);
  if (standing?.allowed.length === MAX_CHOICES) return `Your move. The board lists only the first ${MAX_CHOICES}.`;
  return standing?.allowed.length === 0 ? "The rules generate no message for you to choose." : "Your move.";
}

export function GameBoard({ state }: { state: State }): JSX.Element {
  const [events, { standing }] = [eventsOf(state), state.game];
  const isReady = state.boardStatus.kind === "ready";
  return (
    <>
      <div class="buttons">
        <Button onClick={() => setEvents([])}>New game</Button>
        <Button onClick={() => setEvents(undone(events))} isOff={!canUndo(events)}>
          Undo
        </Button>
      </div>
      <pre class="display">{standing?.display}</pre>
      <div class="buttons">
        {standing?.kind === "waits" &&
          standing.allowed.map((event) => (
            <Button key={event} class="primary" onClick={() => setEvents([...events, event])} isOff={!isReady}>
              {messageIn(event)}
            </Button>
          ))}
      </div>
      <Status status={state.boardStatus}>{verdict(standing)}</Status>
      <ol class="events" reversed aria-label="The game so far, the latest first">
        {events
          .map((event, index) => <li key={index}>{`${SOURCES[kindIn(event)]}: ${messageIn(event)}`}</li>)
          .reverse()}
      </ol>
    </>
  );
}
