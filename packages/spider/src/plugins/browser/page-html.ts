import type { Page } from 'playwright-core';

/** Evaluates to undefined if the document has no open shadow root. */
const SERIALIZE_WITH_SHADOW_TREES = `(() => {
  if (![...document.querySelectorAll('*')].some((element) => element.shadowRoot)) return undefined;
  // A copy in this document does not run the constructor of a custom element.
  const inertDocument = document.implementation.createHTMLDocument('');
  const serializeAll = (nodes = []) => Array.from(nodes, serializeNode).join('');
  const serializeNode = (node) => {
    if (node instanceof Text) return node.data.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    if (node instanceof Comment) return '<!--' + node.data + '-->';
    if (node instanceof DocumentType) return new XMLSerializer().serializeToString(node);
    if (!(node instanceof Element)) return '';
    if (node instanceof HTMLSlotElement && node.assignedNodes().length > 0) return '';
    if (node instanceof HTMLStyleElement && node.getRootNode() !== document) return '';
    if (!node.shadowRoot && !node.firstElementChild) return node.outerHTML;
    const tags = inertDocument.importNode(node, false).outerHTML;
    const endTagIndex = tags.endsWith('</' + node.localName + '>') ? tags.lastIndexOf('</') : tags.length;
    const content = serializeAll(node.shadowRoot?.childNodes) + serializeAll(node.childNodes);
    return tags.slice(0, endTagIndex) + content + tags.slice(endTagIndex);
  };
  return serializeAll(document.childNodes);
})()`;

/** Returns the HTML of the main frame. The content of an open shadow tree precedes the children of its host. */
export async function readPageHtml(page: Page): Promise<string> {
  return (await page.evaluate<string | undefined>(SERIALIZE_WITH_SHADOW_TREES)) ?? page.content();
}
