import { createHash } from 'node:crypto';
import { links, range } from './crawling.js';

// Each site is mounted at `base`. It has an `entry` path, the `titles` of its real pages, and `render(url)`.

export const createHexId = (value) => createHash('md5').update(String(value)).digest('hex');
const renderPage = (title, body) => `<title>${title}</title><h1>${title}</h1>${body}`;
const formatDate = (date, length) => date.toISOString().slice(0, length);
const getLastSegment = ({ pathname }) => pathname.split('/').filter(Boolean).at(-1);

/** A route that accepts any tail, with a relative menu. */
export function createPathTrap(base, { sectionCount = 4, showsPath = false } = {}) {
  const sections = range(sectionCount, (index) => `section${index}`);
  return {
    entry: `${base}/`,
    titles: sections.map((section) => `real ${base} ${section}`),
    render(url) {
      const section = getLastSegment(url);
      const title = sections.includes(section) ? `real ${base} ${section}` : 'menu';
      const body = `<p>About ${section}s</p>${showsPath ? url.pathname : ''}`;
      return renderPage(title, body + links(...sections.map((name) => `${name}/`)));
    },
  };
}

/** A pager that appends its parameter to the current query. */
export function createAppendingPager(base, { pageCount = 30 } = {}) {
  return {
    entry: `${base}/list?page=1`,
    titles: range(pageCount, (index) => `real ${base} page ${index + 1}`),
    render({ search, searchParams }) {
      const page = Number(searchParams.getAll('page').at(-1));
      const targets = [1, page - 1, page + 1].filter((target) => target >= 1 && target <= pageCount);
      return renderPage(`real ${base} page ${page}`, links(...targets.map((target) => `${search}&amp;page=${target}`)));
    },
  };
}

/** Every response puts a new token in the parameter `name` of its links. */
export function createTokenTrap(base, { name = 'visit', pageCount = 8 } = {}) {
  let responseCount = 0;
  return {
    entry: `${base}/0`,
    titles: range(pageCount, (index) => `real ${base} ${index}`),
    render(url) {
      const index = Number(getLastSegment(url));
      const token = createHexId(++responseCount);
      const targets = [0, (index + 1) % pageCount, (index + 2) % pageCount];
      return renderPage(
        `real ${base} ${index}`,
        links(...targets.map((target) => `${base}/${target}?${name}=${token}`)),
      );
    },
  };
}

/** A list with a pager, sort keys that stack, and filters. Each record's link carries the list's query. */
export function createSortableList(base, { recordCount = 40, pageSize = 5 } = {}) {
  const columns = [3, 7, 11, 13, 17];
  return {
    entry: `${base}/list`,
    titles: range(recordCount, (id) => `real ${base} record ${id}`),
    render({ pathname, search, searchParams }) {
      if (!pathname.endsWith('/list')) return renderPage(`real ${base} record ${pathname.split('/').at(-1)}`, '');
      const { sort = '', page = '0', group } = Object.fromEntries(searchParams);
      const sortKeys = sort.split('.').filter(Boolean).map(Number);
      const getRank = (id) => (id * (sortKeys[0] ?? 1)) % 41;
      const ids = range(recordCount)
        .filter((id) => !group || id % 3 === Number(group))
        .sort((a, b) => getRank(a) - getRank(b));
      const start = page * pageSize;
      const changes = [
        ...columns.map((column) => ({ sort: [...new Set([column, ...sortKeys])].join('.') })),
        ...range(3, (value) => ({ group: value })),
        ...(start + pageSize < ids.length ? [{ page: Number(page) + 1 }] : []),
      ];
      const views = changes.map(
        (change) => `?${new URLSearchParams({ ...Object.fromEntries(searchParams), ...change })}`,
      );
      const records = ids
        .slice(start, start + pageSize)
        .map((id) => `record/${id}?back=${encodeURIComponent(search.slice(1))}`);
      return renderPage('list', links(...records, ...views));
    },
  };
}

const CALENDAR_URLS = {
  path: (date) => `/${formatDate(date, 7).replace('-', '/')}/`,
  query: (date) => `/?month=${date.getUTCMonth() + 1}&year=${date.getUTCFullYear()}`,
  offset: (_date, offset) => `/?offset=${offset}`,
};

/** Endless months in both directions. `eventOffsets` are the months with an event, relative to the first. */
export function createCalendar(
  base,
  { style = 'path', eventOffsets = [-14, 0, 3, 40], hasGrid = false, locale = 'en' } = {},
) {
  const getDate = (offset) => new Date(Date.UTC(2025, 5 + offset));
  const offsetsByPath = new Map();
  const getPath = (offset) => {
    const path = base + CALENDAR_URLS[style](getDate(offset), offset);
    offsetsByPath.set(path, offset);
    return path;
  };
  return {
    entry: getPath(0),
    titles: eventOffsets.map((offset) => `real ${base} event ${offset}`),
    render({ pathname, search }) {
      if (pathname.includes('/event/')) return renderPage(`real ${base} event ${pathname.split('/').at(-1)}`, '');
      const offset = offsetsByPath.get(pathname + search);
      const dayCount = new Date(getDate(offset + 1) - 1).getUTCDate();
      const grid = hasGrid
        ? `<table><tr><th>Mon<th>Tue<tr>${range(dayCount, (day) => `<td>${day + 1}`).join('')}</table>`
        : '';
      const events = eventOffsets.includes(offset)
        ? links(`${base}/event/${offset}`)
        : hasGrid
          ? ''
          : '<p>No events</p>';
      const title = getDate(offset).toLocaleDateString(locale, { month: 'long', year: 'numeric', timeZone: 'UTC' });
      return renderPage(
        title,
        `${grid}${events}${links(getPath(offset - 1), getPath(offset + 1))}<footer>Room 5, © 2027`,
      );
    },
  };
}

/** A finite chain of real pages. `getPath` and `getBody` take a page's index. */
export function createChain(
  base,
  pageCount,
  getPath,
  getBody = () => '',
  getTitle = (index) => `real ${base} ${index}`,
) {
  const indexesByPath = new Map(range(pageCount, (index) => [base + getPath(index), index]));
  return {
    entry: base + getPath(0),
    titles: range(pageCount, getTitle),
    render({ pathname, search }) {
      const index = indexesByPath.get(pathname + search);
      if (index === undefined) return renderPage('leaf', pathname);
      return renderPage(
        getTitle(index),
        getBody(index) + (index + 1 < pageCount ? links(base + getPath(index + 1)) : ''),
      );
    },
  };
}

export const formatDay = (index) => formatDate(new Date(Date.UTC(2020, 0, 1 + index)), 10);

/** Real sites that resemble traps. */
export const LOOKALIKES = {
  'a long pagination': (base, size) => createChain(base, size, (index) => `/list?page=${index}`),
  'a daily archive with long gaps': (base, size) =>
    createChain(
      base,
      size,
      (index) => `/${formatDay(index).replaceAll('-', '/')}/`,
      (index) => (index % 150 === 0 ? `<p>Story ${createHexId(index)}</p>` : '<p>No posts</p>'),
      (index) => `real ${base} ${formatDay(index)}`,
    ),
  'repeated parameters': (base, size) =>
    createChain(base, Math.min(size, 60), (index) => `/find?${range(index + 1, (tag) => `tag=${tag}`).join('&')}`),
  'hashes that are ids': (base, size) => createChain(base, size, (index) => `/story?sid=${createHexId(index)}`),
  'repeated directories': (base, size) => createChain(base, Math.min(size, 40), (index) => `/${'a/'.repeat(index)}`),
};

/** Serves `sites`, keyed by their first path segment, under a home page that links to each. */
export const combineSites = (sites) => (hit, res) => {
  const url = new URL(hit.url, 'http://host');
  if (url.pathname === '/') return links(...Object.values(sites).map(({ entry }) => entry));
  return sites[url.pathname.split('/')[1]]?.render(url) ?? void res.writeHead(404).end();
};
