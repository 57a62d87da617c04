import { expect, it } from 'vitest';
import { areAliases } from '../dist/engine/frontier/traps/equal-bodies.js';
import { hasSuspectQuery } from '../dist/engine/frontier/traps/loops.js';
import { readPageContent } from '../dist/engine/frontier/traps/page-content.js';
import { describeSequencePage } from '../dist/engine/frontier/traps/sequence-page.js';
import { getUrlDay, hasRelatedRecords, isSequenceStep } from '../dist/engine/frontier/traps/sequence-steps.js';

const toUrl = (path) => new URL(path, 'http://a.test');

it.each([
  ['/events/2031/03/', '2031-03-01'],
  ['/day?d=20310305', '2031-03-05'],
  ['/cal?m=3&y=2031&d=9', '2031-03-09'],
  ['/cal/march-2031', '2031-03-01'],
  ['/cal/05.03.2031', '2031-03-05'],
  ['/view.php?time=1930089600', '2031-03-01'],
  ['/products/2031.html', undefined],
  ['/list?page=12', undefined],
])('the date of %s is %s', (path, expected) => {
  expect(getUrlDay(toUrl(path).href)).toBe(expected && Date.parse(expected) / 86_400_000);
});

it.each([
  ['/list?page=9', '/list?page=10', true],
  ['/list?start=250&q=a', '/list?start=500&q=a', true],
  ['/cal/2030/12/', '/cal/2031/01/', true],
  ['/cal/2030/12/', '/cal/2030/12/24', true],
  ['/products/700.html', '/products/2101.html', false],
  ['/2030/12/first-post/', '/2031/01/next-post/', false],
  ['/a/1', '/b/2', false],
  ['http://a.test:81/', 'http://a.test:82/', false],
])('a link from %s to %s is a step: %s', (from, to, expected) => {
  expect(isSequenceStep(toUrl(from).href, toUrl(to).href)).toBe(expected);
});

it.each([
  ['/p/4310', ['/p/4311', '/p/18002', '/p/977', '/p/7240', '/p/2105'], true],
  ['/p/4310', ['/p/4311', '/p/18002', '/p/18002', '/p/18002', '/p/18002'], false],
  ['/list?page=1204', [1, 2, 3, 4, 5, 1203, 1205].map((page) => `/list?page=${page}`), false],
  ['/list?page=2', [3, 4, 9001, 9002, 9003].map((page) => `/list?page=${page}`), false],
  ['/cal?t=1930089600', [1, 2, 3, 4].map((day) => `/cal?t=${1930089600 + day * 86400}`), false],
])('%s with the links %j is a record among related ones: %s', (path, links, expected) => {
  const toHref = (link) => toUrl(link).href;
  expect(hasRelatedRecords(toHref(path), links.map(toHref))).toBe(expected);
});

it.each([
  ['?page=1&page=2', true],
  ['?page=1?page=2', true],
  ['?s=0cc175b9c0f1b6a8', true],
  ['?sid=7', true],
  ['?page=2&q=working-with-linen-2', false],
])('the query %s needs a comparison of content: %s', (query, expected) => {
  expect(hasSuspectQuery(toUrl(query))).toBe(expected);
});

it.each([
  ['/docs/', 'https://www.a.test/Docs/index.php', true],
  ['/about', '/about.html', true],
  ['/list', '/list?page=1', false],
  ['/docs/', 'http://b.test/docs/', false],
])('%s and %s are aliases: %s', (first, second, expected) => {
  expect(areAliases(toUrl(first), toUrl(second), false)).toBe(expected);
});

it.each([
  ['<h1>March 2031</h1>Room 3', '<h1>April 2031</h1>Room 3', true],
  ['<h1>Sat, 1st March</h1>Rendered 12:00:01', '<h1>Tue, 1st April</h1>Rendered 12:00:02', true],
  ['<input type=hidden value=a1>', '<input type=hidden value=b2>', true],
  ['<p>17 degrees', '<p>18 degrees', false],
  ['<img src=/2031-03.png>', '<img src=/2031-04.png>', false],
  ['<script>show({ name: "Fair" })</script>', '<script>show({})</script>', false],
])('the months %s and %s have equal content: %s', (march, april, expected) => {
  const getSignature = (path, html) => describeSequencePage(toUrl(path).href, readPageContent(html), []).signature;
  expect(getSignature('/2031/03/', march) === getSignature('/2031/04/', april)).toBe(expected);
});
