import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { conformance } from '../../../test/support/needs.js';
import { dumpTree, html5libCases, respond } from './reading.js';

const charset = conformance('charset');
const html = conformance('html');
const url = conformance('url');
const readJson = (directory, file) => JSON.parse(readFileSync(join(directory, file), 'utf8'));

test.runIf(charset)('every WHATWG label names its encoding', () => {
  for (const { name, labels } of readJson(charset, 'encodings.json').flatMap((group) => group.encodings)) {
    for (const label of labels) {
      const resp = respond('ab', `text/html; charset=${label.toUpperCase()}`);
      expect(resp.encoding).toBe(name.toLowerCase());
      expect(resp.text()).toHaveLength(/^(utf-16|replacement)/i.test(name) ? 1 : 2);
    }
  }
});

test.runIf(charset)("html5lib's charset declarations", () => {
  const cases = html5libCases(charset, 'latin1');
  // Undeclared ASCII is valid UTF-8, which comes before windows-1252 here, so each case gets some French.
  const french = "\nL'été à côté de la forêt, où les élèves déjeunent pour 5 \x80.";
  const failed = cases.filter(
    ({ data, encoding }) => respond(Buffer.from(data + french, 'latin1')).encoding !== encoding.toLowerCase(),
  );
  expect(cases).toHaveLength(82);
  expect(failed).toEqual([]);
});

test.runIf(html)("html5lib's trees", () => {
  const cases = html5libCases(html, 'utf8').filter((one) => !('document-fragment' in one || 'script-on' in one));
  const failed = cases.filter(
    ({ data, document }) => dumpTree(respond(data, 'text/html; charset=utf-8').html().root()[0]) !== document,
  );
  expect(cases.length).toBeGreaterThan(1400);
  expect(failed.map(({ id }) => id)).toEqual([]);
});

test.runIf(html)("html5lib's fragments", () => {
  const cases = html5libCases(html, 'utf8').filter((one) => 'document-fragment' in one && !('script-on' in one));
  const failed = cases.filter(({ data, document, 'document-fragment': context }) => {
    const [name, foreignRoot = 'div'] = context.split(' ').reverse();
    const element = respond(`<${foreignRoot}>`).html()(foreignRoot);
    element[0].name = name;
    return dumpTree(element.html(data)[0]) !== document;
  });
  expect(cases.length).toBeGreaterThan(150);
  expect(failed.map(({ id }) => id)).toEqual([]);
});

test.runIf(url)("web-platform-tests' URLs", () => {
  const cases = readJson(url, 'urltestdata.json').filter(({ base }) => /^https?:/.test(base));
  const failed = cases.filter(
    ({ input, base, href }) => respond('', 'text/html', { url: base }).tryResolveUrl(input) !== href,
  );
  expect(cases.length).toBeGreaterThan(200);
  expect(failed.map(({ input, href }) => [input, href])).toEqual([]);
});
