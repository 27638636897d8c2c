/** Draws a scene. Motion comes from comparing it with the one before. */

import { arrange, element, prefersStillness, setAttribute, setMarkup, svgElement } from "./dom";
import type { Art, Box, Place, Scene, Sprite } from "./frame";

const GLIDE_MS = 260;
const BACK = "back";

export interface Point {
  x: number;
  y: number;
}

export interface Card {
  element: HTMLElement;
  sprite: Sprite;
  place: Place;
  /** How far a drag has carried it from its spot, in scene units. */
  carried?: Point | undefined;
}

export class Felt {
  readonly element: HTMLElement;
  scene: Scene | undefined;
  cards: Card[] = [];
  readonly places = new Map<string, HTMLElement>();
  private readonly backdrop: SVGSVGElement;
  private readonly overlay: SVGSVGElement;
  private readonly layer: HTMLElement;
  // Ids are global to the page, so each table names the art's parts in its own way.
  private readonly prefix = `kw${Math.random().toString(36).slice(2, 9)}-`;

  constructor(
    parent: HTMLElement,
    private readonly art: Art,
  ) {
    this.element = element("div", "kw-felt", parent);
    const parts = art.parts.replaceAll('id="kw-', `id="${this.prefix}`);
    svgElement("kw-parts", this.element).innerHTML = `<defs>${parts}</defs>`;
    this.backdrop = svgElement("kw-layer", this.element);
    this.layer = element("div", "kw-places", this.element);
    this.overlay = svgElement("kw-layer kw-overlay", this.element);
  }

  draw(scene: Scene, origin: string): void {
    const start = this.spotOf(origin);
    const glides = this.scene?.width === scene.width && !prefersStillness();
    this.scene = scene;
    setAttribute(
      this.element,
      "style",
      `--width:${scene.width};aspect-ratio:${scene.width}/${scene.height}`,
    );
    for (const layer of [this.backdrop, this.overlay]) {
      setAttribute(layer, "viewBox", `0 0 ${scene.width} ${scene.height}`);
    }
    setMarkup(this.backdrop, this.localized(scene.backdrop));
    setMarkup(this.overlay, scene.overlay);

    const earlier = this.matchCards(scene);
    this.cards = [];
    const placeElements = scene.places.map((place) => {
      const holder = this.drawPlace(place);
      const cardElements = place.cards.map((sprite, index) => {
        const before = earlier.get(sprite);
        const card = { element: before?.element ?? this.newCard(sprite), sprite, place };
        drawCard(card, index);
        this.cards.push(card);
        const from = before ? whereIs(before) : place.id === origin ? undefined : start;
        if (from && glides) glide(card, from);
        return card.element;
      });
      arrange(holder, cardElements);
      return holder;
    });
    arrange(this.layer, placeElements);
  }

  /** Shifts cards under the pointer. */
  carry(cards: Card[], by: Point): void {
    for (const card of cards) {
      card.carried = by;
      card.element.style.translate = offset(by);
      card.element.dataset.carried = "";
    }
  }

  /** Lets carried cards slide back to their spots. */
  release(): void {
    for (const card of this.cards.filter(({ carried }) => carried)) {
      const from = whereIs(card);
      card.carried = undefined;
      drawCard(card, card.place.cards.indexOf(card.sprite));
      if (!prefersStillness()) glide(card, from);
    }
  }

  toScene(event: PointerEvent): Point {
    const bounds = this.element.getBoundingClientRect();
    const unit = bounds.width / (this.scene?.width ?? 1);
    return { x: (event.clientX - bounds.left) / unit, y: (event.clientY - bounds.top) / unit };
  }

  placeAt({ x, y }: Point): Place | undefined {
    return this.scene?.places.find(
      ({ box: [left, top, width, height] }) =>
        x >= left && x <= left + width && y >= top && y <= top + height,
    );
  }

  private spotOf(placeId: string): Point | undefined {
    const last = this.cards.findLast((card) => card.place.id === placeId);
    return last && whereIs(last);
  }

  /** Pairs each new card with the element that showed it: in its own place first, then anywhere. */
  private matchCards(scene: Scene): Map<Sprite, Card> {
    const matched = new Map<Sprite, Card>();
    const spare = new Set(this.cards);
    for (const anywhere of [false, true]) {
      for (const place of scene.places) {
        for (const sprite of place.cards) {
          if (matched.has(sprite) || (anywhere && sprite.face === BACK)) continue;
          for (const card of spare) {
            if (card.sprite.face === sprite.face && (anywhere || card.place.id === place.id)) {
              matched.set(sprite, card);
              spare.delete(card);
              break;
            }
          }
        }
      }
    }
    return matched;
  }

  private drawPlace(place: Place): HTMLElement {
    const holder = this.places.get(place.id) ?? element("div", "kw-place");
    this.places.set(place.id, holder);
    setAttribute(holder, "data-place", place.id);
    setAttribute(holder, "role", place.source || place.target || place.tap ? "button" : "group");
    setAttribute(holder, "aria-label", place.name);
    setAttribute(holder, "data-mark", place.mark);
    setAttribute(holder, "style", boxStyle(place.box));
    return holder;
  }

  private newCard({ face }: Sprite): HTMLElement {
    const made = element("div", "kw-card");
    if (face !== BACK) made.dataset.card = face;
    const picture = this.localized(this.art.faces[face] ?? "");
    made.innerHTML = `<svg viewBox="0 0 70 98" aria-hidden="true">${picture}</svg>`;
    return made;
  }

  private localized(markup: string): string {
    return markup.replaceAll('"#kw-', `"#${this.prefix}`);
  }
}

function boxStyle([x, y, width, height]: Box): string {
  return `--x:${x};--y:${y};--w:${width};--h:${height}`;
}

function offset({ x, y }: Point): string {
  return `calc(${x} * var(--unit)) calc(${y} * var(--unit))`;
}

function whereIs({ sprite: { box }, carried }: Card): Point {
  return { x: box[0] + (carried?.x ?? 0), y: box[1] + (carried?.y ?? 0) };
}

function drawCard({ element: shown, sprite, place }: Card, index: number): void {
  const [x, y, width, height] = sprite.box;
  const scale = sprite.scale ?? 1;
  const box = boxStyle([x - place.box[0], y - place.box[1], width * scale, height * scale]);
  setAttribute(shown, "style", `${box};--scale:${scale};--order:${index + 1}`);
  setAttribute(shown, "role", sprite.source && "button");
  setAttribute(shown, "aria-label", sprite.name);
  setAttribute(shown, "data-mark", sprite.mark);
  setAttribute(shown, "data-carried", false);
}

function glide({ element: moving, sprite, place }: Card, from: Point): void {
  const by = { x: from.x - sprite.box[0], y: from.y - sprite.box[1] };
  if (Math.hypot(by.x, by.y) < 1) return;
  // Only a card that travels rises above the rest; one that shuffles along keeps its layer.
  const [left, top, width, height] = place.box;
  const travels = from.x < left || from.x > left + width || from.y < top || from.y > top + height;
  const layer = travels ? { zIndex: 100 + place.cards.indexOf(sprite) } : {};
  moving.animate(
    [
      { translate: offset(by), ...layer },
      { translate: "0 0", ...layer },
    ],
    { duration: GLIDE_MS, easing: "cubic-bezier(.2,.7,.3,1)" },
  );
}
