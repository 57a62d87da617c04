import { once } from 'node:events';
import { expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { serve } from '../../../test/support/serve.js';
import { createWorkspace, parseJsonLines, parseUrls, serveTreeSite, waitUntil } from './command.js';

test('crawl writes an item for each page to standard output, and nothing else', async () => {
  const site = await serveTreeSite(13);
  const { stdout, stderr, code } = await createWorkspace().run('crawl', site.seed, '--profile');
  expect(parseJsonLines(stdout)[0]).toEqual({ url: site.seed, status: 200, title: 'Page 0' });
  expect([parseUrls(stdout), code]).toEqual([site.urls, 0]);
  expect(stderr).toMatch(/13 pages, 13 items.* 13 .*fetch.*peak memory \d+ MiB/s);
});

test('--each and --field make rows, and a page where nothing matches makes none', async () => {
  const { seed, url } = await serveTreeSite(3);
  const { run } = createWorkspace();
  const rows = await run('crawl', seed, '--each', 'li', '--field', 'text=a', '--field', 'to=a[href^="/"]@href');
  expect(parseJsonLines(rows.stdout)).toEqual([1, 2].map((n) => ({ text: `To ${n}`, to: `${url}/${n}` })));
  const pages = await run('crawl', seed, '--field', 'page=:url', '--field', 'first=li');
  expect(parseJsonLines(pages.stdout)).toEqual([{ page: seed, first: 'To 1' }]);
});

test.each([
  [[], '/ /docs/a /docs/a/b /logout /shop', ''],
  [['--depth', '0'], '/', ''],
  [['--limit', '2', '--concurrency', '1'], '/ /docs/a', ''],
  [['--allow', '/docs/'], '/ /docs/a /docs/a/b', ''],
  [['--allow', 'OTHER'], '/', '/docs/x'],
  [['--deny', 'logout', '--deny', '/docs/*/b'], '/ /docs/a /shop', ''],
  [['--sitemap', '--allow', '/hidden'], '/ /hidden /sitemap.xml', ''],
])('the scope of %j', async (flags, own, others) => {
  const other = await serve({ '/docs/x': '' });
  const links = (...hrefs) => hrefs.map((href) => `<a href="${href}"></a>`).join('');
  const site = await serve({
    '/': links('/docs/a', '/shop', '/logout', `${other.url}/docs/x`),
    '/docs/a': links('/docs/a/b'),
    '/sitemap.xml': () => `<urlset><url><loc>${site.url}/hidden</loc></url></urlset>`,
  });
  await createWorkspace().run('crawl', site.url, ...flags.map((flag) => flag.replace('OTHER', other.url)));
  expect([site.paths().sort().join(' '), other.paths().join(' ')]).toEqual([own, others]);
});

test('a file with content is refused, overwritten or appended to', async () => {
  const { seed, hits } = await serveTreeSite(1);
  const { run, read } = createWorkspace({ 'a.jsonl': '{"old":1}\n' });
  expect(await run('crawl', seed, '-o', 'a.jsonl')).toMatchObject({ code: 1, stderr: expect.stringMatching(/Use -O/) });
  expect(hits).toEqual([]);
  await run('crawl', '-o', 'a.jsonl', '--append', seed);
  expect(parseJsonLines(read('a.jsonl'))).toMatchObject([{ old: 1 }, { url: seed }]);
  await run('crawl', '-O', 'a.jsonl', seed);
  expect(parseJsonLines(read('a.jsonl'))).toMatchObject([{ url: seed }]);
});

test('--delay holds back the second request', async () => {
  const site = await serveTreeSite(3);
  await createWorkspace().run('crawl', site.seed, '--delay', '1h', '--max-duration', '1s');
  expect(site.paths()).toEqual(['/0']);
});

test('--cache replays responses', async () => {
  const site = await serveTreeSite(3);
  const { run } = createWorkspace();
  await run('crawl', site.seed, '--cache', 'cache');
  expect(parseUrls((await run('crawl', site.seed, '--cache', 'cache')).stdout)).toEqual(site.urls);
  expect(site.paths()).toHaveLength(3);
});

test('the exit code tells failed pages from a failed crawl', async () => {
  const { url } = await serve({ '/': '<a href="/gone"></a>' });
  const { run } = createWorkspace();
  expect((await run('crawl', url)).code).toBe(3);
  expect(await run('crawl', `${url}/gone`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Every seed failed/),
  });
});

test('--urls - takes seeds as they come, and an open input does not outlast the limit', async () => {
  const site = await serveTreeSite(4);
  const { child, seen, done } = createWorkspace().start('crawl', '--urls', '-', '--depth', '0', '--limit', '2');
  child.stdin.write(`${site.url}/1\n`);
  await waitUntil(() => expect(seen.stdout).toContain('Page 1'));
  child.stdin.write(`${site.url}/2\n${site.url}/3\n`);
  expect(parseUrls((await done).stdout)).toEqual(site.urls.slice(1, 3));
});

test('a closed pipe ends the crawl quietly', async () => {
  const site = await serveTreeSite(40, 1);
  const { child, done } = createWorkspace().start('crawl', site.seed);
  await once(child.stdout, 'data');
  child.stdout.destroy();
  site.release();
  const { stderr, code } = await done;
  expect([stderr, code]).toEqual(['', 0]);
});

test('a second Ctrl-C exits while pages are still in progress', async () => {
  const site = await serveTreeSite(4, 1);
  const { child, done } = createWorkspace().start('crawl', site.seed);
  await site.holding();
  await waitUntil(() => expect(child.kill('SIGINT')).toBe(false));
  expect(await done).toMatchObject({ code: 130, stderr: expect.stringMatching(/Stopping.*With --store/s) });
});

test('--markdown gives the content, in get and in crawl', async () => {
  const { url } = await serve({ '/': '<title>T</title><main><h1>Silk</h1><p>Very <b>strong</b></p></main>' });
  const { run } = createWorkspace();
  const markdown = '# Silk\n\nVery **strong**\n';
  expect((await run('get', url, '--markdown')).stdout).toBe(markdown);
  expect(parseJsonLines((await run('crawl', url, '--markdown')).stdout)).toEqual([
    { url: `${url}/`, status: 200, title: 'T', markdown },
  ]);
});

test.runIf(needs('chromium', "command's browser test"))('--browser runs scripts, in get and in crawl', async () => {
  const { url } = await serve({ '/': `<body><script>document.body.innerHTML = '<h1>' + 6 * 7 + '</h1>'</script>` });
  const { run } = createWorkspace();
  expect(await run('get', url, '--browser', '--css', 'h1')).toMatchObject({ stdout: '42\n', code: 0 });
  expect(await run('crawl', url, '--wait-for', 'h1', '--field', 'n=h1')).toMatchObject({
    stdout: '{"n":"42"}\n',
    code: 0,
  });
});

test('a crawl in which no selector ever matches says so', async () => {
  const { seed } = await serveTreeSite(2);
  const { run } = createWorkspace();
  expect((await run('crawl', seed, '-q', '--each', '.missing')).stderr).toMatch(/Nothing matched the selectors/);
  expect((await run('crawl', seed, '-q', '--each', 'li')).stderr).toBe('');
});

test('a crawl without seeds says so, unlike one that has already finished', async () => {
  const { seed } = await serveTreeSite(1);
  const { run } = createWorkspace();
  expect((await run('crawl', '--store', 'state')).stderr).toMatch(/nothing to crawl/);
  await run('crawl', '--store', 'state', seed);
  const { stderr } = await run('crawl', '--store', 'state');
  expect(stderr).toMatch(/already finished, so only new seeds/);
  expect(stderr).not.toMatch(/nothing to crawl/);
});
