import type { FlatDocument, HttpResponse } from '@spinneret/req';
import { findImageUrl } from '../image-url.js';
import { type Entity, shortenTerm } from './entities.js';

const URL_ATTRIBUTES = new Map<string | undefined, string>([
  ...['a', 'area', 'link'].map((tag) => [tag, 'href'] as const),
  ...['audio', 'embed', 'iframe', 'img', 'source', 'track', 'video'].map((tag) => [tag, 'src'] as const),
  ['object', 'data'],
]);
const VALUE_ATTRIBUTES = new Map<string | undefined, string>([
  ...['data', 'meter', 'input'].map((tag) => [tag, 'value'] as const),
  ['time', 'datetime'],
]);
/** Each enclosing property repeats the text of an element, so deeper properties are ignored. */
const MAX_DEPTH = 32;
/** The number of properties that all `itemref` attributes of a page may examine. */
const MAX_REFERENCE_CHECKS = 100_000;

interface Property {
  node: number;
  names: string[];
  value: unknown;
}

const splitTokens = (value: string | undefined): string[] => value?.match(/\S+/g) ?? [];

function readValue(resp: HttpResponse, node: number): string {
  const page = resp.document();
  const tag = page.getTagName(node);
  // The standard reads `content` only on `meta`, but search engines read it on any element.
  const value = page.getAttribute(node, 'content') ?? page.getAttribute(node, VALUE_ATTRIBUTES.get(tag) ?? 'content');
  if (value !== undefined) return value.trim();
  const urlAttribute = URL_ATTRIBUTES.get(tag);
  const href = tag === 'img' ? findImageUrl(page, node) : urlAttribute && page.getAttribute(node, urlAttribute);
  return resp.tryResolveUrl(href) ?? page.getReadableText(node);
}

function addProperty(item: Entity, { names, value }: Property): void {
  for (const name of names) {
    const existing = Object.hasOwn(item, name) ? item[name] : undefined;
    if (Array.isArray(existing)) existing.push(value);
    else {
      const merged = existing === undefined ? value : [existing, value];
      Object.defineProperty(item, name, { value: merged, enumerable: true, writable: true, configurable: true });
    }
  }
}

function createItem(itemType: string | undefined, itemId: string | undefined): Entity {
  const types = splitTokens(itemType).map(shortenTerm);
  return {
    ...(types.length > 0 && { '@type': types.length > 1 ? types : types[0] }),
    ...(itemId && { '@id': itemId }),
  };
}

/** Returns the items and properties in document order. Only `itemref` makes properties outside of items matter. */
function selectMicrodataNodes(page: FlatDocument): number[] {
  const scopes = page.select('[itemscope]');
  if (scopes.some((scope) => page.hasAttribute(scope, 'itemref'))) return page.select('[itemscope], [itemprop]');
  const nodes = new Set(scopes);
  let end = 0;
  for (const scope of scopes) {
    if (scope < end) continue;
    end = page.getEnd(scope);
    for (const node of page.select('[itemprop]', scope)) nodes.add(node);
  }
  return [...nodes].sort((first, second) => first - second);
}

/** Returns the microdata items of `resp` that are not a property of another item, in the shape of JSON-LD. */
export function readMicrodata(resp: HttpResponse): Entity[] {
  const page = resp.document();
  const items = new Map<Entity, number>();
  const unownedProperties: Property[] = [];
  const ancestors: { end: number; item: Entity | undefined }[] = [];
  for (const node of selectMicrodataNodes(page)) {
    while ((ancestors.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= node) ancestors.pop();
    if (ancestors.length >= MAX_DEPTH) continue;
    const owner = ancestors.at(-1)?.item;
    const isItem = page.hasAttribute(node, 'itemscope');
    const item = isItem
      ? createItem(page.getAttribute(node, 'itemtype'), page.getAttribute(node, 'itemid'))
      : undefined;
    const names = [...new Set(splitTokens(page.getAttribute(node, 'itemprop')).map(shortenTerm))];
    if (names.length > 0) {
      const property = { node, names, value: item ?? readValue(resp, node) };
      if (owner) addProperty(owner, property);
      else unownedProperties.push(property);
    }
    if (item && !(owner && names.length > 0)) items.set(item, node);
    ancestors.push({ end: page.getEnd(node), item: item ?? owner });
  }
  addReferencedProperties(resp, items, unownedProperties);
  return [...items.keys()];
}

/** Resolves `itemref` for the items that have no `itemprop`. No such item is a value, so no cycle can form. */
function addReferencedProperties(resp: HttpResponse, items: Map<Entity, number>, properties: Property[]): void {
  const page = resp.document();
  let nodesById: Map<string | undefined, number> | undefined;
  let checkCount = 0;
  for (const [item, node] of items) {
    if (page.getAttribute(node, 'itemprop')?.trim()) continue;
    for (const id of new Set(splitTokens(page.getAttribute(node, 'itemref')))) {
      nodesById ??= new Map(page.select('[id]').map((target) => [page.getAttribute(target, 'id'), target]));
      const target = nodesById.get(id);
      checkCount += properties.length;
      if (target === undefined || checkCount > MAX_REFERENCE_CHECKS) continue;
      for (const property of properties) {
        if (property.node < target || property.node >= page.getEnd(target)) continue;
        addProperty(item, property);
        items.delete(property.value as Entity);
      }
    }
  }
}
