/** Shows the kernel's markup. Only new pieces are parsed, and they edit what they replace. */

import { arrange, setAttribute } from "./dom";
import type { Markup } from "./frame";

/** An element is edited only into one that means the same, since it may have the focus. */
const IDENTITY = ["data-command", "data-value", "data-move"];
/** A field's attributes say nothing of what has been typed or chosen in it. */
const FIELDS = "input, select, textarea";
/** Opening tags, words that need no unescaping, and closing tags. */
const PLAIN_WORDS = /^((?:<(?:p|span|div|button)\b[^>]*>)+)([^<&]+)(?:<\/\w+>)+$/;

const shown = new WeakMap<Element, { markup: Markup; pieces: Map<string, Node[]> }>();

export function setMarkup(on: Element, markup: Markup): void {
  const before = shown.get(on);
  if (before?.markup === markup) return;
  const wanted = typeof markup === "string" ? [markup] : markup;
  const gone = new Map<string, Node[]>();
  before?.pieces.forEach((nodes, piece) => {
    if (!wanted.includes(piece)) gone.set(piece, nodes);
  });
  const pieces = new Map<string, Node[]>();
  for (const piece of wanted) {
    pieces.set(piece, before?.pieces.get(piece) ?? reword(gone, piece) ?? []);
  }
  const spare = [...gone.values()].flat();
  const children: Node[] = [];
  pieces.forEach((nodes, piece) => {
    if (!nodes.length) nodes.push(...reuse(spare, parse(piece, on)));
    children.push(...nodes);
  });
  shown.set(on, { markup, pieces });
  arrange(on, children);
}

/** Makes the next `setMarkup` start afresh, as it must once the page has changed the content. */
export function forgetMarkup(on: Element): void {
  shown.delete(on);
}

/** A count or a caption that has changed needs no parsing: its old element takes the new words. */
function reword(gone: Map<string, Node[]>, piece: string): Node[] | undefined {
  const parts = PLAIN_WORDS.exec(piece);
  if (!parts) return undefined;
  for (const [old, nodes] of gone) {
    if (PLAIN_WORDS.exec(old)?.[1] !== parts[1]) continue;
    let text = nodes[0] as Node;
    while (text.firstChild) text = text.firstChild;
    text.nodeValue = parts[2] as string;
    gone.delete(old);
    return nodes;
  }
  return undefined;
}

function parse(piece: string, context: Element): Node[] {
  if (!piece) return [];
  const draft = context.cloneNode() as Element;
  draft.innerHTML = piece;
  return [...draft.childNodes];
}

/** Gives the drafts, each swapped for a spare node if one can be edited to match it. */
function reuse(spare: Node[], drafts: Node[]): Node[] {
  return drafts.map((draft) => {
    const index = spare.findIndex((node) => canBecome(node, draft));
    const [node] = index < 0 ? [] : spare.splice(index, 1);
    if (node && !node.isEqualNode(draft)) edit(node, draft);
    return node ?? draft;
  });
}

function canBecome(node: Node, draft: Node): boolean {
  if (node.nodeName !== draft.nodeName) return false;
  if (!(node instanceof Element && draft instanceof Element)) return true;
  if (IDENTITY.some((name) => node.getAttribute(name) !== draft.getAttribute(name))) return false;
  return !node.matches(FIELDS) || node.isEqualNode(draft);
}

function edit(node: Node, draft: Node): void {
  if (!(node instanceof Element && draft instanceof Element)) {
    node.nodeValue = draft.nodeValue;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...draft.getAttributeNames()])) {
    setAttribute(node, name, draft.getAttribute(name) || draft.hasAttribute(name));
  }
  arrange(node, reuse([...node.childNodes], [...draft.childNodes]));
}
