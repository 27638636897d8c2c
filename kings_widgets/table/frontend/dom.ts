export function element(tag: string, className: string, parent?: Element): HTMLElement {
  const made = document.createElement(tag);
  made.className = className;
  parent?.append(made);
  return made;
}

export function svgElement(className: string, parent: Element): SVGSVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  made.setAttribute("class", className);
  made.setAttribute("aria-hidden", "true");
  parent.append(made);
  return made;
}

/** Sets or removes an attribute, and leaves it alone when it is already right. */
export function setAttribute(on: Element, name: string, value: string | boolean | undefined): void {
  const text = value === true ? "" : value || null;
  if (on.getAttribute(name) === text) return;
  if (text === null) on.removeAttribute(name);
  else on.setAttribute(name, text);
}

/** Puts children in order, moving only those out of place: a moved element loses the focus. */
export function arrange(parent: Element, children: Node[]): void {
  const wanted = new Set(children);
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => {
    const present = parent.childNodes[index] ?? null;
    if (present !== child) parent.insertBefore(child, present);
  });
}

export function closest(event: Event, selector: string): HTMLElement | null {
  return event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersStillness(): boolean {
  return stillness.matches;
}
