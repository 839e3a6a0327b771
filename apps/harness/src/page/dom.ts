// Strings enter the page only through here, as text nodes, so that none can be read as markup.

export type Child = Node | string;

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>>,
  ...children: readonly Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Sets an element's contents, and hides the element if there are none. */
export function tell(id: string, ...children: readonly Child[]): void {
  byId(id).replaceChildren(...children);
  byId(id).hidden = children.length === 0;
}

/** Gives the element the focus. Someone who works by keyboard is shown where it has gone. */
export function moveFocus(to: HTMLElement): void {
  to.focus({ preventScroll: true });
  if (to.matches(':focus-visible')) to.scrollIntoView({ block: 'nearest' });
}

/** Makes the children of a `dl` element. */
export function facts(pairs: readonly (readonly [term: string, value: Child])[]): HTMLElement[] {
  return pairs.map(([term, value]) => element('div', {}, element('dt', {}, term), element('dd', {}, value)));
}

/** Makes the children of a `table` element. Each row's first cell is its heading. */
export function tableParts(headings: readonly string[], rows: readonly (readonly Child[])[]): HTMLElement[] {
  const rowOf = (cells: readonly Child[]): HTMLElement =>
    element(
      'tr',
      {},
      ...cells.map((cell, at) => (at ? element('td', {}, cell) : element('th', { scope: 'row' }, cell))),
    );
  return [
    element('thead', {}, element('tr', {}, ...headings.map((text) => element('th', { scope: 'col' }, text)))),
    element('tbody', {}, ...rows.map(rowOf)),
  ];
}

/** Fills the element with a checkbox for each name. The function gives the names that are ticked. */
export function checkboxes<Name extends string>(
  id: string,
  names: readonly Name[],
  ticked: readonly Name[],
  meanings?: Readonly<Record<Name, string>>,
): () => Name[] {
  const labelOf = (name: Name): Child =>
    meanings ? element('span', {}, name, element('small', {}, meanings[name])) : name;
  const boxes = names.map((name) =>
    Object.assign(element('input', { type: 'checkbox' }), { checked: ticked.includes(name) }),
  );
  byId(id).append(
    ...boxes.map((box, index) => element('label', { class: 'chip' }, box, labelOf(names[index] as Name))),
  );
  return () => names.filter((_, index) => boxes[index]?.checked);
}

/** Gives a function that draws into the container. The last drawing is made again whenever the width changes. */
export function responsive(container: HTMLElement): (draw: (width: number) => Element) => void {
  let last: ((width: number) => Element) | undefined;
  let width = 0;
  const redraw = (): void => {
    width = container.clientWidth;
    if (last && width > 0) container.replaceChildren(last(width));
  };
  // The drawing waits for a frame, because it changes the height, and the browser would report that as a loop of the
  // observer.
  new ResizeObserver(() => container.clientWidth !== width && requestAnimationFrame(redraw)).observe(container);
  return (draw) => {
    last = draw;
    redraw();
  };
}
