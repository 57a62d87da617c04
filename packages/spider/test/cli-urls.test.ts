import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../../../test/support/serve.js';
import { readUrlList } from '../dist/cli/flags/url-list.js';

const A = 'https://example.org/a,b;c?d=é';
const B = 'https://example.org/b';

async function read(name, content) {
  const path = join(createTempDirectory(), name);
  writeFileSync(path, content);
  const found = { urls: [], warnings: [] };
  for await (const url of readUrlList(path, (warning) => found.warnings.push(warning))) found.urls.push(url);
  return found;
}

test.each([
  ['plain.txt', `${A}\n${B}`],
  ['notepad.txt', `\uFEFF${A}  \r\n\r\n\t${B}\r\n`],
  ['powershell.txt', Buffer.from(`\uFEFF${A}\r\n${B}\r\n`, 'utf16le')],
  ['old-mac.txt', `${A}\r${B}\r`],
  ['comments.txt', `# Seeds\n${A} # first\n# ${B}/old\nexample.org/b\n`],
  ['one-column.csv', `URL\n${A}\n"${B}"\n`],
  ['no-header.csv', `"${A}",First\n${B},Second\n`],
  ['titled.csv', `Our pages;;\n;;\nName;Logo;Link\nx;${B}.png;"${A}"\ny;;example.org/b\n`],
  ['pasted.txt', `1\t${A}\tx\n2\t${B}\ty\n`],
  ['notes.csv', `note,url\n"two\nlines","${A}"\nplain,${B}\n`],
])('%s gives its URLs', async (name, content) => {
  expect(await read(name, content)).toEqual({ urls: [A, B], warnings: [] });
});

test('a line that is no URL is named, and the rest are kept', async () => {
  const { urls, warnings } = await read('a.txt', `htp://example.org/\n${A}\noops\n${B}\n`);
  expect(urls).toEqual([A, B]);
  expect(warnings).toEqual([expect.stringMatching(/line 1, .*htp/), expect.stringMatching(/line 3, .*oops/)]);
});

test.each([
  [Buffer.from(`${B}\n${B}é\n`, 'latin1'), /line 2, is not UTF-8/],
  [Buffer.from('PK\x03\x04\0\0'), /not UTF-8 text/],
  ['name\nAda\n', /has no URLs/],
  [`${B} ${B}\n`, /line 1, has several URLs/],
  [`${B}?ids=1,2\n${B}\n`, /line 2, has another number of ","/],
])('a list that cannot be read says why', async (content, message) => {
  await expect(read('a.csv', content)).rejects.toThrow(message);
});

test('any URLs come back from a list and from a table', async () => {
  const urls = fc.array(fc.webUrl({ withQueryParameters: true }).filter(URL.canParse), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(urls, fc.constantFrom(',', ';', '\t'), async (list, mark) => {
    expect((await read('a.txt', list.join('\r\n'))).urls).toEqual(list);
    const rows = [`n${mark}url`, ...list.map((url, n) => `${n}${mark}"${url}"`)];
    expect((await read('a.csv', rows.join('\n'))).urls).toEqual(list);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
