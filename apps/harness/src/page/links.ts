// Where the page's links lead. The site that publishes it says so in attributes of its root element.
import { byId, element } from './dom.ts';

/** The build defines this list, from the folders of examples/ that are pages. */
declare const EXAMPLES: readonly { readonly folder: string; readonly title: string }[];

export function showLinks(): void {
  const { site, issues } = document.documentElement.dataset;
  if (site) byId<HTMLAnchorElement>('link-manual').href = site;
  if (issues) byId('report-place').replaceChildren(element('a', { href: issues }, 'a new issue'));
  byId('examples-list').append(
    ...EXAMPLES.map(({ folder, title }) =>
      element(
        'li',
        {},
        site ? element('a', { href: `${site}examples/${folder}/` }, title) : title,
        ': ',
        element('code', {}, `examples/${folder}`),
      ),
    ),
  );
}
