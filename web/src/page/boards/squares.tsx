import type { ButtonHTMLAttributes, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  class: string;
  label: string;
  /** Row by row. */
  squares: ButtonHTMLAttributes<HTMLButtonElement>[];
  current: number;
  onMove(index: number): void;
  onPress?(index: number): void;
  /** Says whether it has used the key. */
  onKey?(key: string): boolean;
  onPaste?(text: string): void;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** A square grid of buttons, which is one stop for Tab. The arrow keys move within it. */
export function Squares({ label, squares, current, onMove, onPress, onKey, onPaste, ...rest }: Props): JSX.Element {
  const grid = useRef<HTMLFieldSetElement>(null);
  const size = Math.sqrt(squares.length);
  const hasFocus = (): boolean => grid.current?.contains(document.activeElement) ?? false;
  const focusOn = (index: number): void => grid.current?.querySelectorAll("button")[index]?.focus();
  const within = (line: number): number => Math.max(0, Math.min(size - 1, line));

  useLayoutEffect(() => {
    if (hasFocus()) focusOn(current);
  }, [current]);

  // A browser may send a paste to the document, where the focus is not on text.
  useLayoutEffect(() => {
    const paste = (event: ClipboardEvent): void => {
      if (hasFocus()) onPaste?.(event.clipboardData?.getData("text") ?? "");
    };
    addEventListener("paste", paste);
    return () => removeEventListener("paste", paste);
  }, [onPaste]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) onMove(size * within(Math.floor(current / size) + arrow[0]) + within((current % size) + arrow[1]));
    if (arrow || onKey?.(event.key)) event.preventDefault();
  }

  function press(index: number): void {
    focusOn(index);
    onMove(index);
    onPress?.(index);
  }

  return (
    <fieldset class={`squares ${rest.class}`} aria-label={label} ref={grid} onKeyDown={onKeyDown}>
      <div style={{ "--size": size }}>
        {squares.map((square, index) => (
          <button
            key={index}
            {...square}
            type="button"
            tabIndex={index === current ? 0 : -1}
            onClick={() => press(index)}
          />
        ))}
      </div>
    </fieldset>
  );
}
