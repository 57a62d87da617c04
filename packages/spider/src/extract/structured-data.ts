import type { HttpResponse } from '@spinneret/req';
import { loadPageMetadata } from './lazy.cjs';
import { isHtmlPage } from './response-kind.js';
import { getTypes, listEntities, shortenTerm } from './structured/entities.js';

/**
 * What a page says about itself to machines.
 * @example const { jsonLd, openGraph }: StructuredData = structuredData(resp);
 */
export interface StructuredData {
  /** Each JSON-LD object, in order. A block that holds a list gives one entry for each member. */
  jsonLd: Record<string, unknown>[];
  /** Each top-level microdata item in the shape of JSON-LD: `{ '@type': 'Product', name: 'Silk' }`. */
  microdata: Record<string, unknown>[];
  /** The `og:` properties without that prefix, and `article:` and the like with theirs. A repeated one is a list. */
  openGraph: Record<string, string | string[]>;
  /** The other meta tags by their lower-case name, `twitter:card` included. A repeated one is a list. */
  meta: Record<string, string | string[]>;
  /** Why each JSON-LD block that was left out could not be read. */
  errors: string[];
  /**
   * Returns the objects of `jsonLd`, then of `microdata`, whose `@type` is `type`, at any depth, outer ones first.
   * @example const [product] = structuredData(resp).findByType('Product');
   */
  findByType(type: string): Record<string, unknown>[];
}

/**
 * A page's JSON-LD, microdata, OpenGraph properties and meta tags. A block that cannot be read does not lose the rest.
 * @example const [product] = structuredData(resp).findByType('Product');
 */
export function structuredData(resp: HttpResponse): StructuredData {
  const data = isHtmlPage(resp)
    ? loadPageMetadata().readPageMetadata(resp)
    : { jsonLd: [], microdata: [], openGraph: {}, meta: {}, errors: [] };
  const findByType = (type: string) =>
    [data.jsonLd, data.microdata]
      .flatMap(listEntities)
      .filter((entity) => getTypes(entity).includes(shortenTerm(type)));
  // The method is not enumerable, so that the result can be stored as an item.
  return Object.defineProperty({ ...data, findByType }, 'findByType', { enumerable: false });
}
