import type { ComponentChildren, JSX } from "preact";
import { Button } from "../views/controls.js";
import { type BoardStatus, refreshBoard, stopBoard } from "./bench.js";

interface Props {
  status: BoardStatus;
  /** What the board has to say while it works. */
  children: ComponentChildren;
}

/** One button stops the board and lets it go on, so it keeps the keyboard's focus. */
export function Status({ status, children }: Props): JSX.Element {
  const { kind } = status;
  const words = { ready: children, busy: "Thinking…", stopped: "Stopped.", broken: "" }[kind];
  return (
    <div class="status" data-status={kind}>
      <div role="status">{status.kind === "broken" ? <pre class="error">{status.reason}</pre> : words}</div>
      {kind !== "ready" && (
        <Button onClick={kind === "busy" ? stopBoard : refreshBoard}>
          {{ busy: "Stop thinking", stopped: "Go on", broken: "Try again" }[kind]}
        </Button>
      )}
    </div>
  );
}
