/** What the kernel sends. Its twin is `table/frame.py`. */

export type Box = [x: number, y: number, width: number, height: number];

/** HTML or SVG. Long markup comes in pieces, so that only those that change are redrawn. */
export type Markup = string | string[];

export interface Sprite {
  face: string;
  scale?: number;
  source?: string;
  name?: string;
  fixed?: boolean;
  tries?: Record<string, string>;
  mark?: string;
}

export interface Place {
  id: string;
  name: string;
  box: Box;
  cards: Sprite[];
  /** For each card, the part that no other covers. */
  spots: Box[];
  source?: string;
  target?: boolean;
  tap?: string;
  note?: string;
  mark?: string;
}

export interface Scene {
  width: number;
  height: number;
  places: Place[];
  trays: Markup;
  labels: Markup;
  overlay: string;
  previews: Record<string, string>;
}

export interface Frame {
  serial: number;
  stamp: number;
  paced: boolean;
  /** The kernel has long work on, and does the next slice of it when asked. */
  working: boolean;
  title: string;
  scene: Scene;
  /** There once the page has asked for it. */
  narrowScene: Scene | null;
  playable: boolean;
  legal: string[];
  highlights: boolean;
  origin: string;
  bar: Markup;
  above: Record<string, Markup>;
  notice: string;
  below: Record<string, Markup>;
  footer: Record<string, Markup>;
  spoken: string;
}

export interface Art {
  parts: Record<string, string>;
  faces: Record<string, string>;
}

export interface Traits {
  _frame: string;
  _art: string;
}
