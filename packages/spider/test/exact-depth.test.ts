import { req } from '@spinneret/req';
import { describe, expect, it } from 'vitest';
import { findShortestDepths } from '../dist/engine/frontier/link-graph.js';
import { createRecordingSpider, getPath, links, range, redirect, serve } from './crawling.js';
import { listStoreOptions } from './frontier-crawls.js';

const stores = await listStoreOptions('depth tests on Redis');
const PAGE_COUNT = 300;
const MAX_DEPTH = 5;
const listTargets = (page) => [page + 1, page * 2, page * 7 + 3].map((target) => target % PAGE_COUNT);

function listPathsWithinDepth() {
  let pages = new Set([0]);
  for (const _ of range(MAX_DEPTH)) pages = pages.union(new Set([...pages].flatMap(listTargets)));
  return [...pages].map((page) => `/${page}`).sort();
}

it('finds shortest depths through links and aliases', () => {
  const pages = new Map([
    ['seed', { depth: 0, edges: [['a', 1]], aliases: [] }],
    ['a', { depth: 1, edges: [['final', 2]], aliases: [] }],
    [
      'redirect',
      {
        depth: 4,
        edges: [
          ['leaf', 5],
          ['sitemap', 4],
        ],
        aliases: ['final'],
      },
    ],
  ]);
  expect(Object.fromEntries(findShortestDepths(pages))).toEqual({
    seed: 0,
    a: 1,
    final: 2,
    redirect: 2,
    sitemap: 2,
    leaf: 3,
  });
});

describe.each(stores)('maxDepth on the $kind store', ({ createOptions }) => {
  it.each([
    ['depth-first', { order: 'depth' }, false],
    ['with priorities', {}, true],
  ])('is exact %s, and fetches each page once', async (_name, options, hasPriorities) => {
    const site = await serve(
      (hit) => `${hit.url}${links(...listTargets(Number(hit.url.slice(1))).map((page) => `/${page}`))}`,
    );
    const { spider, items } = createRecordingSpider({
      ...createOptions(),
      ...options,
      maxDepth: MAX_DEPTH,
      concurrency: 2,
      obeyRobots: false,
    });
    spider.onResp((ctx) => {
      ctx.addItem(getPath(ctx.resp.url));
      ctx.followLinks({ priority: hasPriorities ? ctx.depth : 0 });
    });
    await spider.seedTask(`${site.url}/0`).wait();
    expect(items.sort()).toEqual(listPathsWithinDepth());
    expect(site.paths().sort()).toEqual(items);
  });
});

it('keeps the handler and request of a link that a shorter path, by a redirect, brings within reach', async () => {
  const site = await serve({
    '/': links('/a', '/short'),
    '/a': links('/b'),
    '/b': links('/c'),
    '/short': links('/moved'),
    '/moved': redirect('/c'),
    '/c': 'c',
    '/leaf': (hit) => hit.headers['x-name'],
  });
  const { spider, items } = createRecordingSpider({ order: 'depth', maxDepth: 3, concurrency: 1 });
  spider.onResp((ctx) => {
    ctx.followLinks();
    if (ctx.resp.text() === 'c')
      ctx.addTask(req.get('/leaf').setHeader('x-name', 'leaf'), (leaf) => leaf.addItem([leaf.resp.text(), leaf.depth]));
  });
  await spider.seedTask(site.url).wait();
  expect(items).toEqual([['leaf', 3]]);
});
