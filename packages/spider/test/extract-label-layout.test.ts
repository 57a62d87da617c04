import { extractFields } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { createResponse } from './responses.js';

const readField = (body, field) => extractFields(createResponse(body), { field }).field;

test('a label names the same column in rows that a rowspan covers', () => {
  const body = `<table><tr><th>Brand<th>Model<th>Price
    <tr><td rowspan=2>Acme<td>A1<td>10<tr><td>A2<td>20<tr><td>Bolt<td>B1<td>30</table>`;
  const fields = { brand: { label: 'Brand' }, model: { label: 'Model' }, price: { label: 'Price' } };
  expect(readField(body, { each: 'tr', fields })).toEqual([
    { brand: 'Acme', model: 'A1', price: '10' },
    { brand: 'Acme', model: 'A2', price: '20' },
    { brand: 'Bolt', model: 'B1', price: '30' },
  ]);
});

test.each([
  ['Name', 'A'],
  ['Gross', '12'],
])('the value of the header %s is below it when a header spans rows', (label, expected) => {
  const body = `<table><tr><th rowspan=2>Name<th colspan=2>Price<tr><th>Net<th>Gross<tr><td>A<td>10<td>12</table>`;
  expect(readField(body, { label })).toBe(expected);
});

test('a colspan above the HTML limit does not prevent reading a column', () => {
  const body = '<table><tr><th>Name<th>Price<tr><td>A<td>10<tr><td colspan=9999>Note</table>';
  expect(readField(body, { label: 'Price' })).toBe('10');
});

test.each(['address', 'aside', 'details', 'figure', 'form', 'nav'])('an inline value ends before <%s>', (tag) => {
  expect(readField(`<div><b>ISBN:</b> 978-3<${tag}>Related</${tag}></div>`, { label: 'ISBN' })).toBe('978-3');
});

test('an inline value continues after <noscript>', () => {
  expect(readField('<div><b>ISBN:</b> 978<noscript>x</noscript>-3</div>', { label: 'ISBN' })).toBe('978-3');
});

test.each([
  ['<table><tr><td>Colour<td><td>Size</table>', null],
  ['<table><tr><td>Colour<td>&nbsp;<td>Size<td>M<tr><td>Weight<td><td>Age<td>3</table>', null],
  ['<table><tr><td>Finish<td>Matt<td>Size<td>M<tr><td>Colour<td><td>Line 2<td>Pro</table>', null],
  ['<table><tr><td>Colour<td>:<td><td>Size<td>:<td>M</table>', null],
  ['<div><div>Colour</div><div></div><div>Size</div><div>M</div></div>', null],
  ['<p><span>Colour</span><span class=v></span> <span>Size</span> <span class=v>M</span>', null],
  ['<table><tr><td>Colour<td>:<td>Red</table>', 'Red'],
  ['<table><tr><td>Colour<td width=10><td>Red</table>', 'Red'],
  ['<table><tr><td>Colour<td><img src=spacer.gif><td>Red</table>', 'Red'],
  ['<table><tr><td>Colour<td>&nbsp;<td>Red<tr><td>Size<td>&nbsp;<td>M</table>', 'Red'],
  ['<table><tr><td>Colour<td><td>RAL 3020</table>', 'RAL 3020'],
  ['<p><span>Colour</span><span class=swatch></span><span>Red</span>', 'Red'],
])('an empty element is an empty value unless it is a spacer: %s', (body, expected) => {
  expect(readField(body, { label: 'Colour' }) || null).toBe(expected);
});
