import type { FlatDocument } from '@spinneret/req';

/** Returns the child elements of `parent`. */
export function listChildElements(document: FlatDocument, parent: number): number[] {
  const children: number[] = [];
  for (let child = document.getFirstChild(parent); child >= 0; child = document.getNextSibling(child)) {
    if (document.getTagName(child)) children.push(child);
  }
  return children;
}
