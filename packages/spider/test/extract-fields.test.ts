import { extractFields } from '@spinneret/spider';
import { describe, expect, test } from 'vitest';
import { createResponse } from './responses.js';

const readField = (body, field, headers = {}) =>
  extractFields(createResponse(body, undefined, headers), { field }).field;
const JSON_TYPE = { 'content-type': 'application/json' };

describe('as', () => {
  test.each([
    ['number', '<p>1,234 reviews', 1234],
    ['number', '<html lang=de><p>1.234 Bewertungen', 1234],
    ['number', '<html lang="{{ lang }}"><p>1,234', 1234],
    ['price', '<p>ab 3,25 €', 3.25],
    ['price', '<p><del>$20.00</del> <ins>$15.00</ins>', 15],
    ['price', '<p>$19<sup>99</sup>', 19.99],
    ['price', '<p><span>1.299</span><span>00</span> €', 1299],
    ['price', '<p><span>19.</span><span>99</span>', 19.99],
    ['price', '<p>Call us', null],
    ['date', '<html lang=en-GB><p>03/04/2026', '2026-04-03'],
    ['date', '<p>03/04/2026', null],
    ['date', '<p><time datetime="2026-03-04T10:00:00Z">last week</time>', '2026-03-04T10:00:00Z'],
    ['boolean', '<p>In stock', true],
    ['boolean', '<p><img alt=False>', false],
    ['boolean', '<p><input type=checkbox checked>', true],
    ['boolean', '<p>perhaps', null],
  ])('%s reads %s', (as, body, expected) => expect(readField(body, { css: 'p', as })).toBe(expected));

  test('text keeps paragraphs, and markdown keeps structure', () => {
    const body = '<div><p>One <a href="/x">link</a><p>Two</div>';
    for (const selector of [{ css: 'div' }, { xpath: '//div' }]) {
      expect(readField(body, { ...selector, as: 'text' })).toBe('One link\n\nTwo');
      expect(readField(body, { ...selector, as: 'markdown' })).toBe('One [link](http://shop.test/x)\n\nTwo');
    }
    expect(readField(JSON.stringify({ body }), { jsonPath: '$.body', as: 'text' }, JSON_TYPE)).toBe('One link\n\nTwo');
  });

  test('a boolean attribute is true if it is present', () => {
    const field = {
      each: 'input',
      fields: { name: '@name', isOff: { css: '@disabled', as: 'boolean', default: false } },
    };
    expect(readField('<input name=a disabled><input name=b>', field).map(({ isOff }) => isOff)).toEqual([true, false]);
  });

  test('a number in a data attribute or in JSON has no locale', () => {
    const body = '<html lang=de><p data-weight="1.250"><script>{"weight":"1.250"}</script>';
    expect(readField(body, { css: 'p@data-weight', as: 'number' })).toBe(1.25);
    expect(readField(body, { css: 'script', jsonPath: '$.weight', as: 'number' })).toBe(1.25);
  });

  test('a conversion failure is reported, and an empty element is not', () => {
    const failures = [];
    const onConversionFailure = (...args) => failures.push(args);
    const fields = { sizes: { css: 'li', all: true, as: 'number' } };
    const record = extractFields(createResponse('<li>1<li>XL<li>'), fields, { onConversionFailure });
    expect([record, failures]).toEqual([{ sizes: [1, null, null] }, [['sizes', 'number', 'XL']]]);
  });
});

describe('label', () => {
  test.each([
    '<table><tr><th>Pages<td>3<tr><th>ISBN<td>978-3</table>',
    '<table><tr><td><b>ISBN</b><td>:<td>978-3<td>Pages<td>3</table>',
    '<table><tr><th>Pages<th>ISBN<tr><td>3<td>978-3</table>',
    '<dl><dt>ISBN-13<dd>x<dt>isbn<dd>978-3<dt>Pages<dd>3</dl>',
    '<p><b>ISBN:</b> 978-3<br><b>Pages:</b> 3',
    '<p><b>ISBN</b>: 978-3 <b>Pages</b>: 3',
    '<li>Pages: 3<li>ISBN: <i>978</i>-3',
    '<div><div><span>ISBN</span></div><div>978-3</div></div><div>Pages</div>',
    '<nav><a href=/>ISBN</a> <a href=/>Help</a></nav><h3>ISBN</h3><p>978-3<p>More',
    '<li><span>ISBN &rlm; : &lrm;</span><span>978-3</span>',
    '<div><b>978-3</b> ISBN</div>',
  ])('finds the value in %s', (body) => expect(readField(body, { label: 'ISBN' })).toBe('978-3'));

  test.each([
    '<table><tr><th>ISBN<td><tr><th>Pages<td>3</table>',
    '<p><b>ISBN:</b></p><p><b>Pages:</b> 3',
    '<dl><dt>ISBN<dt>Pages<dd>3</dl>',
    '<p>The ISBN is unknown',
  ])('takes no other value in %s', (body) => expect(readField(body, { label: 'ISBN' }) || null).toBeNull());

  test('names a column in table rows, and combines with css', () => {
    const body = '<table><tr><th colspan=2>Name<th>Price<tr><td><a href=a>A</a><td><td>$2</table>';
    const fields = { url: { label: 'Name', css: 'a@href' }, price: { label: 'Price', as: 'price' } };
    expect(readField(body, { each: 'tr', fields })).toEqual([{ url: 'http://shop.test/a', price: 2 }]);
  });
});

test.each([
  ['p::text', 'One'],
  [{ css: 'p::text', all: true }, ['One', 'three']],
  [{ css: 'p ::text', join: '|' }, 'One|two|three'],
  ['a::attr(href)', 'http://shop.test/a'],
  [{ css: 'h9::text, a::text' }, 'two'],
  ['img@src', 'http://shop.test/real.jpg'],
  ['html@lang', 'en'],
  [{ css: 'video', join: ', ' }, null],
  [{ css: 'video', default: 0 }, 0],
  [{ default: 'constant' }, 'constant'],
  [{ css: 'script', jsonPath: '$.items[1].id' }, 2],
  [{ css: 'a@data-state', jsonPath: '$.id' }, 7],
  [{ each: { css: 'script', jsonPath: '$.items' }, fields: { id: 'id' } }, [{ id: 1 }, { id: 2 }]],
  [
    { css: 'p', fields: { link: 'a', page: ':url' } },
    { link: 'two', page: 'http://shop.test/list' },
  ],
  [
    { each: 'p, a', fields: { id: { css: '@data-state', required: true }, text: '.' } },
    [{ id: '{"id":7}', text: 'two' }],
  ],
  [':status', 200],
  [':title', 'Shop'],
  [':headers.Content-Type', 'text/html; charset=utf-8'],
  [':referrer', null],
])('reads %j', (field, expected) => {
  const body = `<html lang=en><title>Shop</title><p>One <a href=/a data-state='{"id":7}'>two</a> three</p>
    <img src="data:image/gif;base64,R0lG" data-lazy-src=real.jpg><script>run()</script><script>{"items":[{"id":1},{"id":2}]}</script>`;
  expect(readField(body, field)).toEqual(expected);
});

test('page fields read the article and the product', () => {
  const body = `<title>Yarn</title><h1>Yarn</h1><script type=application/ld+json>
    {"@type":"Product","name":"Yarn","offers":{"price":"3.25","priceCurrency":"EUR"}}</script>`;
  const fields = { title: ':article.title', price: ':product.price' };
  expect(extractFields(createResponse(body), fields)).toEqual({ title: 'Yarn', price: 3.25 });
});

test.each([
  [{ css: 'video', required: true }, /required field "field"/],
  [{ css: 'p', as: 'money' }, /fields\.field: "as" must be one of number, price/],
  [':article.titel', /no key "titel"; the keys are title/],
  [':ulr', /page fields are :url/],
  [{ each: 'p' }, /`each` needs `fields`/],
  [{ each: 'p', fields: { inner: 'a[' } }, /fields\.field: fields\.inner: /],
  ['a@href, img@src', /must all end with the same/],
])('rejects %j', (field, message) => expect(() => readField('<p>', field)).toThrow(message));
