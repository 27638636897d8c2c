/** Picking cards up and putting them down, and the marks that go with it. No kernel is asked. */

import { setAttribute } from "./dom";
import type { Card, Felt } from "./felt";
import type { Frame, Place } from "./frame";

export interface Spot {
  place: Place;
  card: Card | undefined;
}

export interface Pick extends Spot {
  source: string;
  cards: Card[];
}

export interface Outlet {
  /** Returns whether the move was sent. */
  move(move: string): boolean;
  say(text: string): void;
  announce(text: string): void;
}

export class Picking {
  picked: Pick | undefined;
  private frame: Frame | undefined;

  constructor(
    private readonly felt: Felt,
    private readonly outlet: Outlet,
  ) {}

  /** A pick outlives a new frame only if the position is the same and no move was tried. */
  update(frame: Frame): void {
    const kept = frame.stamp === this.frame?.stamp ? this.picked : undefined;
    this.frame = frame;
    this.picked = kept && this.pickAt(this.spotOf(kept.cards[0]?.element ?? null));
    this.mark();
  }

  spotOf(target: EventTarget | null): Spot | undefined {
    if (!(target instanceof Element)) return undefined;
    const id = target.closest<HTMLElement>("[data-place]")?.dataset.place;
    const place = this.felt.scene?.places.find((each) => each.id === id);
    const shown = target.closest(".kw-card");
    return place && { place, card: this.felt.cards.find((card) => card.element === shown) };
  }

  pickAt(spot: Spot | undefined): Pick | undefined {
    if (!spot || !this.frame?.playable) return undefined;
    const { card, place } = spot;
    if (card?.sprite.source) return { ...spot, source: card.sprite.source, cards: [card] };
    if (!place.source) return undefined;
    const cards = this.felt.cards.filter((each) => each.place === place && !each.sprite.fixed);
    return { ...spot, source: place.source, cards };
  }

  hold(pick: Pick | undefined): void {
    if (pick === this.picked) return;
    this.picked = pick;
    this.mark();
  }

  /** A click, a tap or Enter. A double click sends a card to its only legal place. */
  activate(spot: Spot | undefined, isDouble = false): void {
    if (!this.frame?.playable) return;
    const held = this.picked;
    const pick = this.pickAt(spot);
    if (held && pick?.source === held.source) {
      const [only, ...others] = this.targetsOf(held.source);
      if (isDouble && only && !others.length) this.drop(only);
      else this.hold(undefined);
    } else if (held && spot?.place.target) {
      this.drop(spot.place);
    } else if (spot?.place.tap) {
      this.hold(undefined);
      this.outlet.move(spot.place.tap);
    } else {
      this.hold(pick);
      if (pick) this.describe(pick);
    }
  }

  /** Puts the held cards on a place. Returns whether a move went to the kernel. */
  drop(place: Place | undefined): boolean {
    const held = this.picked;
    this.hold(undefined);
    if (!held || !place || place.id === held.place.id) return false;
    if (!place.target) {
      if (place.note) this.outlet.say(place.note);
      return false;
    }
    const move = `${held.source}>${place.id}`;
    const meant = this.frame?.legal.includes(move) ? move : held.card?.sprite.tries?.[place.id];
    return this.outlet.move(meant ?? move);
  }

  private targetsOf(source: string): Place[] {
    const legal = this.frame?.playable ? this.frame.legal : [];
    return this.felt.scene?.places.filter(({ id }) => legal.includes(`${source}>${id}`)) ?? [];
  }

  private describe({ source, card, place }: Pick): void {
    const targets = this.targetsOf(source).map(({ name }) => name);
    const onward = targets.length ? `It fits on: ${targets.join("; ")}.` : "It fits nowhere now.";
    const name = card?.sprite.name ?? place.name;
    this.outlet.announce(`Picked up ${name}. ${this.frame?.highlights ? onward : ""}`);
  }

  private mark(): void {
    const { felt, frame, picked } = this;
    const shows = Boolean(frame?.highlights && frame.playable);
    const legal = frame?.playable ? frame.legal : [];
    const sources = new Set(legal.map((move) => move.split(">")[0]));
    const leaders = new Set<Place>();
    const canMove = (source: string | undefined) =>
      shows && !picked && source !== undefined && sources.has(source);
    for (const card of felt.cards) {
      const { sprite, place } = card;
      const source = sprite.source ?? (sprite.fixed ? undefined : place.source);
      const leads = source !== undefined && (sprite.source !== undefined || !leaders.has(place));
      if (source) leaders.add(place);
      const isPicked = picked?.cards.includes(card) ?? false;
      setAttribute(card.element, "data-grab", Boolean(source && frame?.playable));
      setAttribute(card.element, "data-legal", leads && canMove(source));
      setAttribute(card.element, "aria-description", canMove(sprite.source) && "Can move");
      setAttribute(card.element, "data-picked", isPicked);
      setAttribute(card.element, "aria-pressed", sprite.source && String(isPicked));
    }
    for (const place of felt.scene?.places ?? []) {
      const holder = felt.places.get(place.id);
      if (!holder) continue;
      const move = picked ? `${picked.source}>${place.id}` : (place.tap ?? "");
      const isLegal = shows && legal.includes(move);
      setAttribute(holder, "data-legal", isLegal);
      const description = isLegal
        ? picked
          ? "Fits here"
          : "Can be played"
        : canMove(place.source) && "Can move";
      setAttribute(holder, "aria-description", description);
      setAttribute(holder, "data-tap", Boolean(place.tap && frame?.playable));
      setAttribute(holder, "aria-pressed", place.source && String(picked?.source === place.source));
    }
  }
}
