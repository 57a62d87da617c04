import type { HttpResponse } from '@spinneret/req';

/** Returns the trimmed text nodes of the HTML page `resp`, without scripts and the elements that `excludedCss` selects. */
export function listTextSegments(resp: HttpResponse, excludedCss: string): string[] {
  const page = resp.document();
  const excludedNodes = new Set(page.select(`script, style, noscript, template, ${excludedCss}`));
  const segments: string[] = [];
  for (let node = 1; node < page.nodeCount; node = excludedNodes.has(node) ? page.getEnd(node) : node + 1) {
    const text = page.isText(node) && page.getText(node).trim();
    if (text) segments.push(text);
  }
  return segments;
}
