/** Draws a scene. Motion comes from comparing it with the one before. */

import {
  arrange,
  element,
  prefersStillness,
  type Style,
  setAttribute,
  setStyle,
  svgElement,
} from "./dom";
import type { Faces } from "./faces";
import type { Box, Place, Scene, Sprite } from "./frame";
import { setMarkup } from "./markup";

const GLIDE_MS = 260;
/** In scene units. A shorter step reads as well with no glide, and a full hand makes many. */
const LEAST_GLIDE = 8;
const BACK = "back";
const json = JSON.stringify;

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
  private pixels = 600;
  private readonly backdrop: SVGSVGElement;
  private readonly overlay: SVGSVGElement;
  private readonly layer: HTMLElement;

  constructor(
    parent: HTMLElement,
    private readonly faces: Faces,
  ) {
    this.element = element("div", "kw-felt", parent);
    this.backdrop = svgElement("kw-layer", this.element);
    this.layer = element("div", "kw-places", this.element);
    // As a toolbar, it gets the arrow keys from a screen reader.
    this.layer.setAttribute("role", "toolbar");
    this.layer.setAttribute("aria-label", "Cards. Arrow keys move; Enter picks up and puts down.");
    this.overlay = svgElement("kw-layer kw-overlay", this.element);
  }

  draw(next: Scene, origin: string): void {
    const start = this.spotOf(origin);
    const glides = this.scene?.width === next.width && !prefersStillness();
    const shown = this.scene?.height === next.height ? this.scene.places : [];
    const scene = { ...next, places: next.places.map((place) => sameAs(place, shown) ?? place) };
    const changed = scene.places.filter((place) => !shown.includes(place));
    this.scene = scene;
    this.fit();
    for (const layer of [this.backdrop, this.overlay]) {
      setAttribute(layer, "viewBox", `0 0 ${scene.width} ${scene.height}`);
    }
    setMarkup(this.backdrop, scene.backdrop);
    setMarkup(this.overlay, scene.overlay);

    const kept = this.cards.filter((card) => scene.places.includes(card.place));
    const earlier = matchCards(
      changed,
      this.cards.filter((card) => !kept.includes(card)),
    );
    this.cards = kept;
    for (const place of changed) {
      const holder = this.drawPlace(place, scene);
      const cardElements = place.cards.map((sprite) => {
        const before = earlier.get(sprite);
        const card = { element: before?.element ?? this.newCard(sprite), sprite, place };
        if (before?.sprite !== sprite || before.place.box !== place.box || before.carried)
          drawCard(card);
        this.cards.push(card);
        const from = before ? whereIs(before) : place.id === origin ? undefined : start;
        if (from && glides) this.glide(card, from);
        return card.element;
      });
      arrange(holder, cardElements);
    }
    arrange(
      this.layer,
      scene.places.flatMap(({ id }) => this.places.get(id) ?? []),
    );
  }

  /** Sets the size of a scene unit. Container query units would, but restyle every card each move. */
  fit(pixels = this.pixels): void {
    this.pixels = pixels;
    const { width = 1, height = 1 } = this.scene ?? {};
    setAttribute(
      this.element,
      "style",
      `--unit:${pixels / width}px;aspect-ratio:${width}/${height}`,
    );
  }

  preview(move: string | undefined): void {
    if (this.scene) setMarkup(this.overlay, this.scene.previews[move ?? ""] ?? this.scene.overlay);
  }

  /** Shifts cards under the pointer. */
  carry(cards: Card[], by: Point): void {
    for (const card of cards) {
      card.carried = by;
      setStyle(card.element, {
        translate: this.offset(by),
        "z-index": String(400 + cards.indexOf(card)),
      });
      card.element.dataset.carried = "";
    }
  }

  /** Lets carried cards slide back to their spots. */
  release(): void {
    for (const card of this.cards.filter(({ carried }) => carried)) {
      const from = whereIs(card);
      card.carried = undefined;
      drawCard(card);
      if (!prefersStillness()) this.glide(card, from);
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

  private drawPlace(place: Place, scene: Scene): HTMLElement {
    const holder = this.places.get(place.id) ?? element("div", "kw-place");
    this.places.set(place.id, holder);
    setAttribute(holder, "data-place", place.id);
    setAttribute(holder, "role", place.source || place.target || place.tap ? "button" : "group");
    setAttribute(holder, "aria-label", place.name);
    setAttribute(holder, "data-mark", place.mark);
    setStyle(holder, boxStyle(place.box, [0, 0, scene.width, scene.height]));
    return holder;
  }

  private newCard({ face }: Sprite): HTMLElement {
    const made = element("div", "kw-card");
    if (face !== BACK) made.dataset.card = face;
    made.append(this.faces.image(face));
    return made;
  }

  private offset({ x, y }: Point): string {
    const unit = this.pixels / (this.scene?.width ?? 1);
    return `${x * unit}px ${y * unit}px`;
  }

  private glide({ element: moving, sprite, place }: Card, from: Point): void {
    const by = { x: from.x - sprite.box[0], y: from.y - sprite.box[1] };
    if (Math.hypot(by.x, by.y) < LEAST_GLIDE) return;
    // Only a card that travels rises above the rest; one that shuffles along keeps its layer.
    const [left, top, width, height] = place.box;
    const travels = from.x < left || from.x > left + width || from.y < top || from.y > top + height;
    const layer = travels ? { zIndex: 100 + place.cards.indexOf(sprite) } : {};
    // Animation frames run before the paint, so the card is never seen at its new spot too early.
    requestAnimationFrame(() =>
      moving.animate(
        [
          { translate: this.offset(by), ...layer },
          { translate: "0 0", ...layer },
        ],
        { duration: GLIDE_MS, easing: "cubic-bezier(.2,.7,.3,1)" },
      ),
    );
  }
}

function boxStyle([x, y, width, height]: Box, [left, top, across, down]: Box): Style {
  const share = (part: number, whole: number) => `${Math.round((1e4 * part) / whole) / 100}%`;
  return {
    left: share(x - left, across),
    top: share(y - top, down),
    width: share(width, across),
    height: share(height, down),
  };
}

function sameAs(place: Place, shown: Place[]): Place | undefined {
  const old = shown.find(({ id }) => id === place.id);
  // A patch leaves the same objects in whatever it has not changed. A whole frame is compared.
  const isSame = old === place || (old?.box !== place.box && json(old) === json(place));
  return isSame ? old : undefined;
}

function whereIs({ sprite: { box }, carried }: Card): Point {
  return { x: box[0] + (carried?.x ?? 0), y: box[1] + (carried?.y ?? 0) };
}

function drawCard({ element: shown, sprite, place }: Card): void {
  const [x, y, width, height] = sprite.box;
  const scale = sprite.scale ?? 1;
  const box = boxStyle([x, y, width * scale, height * scale], place.box);
  setStyle(shown, {
    ...box,
    "z-index": "",
    translate: "",
    "--scale": String(sprite.scale ?? ""),
  });
  setAttribute(shown, "role", sprite.source && "button");
  setAttribute(shown, "aria-label", sprite.name);
  setAttribute(shown, "data-mark", sprite.mark);
  setAttribute(shown, "data-carried", false);
}

/** Pairs each new card with the element that showed it: in its own place first, then anywhere. */
function matchCards(places: Place[], shown: Card[]): Map<Sprite, Card> {
  const matched = new Map<Sprite, Card>();
  const spare = new Set(shown);
  for (const anywhere of [false, true]) {
    for (const place of places) {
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
