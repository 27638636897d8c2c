/** Shows the app's markup by editing what is there, which keeps the focus and the scrolling. */

import { Idiomorph } from "idiomorph";
import type { Markup } from "./frame";

const CONTROLS = ":is(button, input, select, a[href]):not([tabindex])";
const shown = new WeakMap<Element, string>();

export function setMarkup(on: Element, markup: Markup): void {
  const before = shown.get(on);
  const wanted = typeof markup === "string" ? markup : markup.join("");
  if (before === wanted) return; // So that a frame never undoes what is being typed.
  shown.set(on, wanted);
  // Parsed inside a twin, so that SVG is read as SVG.
  const draft = before === undefined ? on : (on.cloneNode() as Element);
  draft.innerHTML = wanted;
  // Safari gives a clicked control the focus only if it has a tabindex.
  for (const control of draft.querySelectorAll(CONTROLS)) control.setAttribute("tabindex", "0");
  if (draft !== on) Idiomorph.morph(on, [...draft.childNodes], { morphStyle: "innerHTML" });
}

/** Makes the next `setMarkup` start afresh, as it must once the page has changed the content. */
export function forgetMarkup(on: Element): void {
  shown.delete(on);
}
