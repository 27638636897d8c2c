/** The second half of a double click would land on the position that the first half made. */

import { closest } from "./dom";
import type { Link } from "./link";

const WITHIN_MS = 350;
/** Browsers count two quick taps as a double one even when they are on different cards. */
const WITHIN_PX = 24;
/** Two quick clicks on one of these mean two steps. */
const REPEATABLE = ["undo", "redo", "back", "forward"]
  .map((name) => `[data-command=${name}]`)
  .join();

export function dropDoubleClicks(root: HTMLElement, link: Link, signal: AbortSignal): void {
  let last = { x: 0, y: 0 };
  const filter = (event: MouseEvent) => {
    const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < WITHIN_PX;
    last = { x: event.clientX, y: event.clientY };
    const isEcho = event.detail === 2 && isNear && link.idleFor < WITHIN_MS;
    if (isEcho && !closest(event, REPEATABLE)) event.stopImmediatePropagation();
  };
  root.addEventListener("click", filter, { signal, capture: true });
}
