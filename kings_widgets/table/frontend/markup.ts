/** Shows the kernel's markup, parsing only the pieces that are new. */

import { arrange } from "./dom";
import type { Markup } from "./frame";

const shownPieces = new WeakMap<Element, Map<string, Node[]>>();

export function setMarkup(on: Element, markup: Markup): void {
  const before = shownPieces.get(on);
  const pieces = new Map<string, Node[]>();
  for (const piece of typeof markup === "string" ? [markup] : markup) {
    pieces.set(piece, before?.get(piece) ?? parse(piece, on));
  }
  shownPieces.set(on, pieces);
  arrange(on, [...pieces.values()].flat());
}

/** Makes the next `setMarkup` start afresh, as it must once the page has changed the content. */
export function forgetMarkup(on: Element): void {
  shownPieces.delete(on);
}

function parse(piece: string, context: Element): Node[] {
  const draft = context.cloneNode() as Element;
  draft.innerHTML = piece;
  return [...draft.childNodes];
}
