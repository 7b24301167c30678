// Names come from the layout, so they reach the page only as `textContent`.

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** Touches the page only if the text has changed. */
export function setText(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Sets how full a `.bar` is, from 0 to 1. */
export function setFill(bar: HTMLElement, fill: number): void {
  bar.style.setProperty("--fill", fill.toFixed(3));
}

export const toWords = (name: string) => name.replaceAll("_", " ");
