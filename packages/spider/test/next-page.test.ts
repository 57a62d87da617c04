import { findNextPage } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { createResponse } from './responses.js';

const findNextPath = (body, path = '/list', headers = {}) =>
  findNextPage(createResponse(body, `http://shop.test${path}`, headers))?.replace('http://shop.test', '');

test('the Link header precedes rel=next, which precedes the pager', () => {
  const pager = '<a href=/pager>Next</a>';
  expect(findNextPath(`<link rel=next href=/rel>${pager}`, '/', { link: '</header>; rel="next"' })).toBe('/header');
  expect(findNextPath(`<link rel=next href=/rel>${pager}`)).toBe('/rel');
  expect(findNextPath(pager)).toBe('/pager');
});

test.each(['Weiter »', 'Page suivante', 'Следующая', '下一页', '次へ', '다음', 'التالي', '« Older posts'])(
  'follows a link with the text %s',
  (text) => expect(findNextPath(`<a href=/about>About</a><a href=/b>${text}</a>`)).toBe('/b'),
);

test.each([
  ['/list?page=2', '<a href="?page=1">1</a> <b>2</b> <a href="?page=3">3</a> <a href="?page=9">»</a>', '/list?page=3'],
  ['/list', '<p class=paginator><span>1</span> <a href="?p=1">2</a> <a href="?p=2">3</a>', '/list?p=1'],
  ['/list?start=20', '<a href="?start=0">‹</a> [2] <a href="?start=40">3</a>', '/list?start=40'],
  ['/list', '<ul class=pager><li class=next><a href=/b><svg></svg></a></ul>', '/b'],
  ['/list', '<a href="?after=x7" aria-label="Next page"></a>', '/list?after=x7'],
  ['/list', '<a href="?page=2">Load more</a>', '/list?page=2'],
])('on %s, reads the pager %s', (path, body, expected) => expect(findNextPath(body, path)).toBe(expected));

test.each([
  '<div class=pager><a href="?page=2">Previous</a> <a href="?page=2">2</a> <b>3</b> <span>Next</span></div>',
  '<link rel=next href="?page=4"><a href="?page=1">1</a> <a href="?page=2">2</a> <b>3</b>',
  '<li class="next disabled"><a href="?page=4">Next</a>',
  '<a href="?page=3">Next</a><a href="#">Next</a><a href="javascript:next()">Next</a>',
  '<div class=carousel><a href=/slide class=next>Next</a></div>',
  '<a href=/story>The next big thing</a><a href=/calendar>Next month</a><a href=/more>Read more</a>',
  '<a href="http://other.test/">Next</a>',
  '<body class=single><a rel=next href=/another-post>Another post</a>',
])('finds no next page in %s', (body) => expect(findNextPath(body, '/list?page=3')).toBeUndefined());

test('reads a feed and a JSON API', () => {
  const feed = '<feed xmlns="http://www.w3.org/2005/Atom"><link rel="next" href="/2"/></feed>';
  expect(findNextPath(feed, '/', { 'content-type': 'application/atom+xml' })).toBe('/2');
  expect(findNextPath('{"links":{"next":"/2"}}', '/', { 'content-type': 'application/json' })).toBe('/2');
});
