/** Card faces as images: one element a card keeps redrawing cheap, and puts no ids in the page. */

import type { Art } from "./frame";

/** Longer than a glide. */
const RESTOCK_MS = 300;

export class Faces {
  /** One of each face, ready before it is needed: a card turns up at once, and never blank. */
  private readonly spares = new Map<string, HTMLImageElement>();
  private readonly addresses = new Map<string, string>();
  private isRestocking = false;

  constructor(private readonly art: Art) {}

  image(face: string): HTMLImageElement {
    const image = this.spares.get(face) ?? this.make(face);
    this.spares.delete(face);
    if (!this.isRestocking) setTimeout(() => this.restock(), RESTOCK_MS);
    this.isRestocking = true;
    return image;
  }

  private restock(): void {
    this.isRestocking = false;
    for (const face in this.art.faces) {
      if (!this.spares.has(face)) this.spares.set(face, this.make(face));
    }
  }

  private make(face: string): HTMLImageElement {
    const image = new Image();
    image.alt = "";
    image.src = this.address(face);
    return image;
  }

  private address(face: string): string {
    const known = this.addresses.get(face);
    if (known) return known;
    const body = this.art.faces[face] ?? "";
    const parts = Object.entries(this.art.parts)
      .filter(([name]) => body.includes(`"#kw-${name}"`))
      .map(([name, part]) => `<g id="kw-${name}">${part}</g>`);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 70 98"><defs>${parts.join("")}</defs>${body}</svg>`;
    const address = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    this.addresses.set(face, address);
    return address;
  }
}
