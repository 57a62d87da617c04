import { inspect } from 'node:util';
import { HttpResponse, req } from '@spinneret/req';
import { expect, test } from 'vitest';

const createPage = () =>
  new HttpResponse({
    request: req.get('http://127.0.0.1/'),
    status: 200,
    headers: { 'content-type': 'text/html' },
    body: '<ul><li id=a>One <b>1</b><li id=b hidden>Two</ul>',
  });

test.each([
  ['attr', (item) => [item.attr('id'), item.attr('hidden'), item.attr('title'), { ...item.attr() }]],
  ['text', (item) => item.text()],
  ['iteration', (item) => [[...item].length, Array.from(item)[0].name, item.toArray()[0] === item[0]]],
  ['array methods', (item) => Array.prototype.map.call(item, ({ name }) => name)],
  ['traversal', (item) => [item.prev().attr('id'), item.parent().children().length, item.find('b').end().length]],
  ['edits', (item) => [item.attr('id', 'c').attr('id'), item.text('Three').text(), item.parent().html()]],
  ['splice', (item) => [item.splice(0, 1).length, item.length, item[0], item.text()]],
])('a selection from select() behaves as one from html(): %s', (_name, read) => {
  expect(read(createPage().select('li')[1])).toEqual(read(createPage().html()('li').eq(1)));
});

test('a selection from select() is the same element as in html(), and sees its edits', () => {
  const page = createPage();
  const [first, second] = page.select('li');
  const $ = page.html();
  $('#a').attr('id', 'c').find('b').remove();
  expect([first.attr('id'), first.text(), first instanceof $]).toEqual(['c', 'One ', true]);
  expect(inspect(second, { depth: 0 })).toContain("'0'");
  expect($(second)[0]).toBe($('#b')[0]);
});
