import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { withDownloads } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { createRecordingSpider, createTempDirectory, redirect, respondInSequence, serve, status } from './crawling.js';

const PDF = '%PDF-1.7 report';
const LOGIN_PAGE = '<!DOCTYPE html><form><input type="password"></form>';
const respondWith = (body, headers) => (_hit, res) => void res.writeHead(200, headers).end(body);

async function downloadFile(site, file, options = {}) {
  const { dir = createTempDirectory() } = options;
  const { spider, items } = createRecordingSpider();
  spider.use(withDownloads({ dir, fields: 'file', ...options })).onResp((ctx) => ctx.addItem({ file }));
  const { counters, ok } = await spider.seedTask(site.url).wait();
  return { ...items[0].downloads[0], counters, ok, dir };
}

test.each([
  ['/download.php?id=7', PDF, { 'content-type': 'application/pdf' }, 'download.pdf'],
  ['/download.php?id=7', PDF, { 'content-type': 'text/html' }, 'download.pdf'],
  ['/get.aspx', 'a,b', { 'content-disposition': 'attachment; filename="Q3 sales.csv"' }, 'Q3-sales.csv'],
  ['/get', PDF, { 'content-disposition': "inline; filename*=UTF-8''%E5%B9%B4%E6%8A%A5.pdf" }, '年报.pdf'],
  ['/get', PDF, { 'content-disposition': 'attachment; filename="../../.up.pdf"' }, 'up.pdf'],
  ['/get', 'x', { 'content-disposition': 'attachment; filename=src.tar.gz' }, 'src.tar.gz'],
  ['/photos/12', 'x', { 'content-type': 'image/png' }, '12.png'],
  ['/a.jpg', 'x', { 'content-type': 'image/webp' }, 'a.webp'],
  ['/a.jpeg', 'x', { 'content-type': 'image/jpeg' }, 'a.jpeg'],
  ['/letter.docx', 'PK', { 'content-type': 'application/zip' }, 'letter.docx'],
  ['/logo.svg', '<svg/>', { 'content-type': 'text/html' }, 'logo.svg'],
  ['/login.html', LOGIN_PAGE, { 'content-type': 'text/html' }, 'login.html'],
  ['/article', '<html>text', { 'content-type': 'text/html' }, 'article.html'],
])('%s with the body %j and the headers %j is named like %s, and found again', async (file, body, headers, name) => {
  const site = await serve({ '/': '', [file]: respondWith(body, headers) });
  const { path, dir } = await downloadFile(site, file);
  expect(basename(path).replace(/-[\da-f]{16}/, '')).toBe(name);
  expect(readdirSync(dir)).toEqual([basename(path)]);
  expect(await downloadFile(site, file, { dir })).toMatchObject({ path, counters: { 'downloads.existing': 1 } });
});

test('a redirect to a file names it', async () => {
  const site = await serve({ '/': '', '/go.php': redirect('/files/b.zip'), '/files/b.zip': respondWith('PK') });
  expect((await downloadFile(site, '/go.php')).path).toMatch(/\/b-\w{16}\.zip$/);
});

test.each([
  ['/report.pdf', redirect('/login?next=/report.pdf'), /login page/],
  ['/download.php?id=7', redirect('/account'), /login page/],
  ['/files/7', LOGIN_PAGE, /login page/],
  ['/report.pdf', redirect('/home'), /HTML page, not a .pdf file/],
  ['/photo.jpg', '<h1>Not found</h1>', /HTML page, not a .jpg file/],
])('a page in place of %s is a failed download (%#)', async (file, responder, message) => {
  const pages = { '/': '', '/login': 'Please log in', '/account': LOGIN_PAGE, '/home': '<html>Welcome' };
  const { error, counters, dir } = await downloadFile(await serve({ ...pages, [file]: responder }), file);
  expect(error).toMatch(message);
  expect(counters).toEqual({ 'downloads.failed': 1 });
  expect(readdirSync(dir)).toEqual([]);
});

test.each([
  [{ maxBytes: 100_000 }, {}, /maxBytes \(100000\)/],
  [{ maxDurationMs: 50 }, {}, /maxDurationMs \(50\)/],
  [{}, { 'content-length': 2 ** 30 }, /maxBytes \(536870912\)/],
])('an endless body ends at %j with the headers %j, and leaves no file', async (limits, headers, message) => {
  const sendForever = (_hit, res) => {
    res.writeHead(200, headers);
    const timer = setInterval(() => res.write(Buffer.alloc(10_000)), 2);
    res.on('close', () => clearInterval(timer));
  };
  const site = await serve({ '/': '', '/a.bin': sendForever });
  const { error, dir } = await downloadFile(site, '/a.bin', limits);
  expect(error).toMatch(message);
  expect(site.paths()).toEqual(['/', '/a.bin']);
  expect(readdirSync(dir)).toEqual([]);
});

test('a directory that cannot be written stops the crawl', async () => {
  const file = join(createTempDirectory(), 'file');
  writeFileSync(file, '');
  const site = await serve({ '/': '', '/a.pdf': PDF });
  await expect(downloadFile(site, '/a.pdf', { dir: join(file, 'sub') })).rejects.toMatchObject({ code: 'OUTPUT' });
});

test('a failed download is a failure of the crawl, and retryFailed saves it without repeating the item', async () => {
  const pages = { '/': '', '/a.pdf': respondInSequence(status(404), status(403), PDF) };
  const site = await serve(pages);
  const dir = createTempDirectory();
  const { spider, items } = createRecordingSpider({ store: createTempDirectory(), syncStore: false });
  spider.use(withDownloads({ dir, fields: 'file' })).onResp((ctx) => ctx.addItem({ file: '/a.pdf' }));
  expect(await spider.seedTask(site.url).wait()).toMatchObject({ ok: false, pages: 1, failed: 1 });
  expect(await spider.failures()).toMatchObject([{ url: `${site.url}/a.pdf`, status: 404, referrer: `${site.url}/` }]);
  spider.configure({ retryFailed: true });
  expect(await spider.wait()).toMatchObject({ ok: false, total: { failed: 1 } });
  expect(await spider.wait()).toMatchObject({ ok: true, total: { pages: 1, items: 1, failed: 0 } });
  expect([items.length, readdirSync(dir).length]).toEqual([1, 1]);
});

test('a file that robots.txt disallows is no failure', async () => {
  const site = await serve({ '/': '', '/robots.txt': 'User-agent: *\nDisallow: /a.pdf', '/a.pdf': PDF });
  expect(await downloadFile(site, '/a.pdf')).toMatchObject({ ok: true, error: expect.stringMatching(/robots/) });
});
