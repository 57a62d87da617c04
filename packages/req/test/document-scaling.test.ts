import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { readableText } from '@spinneret/req';
import { describe, expect, test } from 'vitest';
import { respond } from './reading.js';

// At this size a quadratic reader takes minutes, and so exceeds the timeout.
const COUNT = 100_000;
const table = `<table>${'<tr><td>a<td>b'.repeat(COUNT)}</table>`;
const list = `<dl>${'<dt>a<dd>b'.repeat(COUNT)}</dl>`;

describe('readers take linear time', { timeout: 30_000 }, () => {
  test.each([
    ['find', ($) => $('tr').find('td:last-child').length, COUNT],
    ['children', ($) => $('tr').children().length, 2 * COUNT],
    ['map', ($) => $('tr').map((_, row) => $(row).find('td:eq(1)').text()).length, COUNT],
    [':nth-child', ($) => $('tr:nth-child(odd)').length, COUNT / 2],
    ['filter', ($) => $('tr').filter(':nth-last-of-type(even)').length, COUNT / 2],
    [':first and an alias', ($) => $('table:first tr:nth-child(odd)').filter(':parent').length, COUNT / 2],
    ['~', ($) => $('caption ~ tr, tr.none ~ tr').length, 0],
    ['a leading + for each row', ($) => $('tr').filter((_, row) => $(row).find('+ tr').length).length, COUNT - 1],
    ['a leading ~ for all rows', ($) => $('tr').find('~ tr').length, COUNT - 1],
    [':has with two +', ($) => $('tr:has(+ tr + p)').length, 0],
    ['~ after :first', ($) => $('tr:first ~ tr').length, COUNT - 1],
    [':not(:first)', ($) => $('tr:not(:first) td:not(:empty)').length, 2 * COUNT - 2],
    ['a nested :scope', ($) => $('tr').find(':is(:scope > td)').length, 2 * COUNT],
    ['find after an edit', ($) => $('tr').first().remove() && $('tr').find('td').length, 2 * COUNT - 2],
  ])('%s', (_, read, expected) => {
    expect(read(respond(table).html())).toBe(expected);
  });

  test('edits that alternate with queries', () => {
    const $ = respond(`<table>${'<tr><td>a<td>b'.repeat(COUNT / 5)}</table>`).html();
    $('tr').each((_, row) => void $(row).find('td').first().remove());
    expect($('td').text()).toBe('b'.repeat(COUNT / 5));
  });

  test.each(['normalize-space(.)', 'following-sibling::dd[1]'])(
    'edits that alternate with the XPath %s',
    (expression) => {
      const resp = respond(`<dl>${'<dt>b<i>x</i><dd>b'.repeat(COUNT / 5)}</dl>`);
      const values = resp.select('dt').flatMap((term) => term.find('i').remove() && resp.xpath(expression, term));
      expect(values.join('')).toBe('b'.repeat(COUNT / 5));
    },
  );

  test.each([
    ['//dt/following::dd[1]', COUNT],
    ['//dt/following::p[1]', 0],
    ['//dd/preceding::dt', COUNT],
    ['//dd/preceding-sibling::h2[1]', 0],
    ['//dt/following-sibling::dd', COUNT],
    ['//dt[. = //dd]', 0],
  ])('%s', (expression, expected) => {
    expect(respond(list).xpath(expression)).toHaveLength(expected);
  });

  test.each([
    ['equal', () => '<font size=2>x'],
    ['distinct', (index) => `<font color=${index}><a href=/${index}>x</a>`],
  ])('30,000 unclosed font tags with %s attributes', (_, createTag) => {
    const resp = respond(
      `${Array.from({ length: 30_000 }, (_, index) => createTag(index)).join('')}<table><td>1</table>`,
    );
    const $ = resp.html();
    expect([$('body font').length, $('p font').length, readableText($('body')).length]).toEqual([30_000, 0, 30_002]);
    expect(resp.table({ header: false })).toEqual([['1']]);
    expect(respond($.html()).xpath('count(//font)')).toEqual(['30000']);
  });

  test('misnesting that would take quadratic time is refused', () => {
    const page = `<p><button>${'<span>'.repeat(60_000)}${'<hr>'.repeat(COUNT)}`;
    expect(() => respond(page).html()).toThrow('parser steps for each byte');
  });
});

function measureMegabytes(script) {
  const source = `import { HttpResponse, req } from '@spinneret/req';
    const respond = (body) => new HttpResponse({ request: req.get('http://example.test/'), status: 200, body });
    const getUsage = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
    const retained = [], before = getUsage();
    ${script}
    console.log(retained.length && (getUsage() - before) / 1e6);`;
  const options = { cwd: join(import.meta.dirname, '..'), encoding: 'utf8' };
  return Number(execFileSync(process.execPath, ['--expose-gc', '--input-type=module', '-e', source], options));
}

test('a held document takes at most 4 times its bytes', () => {
  const row = '<tr><td class=n>12</td><td><a href=/p>Name</a></td></tr>\n';
  const megabytes = measureMegabytes(`for (let index = 0; index < 8; index++) {
    const resp = respond('<table>' + ${JSON.stringify(row)}.repeat(50_000));
    retained.push(resp, resp.html()('a:first').text());
  }`);
  expect(megabytes).toBeLessThan((4 * 8 * 50_000 * row.length) / 1e6);
});

test('no extracted string retains its page', () => {
  const megabytes = measureMegabytes(`for (let index = 0; index < 60; index++) {
    const resp = respond('<table><td><a href=/a/rather/long/path>a rather long text</a></table><p>' + 'x'.repeat(1e6));
    const link = resp.html()('a');
    retained.push(link.text(), link.html(), link.attr('href'), { ...link.attr() }, resp.table({ header: false }));
    retained.push(resp.xpath('//a'), resp.xpath('substring-before(/, "xx")'), resp.document().getReadableText(4));
  }`);
  expect(megabytes).toBeLessThan(20);
});
