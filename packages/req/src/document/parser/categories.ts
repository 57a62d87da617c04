import { getKnownIds, KNOWN_NAME_COUNT } from './tags.js';

/** The categories of open elements that the tree construction rules test, as bit flags. */
export const Category = {
  special: 1 << 0,
  scope: 1 << 1,
  listScope: 1 << 2,
  buttonScope: 1 << 3,
  tableScope: 1 << 4,
  impliedEnd: 1 << 5,
  heading: 1 << 6,
  cell: 1 << 7,
  tableSection: 1 << 8,
  /** Misplaced content in these elements is foster-parented. */
  tableStructure: 1 << 9,
  /** Special elements other than `address`, `div` and `p`, which end the search for an open list item. */
  listItemBoundary: 1 << 10,
  definition: 1 << 11,
  foreign: 1 << 12,
  htmlIntegrationPoint: 1 << 13,
  mathTextIntegrationPoint: 1 << 14,
  row: 1 << 15,
} as const;

const SCOPES = Category.scope | Category.listScope | Category.buttonScope;
/** The categories of the SVG and MathML elements that can contain HTML. */
export const FOREIGN_BOUNDARY = SCOPES | Category.special | Category.listItemBoundary;

const CATEGORIES = new Int32Array(KNOWN_NAME_COUNT);

function addCategories(categories: number, names: string): void {
  for (const id of getKnownIds(names)) CATEGORIES[id] = (CATEGORIES[id] as number) | categories;
}

addCategories(
  Category.special | Category.listItemBoundary,
  `applet area article aside base basefont bgsound blockquote body br button caption center col colgroup dd details dir
  dl dt embed fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html iframe
  img input keygen li link listing main marquee menu meta nav noembed noframes noscript object ol param plaintext pre
  script search section select source style summary table tbody td template textarea tfoot th thead title tr track ul wbr
  xmp`,
);
addCategories(Category.special, 'address div p');
addCategories(SCOPES, 'applet caption html marquee object select table td template th');
addCategories(Category.listScope, 'ol ul');
addCategories(Category.buttonScope, 'button');
addCategories(Category.tableScope, 'html table template');
addCategories(Category.impliedEnd, 'dd dt li optgroup option p rb rp rt rtc');
addCategories(Category.heading, 'h1 h2 h3 h4 h5 h6');
addCategories(Category.cell, 'td th');
addCategories(Category.tableSection, 'tbody tfoot thead');
addCategories(Category.tableStructure, 'table tbody tfoot thead tr');
addCategories(Category.definition, 'dd dt');
addCategories(Category.row, 'tr');

/** Returns the categories of the HTML element with the name id `tag`. */
export const getCategories = (tag: number): number => (tag < KNOWN_NAME_COUNT ? (CATEGORIES[tag] as number) : 0);
