import type { Document, ProcessingInstruction } from 'domhandler';
import { parse } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';

let lastSource = '';
let lastDocument: Document;

/** Returns the node and the document mode for the doctype `source`. The pages of a site repeat one doctype. */
export function parseDoctype(source: string): { node: ProcessingInstruction; mode: Document['x-mode'] } {
  if (source !== lastSource) {
    lastDocument = parse(source, { treeAdapter: adapter });
    lastSource = source;
  }
  return { node: lastDocument.children[0] as ProcessingInstruction, mode: lastDocument['x-mode'] };
}
