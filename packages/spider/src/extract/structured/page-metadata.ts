import { getErrorMessage, type HttpResponse } from '@spinneret/req';
import { type Entity, isEntity } from './entities.js';
import { parseJsonLd } from './json-ld.js';
import { readMicrodata } from './microdata.js';

const OPEN_GRAPH = /^(?:og|article|book|profile|product|music|video):/;
const URL_PROPERTY = /^og:(?:url|(?:image|video|audio)(?::(?:secure_)?url)?)$/;

/** Returns the fields of `structuredData` for an HTML response. */
export function readPageMetadata(resp: HttpResponse) {
  const page = resp.document();
  const jsonLd: Entity[] = [];
  const errors: string[] = [];
  const openGraph = new Map<string, string[]>();
  const meta = new Map<string, string[]>();
  for (const node of page.select('meta, script[type]')) {
    if (/^\s*application\/ld\+json\s*(?:;|$)/i.test(page.getAttribute(node, 'type') ?? '')) {
      try {
        for (const entry of [parseJsonLd(page.getText(node))].flat()) if (isEntity(entry)) jsonLd.push(entry);
      } catch (error) {
        errors.push(getErrorMessage(error));
      }
    }
    const content = page.getAttribute(node, 'content')?.trim();
    if (content === undefined) continue;
    const names = [
      page.getAttribute(node, 'property'),
      page.getAttribute(node, 'name') ?? page.getAttribute(node, 'http-equiv'),
    ];
    for (const name of new Set(names.map((written) => written?.trim().toLowerCase()))) {
      if (!name) continue;
      const value = (content && URL_PROPERTY.test(name) && resp.tryResolveUrl(content)) || content;
      const [table, key] = OPEN_GRAPH.test(name) ? [openGraph, name.replace(/^og:/, '')] : [meta, name];
      table.getOrInsert(key, []).push(value);
    }
  }
  return { jsonLd, microdata: readMicrodata(resp), openGraph: toRecord(openGraph), meta: toRecord(meta), errors };
}

export type PageMetadata = ReturnType<typeof readPageMetadata>;

function toRecord(table: Map<string, string[]>): Record<string, string | string[]> {
  return Object.fromEntries(
    Array.from(table, ([name, values]) => [name, new Set(values).size > 1 ? values : (values[0] ?? '')]),
  );
}
