// The extraction of the fields job, shared by every contender that has a cheerio `$`.
import { createWriteStream } from 'node:fs';
import { finished } from 'node:stream/promises';

export const OUTPUT = 'items.jsonl';

/** Reads the title, all headings, a descendant selector, a count and a nested `find`. */
export const readFields = ($, url) => ({
  url,
  title: $('title').text(),
  headings: $('h1, h2, h3')
    .map((_, heading) => $(heading).text())
    .get(),
  summary: $('body p').first().text(),
  paragraphCount: $('p').length,
  firstCell: $('table').find('td').first().text(),
});

/** The same fields in the field language of rules. */
export const RULE_FIELDS = {
  title: 'title',
  headings: { css: 'h1, h2, h3', all: true },
  summary: 'body p',
  paragraphCount: { xpath: 'count(//p)' },
  firstCell: 'table td',
};

/** Opens a JSON Lines output for a peer that has none. */
export function openOutput() {
  const stream = createWriteStream(OUTPUT);
  return { write: (item) => stream.write(`${JSON.stringify(item)}\n`), close: () => finished(stream.end()) };
}
