import type { FlatDocument, HttpResponse } from '@spinneret/req';
import { normalizeLocale } from './values/locale.js';

/** For each language, the country-code domains whose formats or currency differ from those of its default region. */
const REGIONAL_DOMAINS: Record<string, readonly string[] | undefined> = {
  en: ['au', 'hk', 'ie', 'in', 'nz', 'sg', 'uk'],
  es: ['ar', 'cl', 'do', 'gt', 'mx', 'pe'],
  de: ['ch'],
  fr: ['ca', 'ch'],
  it: ['ch'],
};

/** Returns the root element of `document`, or the document node if it has none. */
export function findRootNode(document: FlatDocument): number {
  let node = document.getFirstChild(0);
  while (node >= 0 && !document.getTagName(node)) node = document.getNextSibling(node);
  return Math.max(node, 0);
}

function* listDeclarations(resp: HttpResponse): Generator<string | null | undefined> {
  if (!resp.isHtml) return yield resp.headers.get('content-language');
  const document = resp.document();
  const readMeta = (selector: string) =>
    document.select(selector).map((node) => document.getAttribute(node, 'content'));
  const root = findRootNode(document);
  yield document.getAttribute(root, 'lang');
  yield document.getAttribute(root, 'xml:lang');
  yield* readMeta('meta[http-equiv="content-language" i], meta[name="content-language" i]');
  yield resp.headers.get('content-language');
  yield* readMeta('meta[property="og:locale" i], meta[name="og:locale" i]');
}

/** Returns the first valid language tag that the markup or the headers of `resp` declare. */
export const findLanguage = (resp: HttpResponse): string | undefined =>
  listDeclarations(resp)
    .map((declaration) => declaration && normalizeLocale(declaration.split(',')[0] ?? ''))
    .find(Boolean) || undefined;

/** Returns the locale of the numbers and dates in `resp`: its language, with the domain's region if it declares none. */
export function findLocale(resp: HttpResponse): string | undefined {
  const language = findLanguage(resp);
  const domains = language && Object.hasOwn(REGIONAL_DOMAINS, language) ? REGIONAL_DOMAINS[language] : undefined;
  const domain = domains?.find((name) => URL.parse(resp.url)?.hostname.endsWith(`.${name}`));
  // `normalizeLocale` replaces the region UK with GB.
  return domain ? normalizeLocale(`${language}-${domain}`) : language;
}
