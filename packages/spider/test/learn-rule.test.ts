import { extractFields, learnRule } from '@spinneret/spider';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createResponse } from './responses.js';

const NAMES = ['Silk yarn', 'Wool cord', 'Linen thread', 'Hemp rope', 'Cotton tape', 'Jute twine'];
const NAVIGATION = `<nav><ul>${['Home', 'Silk yarn', 'Sale', 'Help'].map((text) => `<li><a href=/x>${text}</a>`).join('')}</ul></nav>`;
const createRows = (template) => NAMES.map((name, index) => template(name, `${index + 3},25 €`, index)).join('');
const createTile = (name, price, index) => `<div class="col-4 tile item-${index} ${index ? '' : 'active'}">
  <h3><a href=/p/${index}>${name}</a></h3><span class=cost>${price}</span><a href=/cart/${index}>Buy</a></div>`;
const readRows = (response, { each, fields }) => extractFields(response, { rows: { each, fields } }).rows;

describe('a list', () => {
  const LAYOUTS = {
    tiles: createRows(createTile),
    grid: createRows(
      (name, price, index) => `${index % 3 ? '' : '</div><div class=row>'}${createTile(name, price, index)}`,
    ),
    table: `<table><tr><th>Name<th>Price${createRows((name, price) => `<tr><td>${name}<td>${price}`)}</table>`,
    stripes: `<table id=list>${createRows((name, price, index) => `<tr class=${index % 2 ? 'dark' : 'light'}><td class=name>${name}<td class=cost>${price}`)}</table>`,
    definitions: `<dl>${createRows((name, price) => `<dt>${name}<dd>${price}`)}</dl>`,
    sentences: `<ul class=offers>${createRows((name, price) => `<li>${name} (now ${price})`)}</ul>`,
    sale: createRows(
      (name, price, index) =>
        `<article><h2>${name}</h2><p class=price>${index % 2 ? price : `<del>9,99 €</del><ins>${price}</ins>`}</article>`,
    ),
  };

  test.each(Object.entries(LAYOUTS))('is learned from one example, in %s', (_, body) => {
    const response = createResponse(`${NAVIGATION}<h1>Shop</h1><div>${body}</div>`);
    const rule = learnRule([{ response, item: { name: 'Silk yarn', price: 3.25 } }]);
    expect(readRows(response, rule)).toEqual(NAMES.map((name, index) => ({ name, price: index + 3.25 })));
    expect(JSON.stringify(rule)).not.toMatch(/nth-|active|item-0|col-4/);
  });

  test('is learned without examples, with types, links and pagination', () => {
    const response = createResponse(`${NAVIGATION}${LAYOUTS.tiles}<a href="?page=2">Next</a>`);
    expect(learnRule([{ response }])).toEqual({
      each: '.tile',
      fields: { title: 'h3', price: { css: '.cost', as: 'price' }, url: 'h3 a@href' },
      next: 'auto',
    });
  });

  test('may take a field from its heading', () => {
    const response = createResponse(`<h1>Yarns</h1>${LAYOUTS.tiles}`);
    const rule = learnRule([{ response, item: { name: 'Wool cord', category: 'Yarns' } }]);
    expect(readRows(response, rule)).toEqual(NAMES.map((name) => ({ name, category: 'Yarns' })));
  });

  test('is learned in JSON', () => {
    const body = JSON.stringify({ data: NAMES.map((name) => ({ about: { name } })) });
    const response = createResponse(body, undefined, { 'content-type': 'application/json' });
    const rule = learnRule([{ response, item: { name: 'Wool cord' } }]);
    expect(rule).toEqual({ each: '$.data[*]', fields: { name: '$.about.name' } });
  });
});

describe('a detail page', () => {
  const createPage = (name, rows) =>
    createResponse(
      `<title>${name} | Shop</title>${NAVIGATION}<h1>${name}</h1><table>${rows}</table>${createRows(createTile)}`,
    );
  const example = createPage('Silk yarn', '<tr><th>Weight<td>50 g<tr><th>ISBN<td>978-1');

  test('is read by its labels, even if a list on it repeats its name', () => {
    const rule = learnRule([{ response: example, item: { name: 'Silk yarn', isbn: '978-1' } }]);
    expect(rule).toEqual({ fields: { name: 'h1', isbn: { label: 'ISBN' } } });
    const other = createPage('Wool cord', '<tr><th>ISBN<td>978-2');
    expect(extractFields(other, rule.fields)).toEqual({ name: 'Wool cord', isbn: '978-2' });
  });

  test('gives lists, attributes and parts of a text', () => {
    const createPost = (tags, count, image) =>
      createResponse(
        `<p class=meta>Viewed ${count} times</p><img class=cover src=${image}>${tags.map((tag) => `<a rel=tag>${tag}</a>`).join('')}`,
      );
    const item = { tags: ['R&amp;D', 'silk'], views: '12', image: '/a.png' };
    const { fields } = learnRule([{ response: createPost(item.tags, 12, '/a.png'), item }]);
    expect(extractFields(createPost(['wool'], '1,300', '/b.png'), fields)).toEqual({
      tags: ['wool'],
      views: '1,300',
      image: 'http://shop.test/b.png',
    });
  });

  test('names the value that it lacks', () => {
    expect(() => learnRule([{ response: example, item: { name: 'Silk yarn', colour: 'Teal' } }])).toThrow(
      'Could not find colour="Teal" on http://shop.test/list',
    );
  });
});

test.each([
  [[], /non-empty list/],
  [[{ response: '<p>' }], /"response" must be an HttpResponse/],
  [[{ response: createResponse('<p>Hello') }], /Found no list/],
])('rejects the examples %#', (examples, message) => expect(() => learnRule(examples)).toThrow(message));

test('a rule reproduces its example, whatever the markup around it', async () => {
  const fragments = [
    '<div>',
    '</div>',
    '<p class="a b">',
    '<li>',
    '<td>',
    '<table>',
    '<b>',
    '<x:y>',
    '<i id="1 2" class="\\ [">',
    'Label: ',
    '"(',
    '<br>',
  ];
  const markup = fc.string({ unit: fc.constantFrom(...fragments), maxLength: 12 });
  const property = fc.property(markup, markup, (before, after) => {
    const response = createResponse(`${before}<span>Silk yarn</span>${after}`);
    const { fields } = learnRule([{ response, item: { name: 'Silk yarn' } }], { list: false });
    expect(extractFields(response, fields).name).toContain('Silk yarn');
  });
  await fc.assert(property, { seed: 15, numRuns: 200 });
});
