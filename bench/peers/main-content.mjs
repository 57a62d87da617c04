// Readability and defuddle on linkedom, which loads no resources and runs no scripts.
import { Readability } from '@mozilla/readability';
import Defuddle from 'defuddle';
import { parseHTML } from 'linkedom';

const BLOCK_TAG = /<\/?(?:p|div|h[1-6]|li|dt|dd|td|th|br|pre|blockquote|section|figcaption)\b/g;

/** Returns the text of `html`, with a line break between blocks so that their words stay apart. */
const convertToText = (html) =>
  parseHTML(`<html><body>${html.replace(BLOCK_TAG, '\n$&')}</body></html>`).document.body.textContent;

/** Returns Readability's result, or null. */
export const parseWithReadability = (html) => new Readability(parseHTML(html).document).parse();

export const extractWithReadability = (html) => convertToText(parseWithReadability(html)?.content ?? '');

/** Uses the synchronous `parse`: only `parseAsync` calls third-party services. */
export const extractWithDefuddle = (html, url) =>
  convertToText(new Defuddle(parseHTML(html).document, { url, useAsync: false }).parse().content);
