/** Keeps a step under the pointer while it folds or unfolds. */

function ancestorsOf({ parentElement }: Element): Element[] {
  return parentElement ? [parentElement, ...ancestorsOf(parentElement)] : [];
}

/**
 * Notes where a step is, and returns what puts it back there after the change. A browser cannot scroll past the edge
 * of what there is, so the sheet that the steps lie on grows as far as needed.
 */
export function holdInPlace(step: HTMLElement): () => void {
  const sheet = step.closest<HTMLElement>(".sheet");
  const [frame, list] = [sheet?.parentElement, sheet?.firstElementChild];
  if (!sheet || !frame || !list) return () => {};
  const [before, height] = [step.getBoundingClientRect(), sheet.offsetHeight];
  const scrolled = ancestorsOf(frame).map((element) => ({ element, top: element.scrollTop }));
  return () => {
    if (step.getBoundingClientRect().top !== before.top) {
      sheet.style.minHeight = `${height}px`;
      for (const { element, top } of scrolled) element.scrollTop = top;
    }
    const drift = step.getBoundingClientRect().left - before.left;
    if (drift === 0) return;
    const left = list.getBoundingClientRect().left - frame.getBoundingClientRect().left - drift;
    const hidden = Math.max(0, -left);
    Object.assign(sheet.style, {
      justifyContent: "start",
      paddingLeft: `${Math.max(0, left)}px`,
      minWidth: `${Math.ceil(hidden) + frame.clientWidth}px`,
    });
    frame.scrollLeft = hidden;
  };
}
