import type { FlatDocument } from '@spinneret/req';

/** Attributes in which lazy loaders keep the real URL while `src` holds a placeholder. */
const LAZY_ATTRIBUTES = ['data-src', 'data-original', 'data-lazy-src', 'data-lazy', 'data-original-src', 'data-echo'];
const SRCSET_ATTRIBUTES = ['data-srcset', 'data-lazy-srcset', 'srcset'];
const PLACEHOLDER_URL =
  /^(?:data:|about:|#)|(?:^|[/_-])(?:blank|spacer|pixel|placeholder|transparent|loading|loader|lazy|lazyload|1x1)\.(?:gif|png|svg|jpe?g|webp)(?:$|\?)/i;
/** A URL may contain commas; only a trailing comma, or one after the descriptor, ends a candidate. */
const SRCSET_CANDIDATE = /([^\s,](?:\S*[^\s,])?)(?:,+|\s+([^,]*)|$)/g;
const MAX_PICTURE_SOURCES = 16;

/** Returns the unresolved URL of each candidate in `srcset`. */
export const listSrcsetUrls = (srcset: string): string[] =>
  Array.from(srcset.matchAll(SRCSET_CANDIDATE), ([, url = '']) => url);

function findLargestCandidate(srcset: string | undefined): string | undefined {
  let largestUrl: string | undefined;
  let largestSize = 0;
  for (const [, url = '', descriptor = ''] of srcset?.matchAll(SRCSET_CANDIDATE) ?? []) {
    const size = Number.parseFloat(descriptor) || 1;
    if (size > largestSize && !PLACEHOLDER_URL.test(url)) [largestUrl, largestSize] = [url, size];
  }
  return largestUrl;
}

function findSrcsetUrl(page: FlatDocument, node: number): string | undefined {
  for (const name of SRCSET_ATTRIBUTES) {
    const url = findLargestCandidate(page.getAttribute(node, name));
    if (url) return url;
  }
  return undefined;
}

function findPictureUrl(page: FlatDocument, image: number): string | undefined {
  const picture = page.getParent(image);
  if (picture < 0 || page.getTagName(picture) !== 'picture') return undefined;
  for (let node = picture + 1; node < image && node <= picture + MAX_PICTURE_SOURCES; node++) {
    const url = page.getTagName(node) === 'source' && findSrcsetUrl(page, node);
    if (url) return url;
  }
  return undefined;
}

/** Returns the `src` of the copy of `image` that directly follows it for browsers without scripts. */
function findNoscriptUrl(page: FlatDocument, image: number): string | undefined {
  const hasCopy =
    image + 2 < page.nodeCount && page.getTagName(image + 1) === 'noscript' && page.getTagName(image + 2) === 'img';
  return hasCopy ? page.getAttribute(image + 2, 'src') : undefined;
}

/**
 * Returns the unresolved URL of the `img` element `image`: a lazy loader's attribute, else `src`. If `src` is missing
 * or a placeholder, the largest candidate of `srcset` or of the enclosing `picture` takes precedence.
 */
export function findImageUrl(page: FlatDocument, image: number): string | undefined {
  for (const name of LAZY_ATTRIBUTES) {
    const url = page.getAttribute(image, name)?.trim();
    if (url && /[./]/.test(url) && !PLACEHOLDER_URL.test(url)) return url;
  }
  const source = page.getAttribute(image, 'src')?.trim() || undefined;
  if (source && !PLACEHOLDER_URL.test(source)) return source;
  return findSrcsetUrl(page, image) ?? findPictureUrl(page, image) ?? findNoscriptUrl(page, image) ?? source;
}
