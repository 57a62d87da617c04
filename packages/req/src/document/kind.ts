/** The formats that have readers. */
export type Kind = 'html' | 'xml' | 'json' | 'other';

/** How much of a body's start tells its kind. */
export const SNIFFED_BYTES = 512;

const HTML_START =
  /^(?:<!--|<(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|meta)[\s>])/i;

const FEED_START = /^(?:<[?!][^>]*>\s*)*<(?:rss|feed|rdf:RDF|urlset|sitemapindex)[\s>]/;

function sniffKind(start: string): Kind {
  if (start.startsWith('<?xml')) return /<(?:!doctype html|html[\s>])/i.test(start) ? 'html' : 'xml';
  if (HTML_START.test(start)) return 'html';
  return FEED_START.test(start) ? 'xml' : 'other';
}

/** Whether XPath should read a body as XML. Servers label feeds and sitemaps as anything. */
export function readsAsXml(kind: Kind, text: string): boolean {
  const start = text.slice(0, SNIFFED_BYTES).trimStart();
  return kind === 'xml' || FEED_START.test(start) || (kind === 'other' && sniffKind(start) === 'xml');
}

/** What a body is: by its Content-Type, or by its `start` when that is missing. JSON is often mislabelled. */
export function kindOf(contentType: string, start: () => string, isJson: () => boolean): Kind {
  const type = /^\s*([\w.+-]+\/[\w.+-]+)/.exec(contentType)?.[1]?.toLowerCase();
  if (type === 'application/xhtml+xml') return 'html';
  if (type && type !== 'text/html' && type !== 'text/plain') {
    if (/[/+-]json$/.test(type)) return 'json';
    return /[/+]xml$/.test(type) ? 'xml' : 'other';
  }
  const text = start().trimStart();
  if ((text[0] === '{' || text[0] === '[') && isJson()) return 'json';
  if (type) return type === 'text/html' ? 'html' : 'other';
  return sniffKind(text);
}
