import { expect, test } from 'vitest';
import { respond } from './reading.js';

const table = (rows, options) => respond(`<table>${rows}</table>`).table(options);

test('keys rows by the header, or by the first row', () => {
  expect(table('<tr><th>A<th>B<tr><th>1<td>x<br>y<script>z</script><tr><td>2')).toEqual([
    { A: '1', B: 'x y' },
    { A: '2', B: '' },
  ]);
  expect(table('<tr><td>A<tr><td>1')).toEqual([{ A: '1' }]);
  expect(table('')).toEqual([]);
});

test('fills spans within their section, and puts the foot last', () => {
  const rows = '<tfoot><tr><td>f</tfoot><tr><td rowspan=9>a<td colspan=2>b<tr><td rowspan=0>c<td>d<tr><td>e';
  expect(table(rows, { header: false }).map((row) => row.join())).toEqual(['a,b,b', 'a,c,d', 'a,c,e', 'f,,']);
});

test('joins stacked headings, skips a title, and loses no column to a repeated or empty name', () => {
  const stacked = '<tr><th colspan=3>Title<tr><th rowspan=2>A<th colspan=2>B<tr><th>x<th>y<tr><td>1<td>2<td>3';
  expect(table(stacked)).toEqual([{ A: '1', 'B x': '2', 'B y': '3' }]);
  expect(table('<tr><td colspan=2>Title<tr><th>A<th>B<tr><td>1<td>2')).toEqual([{ A: '1', B: '2' }]);
  const [row] = table('<tr><th>A<th>A<th><th>__proto__<tr><td>1<td>2<td>3<td>4');
  expect(Object.keys(row)).toEqual(['A', 'A_2', 'column_3', '__proto__']);
});

test('your own keys replace marked headings, and keep a first row of data', () => {
  expect(table('<tr><th>A<tr><td>1', { header: ['a'] })).toEqual([{ a: '1' }]);
  expect(table('<tr><td>1<td>2', { header: ['a'] })).toEqual([{ a: '1', column_2: '2' }]);
});

test('adds attributes as columns', () => {
  const rows = '<tr><th>A<th>B<tr id=r><td><a href=/1>x</a><td>y<tr><td>z<td>w';
  expect(table(rows, { attrs: ['href', 'id'] })).toEqual([
    { A: 'x', B: 'y', 'A@href': '/1', '@id': 'r' },
    { A: 'z', B: 'w', 'A@href': '', '@id': '' },
  ]);
});

test('a nested table is the text of its cell, and can be selected', () => {
  const resp = respond('<table><tr><td><div><table><tr><td>a<td>b</table></div></table>');
  expect(resp.table({ header: false })).toEqual([['a b']]);
  expect(resp.table('div', { header: false })).toEqual([['a', 'b']]);
  expect(resp.table(resp.select('div')[0], { header: false })).toEqual([['a', 'b']]);
  expect(() => resp.table('#none')).toThrow('no table matches "#none"');
});

test.each([
  ['<tr><td colspan=1000000000>', 'colspan of 1000000000'],
  ['<tr><td rowspan=1000000000>', 'rowspan of 1000000000'],
  [`<tr>${'<td colspan=1000 rowspan=0>'.repeat(1000)}${'<tr>'.repeat(5000)}`, '1,000,000 table cells'],
])('refuses giant spans (%#)', (rows, cause) => {
  expect(() => table(rows)).toThrow(cause);
});
