import type { FlatDocument } from '@spinneret/req';

/** The elements that hold neither a label nor a value. */
export const IGNORED = /^(?:head|script|style|template|noscript|select|svg)$/;

/** Returns `text` as labels are compared: in lower case, with single spaces and no trailing colon. */
export const normalizeLabel = (text: string): string =>
  text
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?[:：*] ?$/, '')
    .trim()
    .toLowerCase();

/** Whether `node` has text other than the separators that follow a label. */
export function hasContent(document: FlatDocument, node: number): boolean {
  for (let index = node, end = document.getEnd(node); index < end; index++) {
    if (IGNORED.test(document.getTagName(index) ?? '')) index = document.getEnd(index) - 1;
    else if (document.isText(index) && /[^\s:：*\p{Cf}]/u.test(document.getText(index))) return true;
  }
  return false;
}
