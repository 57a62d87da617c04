import type { FlatDocument } from '@spinneret/req';
import { listSrcsetUrls } from '../../extract/image-url.js';

/** The `rel` values whose `href` is an origin or an endpoint, which a GET does not test. */
const ENDPOINT_RELATION = /\b(?:preconnect|dns-prefetch|pingback|webmention|profile|EditURI)\b/i;

const PAGE_ATTRIBUTES = new Map(Object.entries({ a: 'href', area: 'href', iframe: 'src', frame: 'src' }));
const RESOURCE_ATTRIBUTES = new Map(
  Object.entries({
    img: ['src', 'srcset', 'data-src', 'data-srcset'],
    source: ['src', 'srcset'],
    link: ['href'],
    script: ['src'],
    video: ['src', 'poster'],
    audio: ['src'],
    track: ['src'],
    embed: ['src'],
    object: ['data'],
  }),
);
const REFERENCE_SELECTOR = [...PAGE_ATTRIBUTES.keys(), ...RESOURCE_ATTRIBUTES.keys()].join(',');

/** Calls `visit` with each unresolved URL of `page`. `isLink` is false for an image, a script or another resource. */
export function visitReferences(page: FlatDocument, visit: (href: string, isLink: boolean) => void): void {
  for (const node of page.select(REFERENCE_SELECTOR)) {
    const tagName = page.getTagName(node) ?? '';
    const linkAttribute = PAGE_ATTRIBUTES.get(tagName);
    if (linkAttribute) {
      const href = page.getAttribute(node, linkAttribute);
      if (href) visit(href, true);
    } else if (tagName !== 'link' || !ENDPOINT_RELATION.test(page.getAttribute(node, 'rel') ?? '')) {
      for (const name of RESOURCE_ATTRIBUTES.get(tagName) ?? []) {
        const value = page.getAttribute(node, name);
        if (value) for (const href of name.endsWith('srcset') ? listSrcsetUrls(value) : [value]) visit(href, false);
      }
    }
  }
}

/** Returns the names in `page` that a fragment can refer to. */
export function listAnchors(page: FlatDocument): string[] {
  const readValues = (selector: string, name: string) =>
    page.select(selector).map((node) => page.getAttribute(node, name) ?? '');
  return readValues('[id]', 'id').concat(readValues('a[name]', 'name'));
}
