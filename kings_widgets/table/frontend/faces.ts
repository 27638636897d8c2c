/** Card faces as images: one element a card keeps redrawing cheap, and puts no ids in the page. */

import type { Art } from "./frame";

export class Faces {
  private readonly images = new Map<string, HTMLImageElement>();

  constructor(private readonly art: Art) {
    // Ready before they are needed, so that a card never turns up blank.
    setTimeout(() => {
      for (const face of Object.keys(art.faces)) this.original(face);
    }, 200);
  }

  image(face: string): Node {
    return this.original(face).cloneNode();
  }

  private original(face: string): HTMLImageElement {
    const known = this.images.get(face);
    if (known) return known;
    const body = this.art.faces[face] ?? "";
    const parts = Object.entries(this.art.parts)
      .filter(([name]) => body.includes(`"#kw-${name}"`))
      .map(([name, part]) => `<g id="kw-${name}">${part}</g>`);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 70 98"><defs>${parts.join("")}</defs>${body}</svg>`;
    const image = new Image();
    image.alt = "";
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    this.images.set(face, image);
    return image;
  }
}
