export type Child = Node | string | false | undefined;

/** Replaces the children of `parent`. A string becomes a text node, and is never parsed as markup. */
export function setChildren<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return parent;
}

export function setAttributes<Target extends Element>(target: Target, attributes: Record<string, string>): Target {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  return setChildren(element, ...children);
}

export const createSvgElement = (tag: string, attributes: Record<string, string>): SVGElement =>
  setAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes);

/** `numericColumns` holds the indexes of the columns that are aligned to the right. */
export function createTable(columns: string[], rows: Child[][], numericColumns: number[] = []): HTMLTableElement {
  const createRow = (tag: 'th' | 'td', cells: Child[]) =>
    createElement(
      'tr',
      '',
      ...cells.map((cell, index) => createElement(tag, numericColumns.includes(index) ? 'number' : '', cell)),
    );
  const head = createElement('thead', '', createRow('th', columns));
  return createElement('table', '', head, createElement('tbody', '', ...rows.map((row) => createRow('td', row))));
}

/** Creates a horizontal bar that is filled to `share`, with a marker at `markerShare`. Both are from 0 to 1. */
export function createBar(share: number, tone: string, markerShare?: number): HTMLElement {
  const fill = createElement('span', `fill ${tone}`);
  fill.style.width = share > 0 ? `max(3px, ${share * 100}%)` : '0';
  const marker = markerShare !== undefined && createElement('span', 'marker');
  if (marker) marker.style.left = `${markerShare * 100}%`;
  return createElement('span', 'bar', fill, marker);
}

/** Only an http(s) URL that is neither redacted nor truncated becomes a link. */
export function createLink(url: string): Child {
  if (!/^https?:\/\//.test(url) || /\*\*\*|…$/.test(url)) return url;
  return setAttributes(createElement('a', '', url), { href: url, target: '_blank', rel: 'noreferrer' });
}

export const createNote = (text: string): HTMLElement => createElement('p', 'note', text);

/** Creates a titled section, whose `id` is its title in lower case. */
export function createCard(title: string, className: string, ...children: Child[]): HTMLElement {
  const card = createElement('section', `card ${className}`, createElement('h2', '', title), ...children);
  return setAttributes(card, { id: title.toLowerCase().replaceAll(' ', '-'), 'aria-label': title });
}
