import { readableText } from '@spinneret/req';
import { expect, test } from 'vitest';
import { respond } from './reading.js';

test.each([
  ['<span style="display:none">000950</span>950', '950'],
  ['<span style="color: red; DISPLAY : None !important; display: inline">0</span>9', '9'],
  ['<span style="display:none;display:inline">0</span>9', '09'],
  ['<span style="visibility:hidden">0</span>9', '9'],
  ['<span style="border:none;overflow:hidden">0</span>9', '09'],
  ['9<div hidden>0</div>9', '99'],
  ['<span hidden=until-found>0</span>9', '09'],
  ['<span aria-hidden=true>0</span>9', '09'],
])('readableText and table() read %s as %s', (markup, expected) => {
  const resp = respond(`<table><tr><th>n<tr><td>${markup}</table>`);
  expect([readableText(resp.html()('td')), resp.table()]).toEqual([expected, [{ n: expected }]]);
});

test('a selected element and a hidden body are read', () => {
  const $ = respond('<body style="display:none">a<p hidden>b</p>').html();
  expect([readableText($.root()), readableText($('p'))]).toEqual(['a', 'b']);
});

test('table() lays out only the displayed rows and cells', () => {
  const resp = respond(`<table><tr><th>a<th>b<tr hidden><td>x<td>y
    <tr><td style="display:none">key<td style="visibility:hidden">1<td>2</table>`);
  expect(resp.table()).toEqual([{ a: '', b: '2' }]);
});

test('elements inside a select are kept, and their options are submitted', () => {
  const resp = respond('<form><select name=s><div><option value=1><img src=a.png>One</option></div></select></form>');
  expect(resp.html()('select div option img').attr('src')).toBe('a.png');
  expect(resp.form().url).toMatch(/\?s=1$/);
});
