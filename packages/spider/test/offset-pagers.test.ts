import { expect, it } from 'vitest';
import { links, serve } from './crawling.js';
import { crawlSite } from './frontier-crawls.js';

const ENTRY_PAGE_COUNT = 15;

it.each([100, 1000])('ends an endless pager with an offset step of %i that links to every real page', async (step) => {
  const pageLinks = Array.from({ length: ENTRY_PAGE_COUNT }, (_, index) => `/list?start=${index * step}`);
  const site = await serve(({ url }) => {
    if (url.startsWith('/entry')) return `<title>entry ${url}</title>`;
    const offset = Number(/\d+$/.exec(url)?.[0] ?? 0);
    const content = offset < ENTRY_PAGE_COUNT * step ? links(`/entry/${offset}.html`) : '<p>No results</p>';
    return `<h1>List</h1>${content}${links(...pageLinks, `/list?start=${offset + step}`)}`;
  });
  const { titles, stats } = await crawlSite(`${site.url}/list?start=0`, { maxRequests: 120 });
  const entryCount = titles.filter((title) => title.startsWith('entry')).length;
  expect([entryCount, stats.reason]).toEqual([ENTRY_PAGE_COUNT, 'finished']);
});

it('ends an endless pager that links to its first pages by their numbers', async () => {
  const site = await serve(({ url }) => {
    if (url.startsWith('/entry')) return `<title>entry ${url}</title>`;
    const page = Number(/\d+$/.exec(url)?.[0] ?? 0);
    const content = page <= ENTRY_PAGE_COUNT ? links(`/entry/${page}.html`) : '<p>No results</p>';
    return content + [1, 2, page, page + 1].map((number) => `<a href="/list?page=${number}">${number}</a>`).join(' ');
  });
  const { titles, stats } = await crawlSite(`${site.url}/list?page=1`, { maxRequests: 120 });
  const entryCount = titles.filter((title) => title.startsWith('entry')).length;
  expect([entryCount, stats.reason, stats.ok]).toEqual([ENTRY_PAGE_COUNT, 'finished', true]);
});
