import { withFilterLimiter } from '@spinneret/req';
import { createSpider, withLinkCheck } from '@spinneret/spider';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serve } from '../../../test/support/serve.js';
import { hasWordPress, startWordPress } from '../../../test/support/wordpress.js';
import { createWorkspace, parseJsonLines } from './command.js';

const redirectTo = (location) => (_hit, res) => void res.writeHead(301, { location }).end();
const sendEndlessBody = (type) => (_hit, res) => void res.writeHead(200, { 'content-type': type }).write('<a href=/x>');

async function auditSite(seed, options = {}) {
  const check = withLinkCheck();
  await createSpider({ log: 'silent', retryDelayMs: 1, ...options })
    .use(check, withFilterLimiter({ deny: /^(?!http:\/\/127\.0\.0\.[12]:)/ }))
    .seedTask(seed)
    .wait();
  const results = check.listResults();
  const shortenUrl = (url) => url.replace(new URL(seed).origin, '');
  const mapReferrers = (expectedOk) =>
    Object.fromEntries(
      results
        .filter(({ ok }) => ok === expectedOk)
        .map((each) => [shortenUrl(each.url), each.referrers.map(shortenUrl)]),
    );
  return { results, broken: mapReferrers(false), unchecked: mapReferrers(null), working: mapReferrers(true) };
}

it('checks the targets that a crawl would skip or merge', async () => {
  const copy = '<a href="/missing">x</a>';
  const site = await serve({
    '/': `<link rel=stylesheet href=/a.css><link rel=preconnect href=/origin><script src=/a.js></script>
      <img srcset="/a,1.png 1x, /b.png 2x"><a href=/a.pdf>x</a><a rel=nofollow href=/nofollow>x</a>
      <a href=/copy>x</a><a href=/copy.html>x</a><a href="/copy?utm_source=a">x</a><a href=/moved>x</a>
      <a href="/tag">x</a><a href="/tag?utm_source=a">x</a><a href="http://[">x</a><a href="mailto:a@example.org">x</a>`,
    '/copy': copy,
    '/copy.html': copy,
    '/tag': 'tag',
    '/tag?utm_source=a': (_hit, res) => void res.writeHead(410).end(),
    '/moved': redirectTo('/missing'),
  });
  const { broken, unchecked, results } = await auditSite(site.url);
  const fromHome = ['/a.css', '/a.js', '/a,1.png', '/b.png', '/a.pdf', '/nofollow', '/moved', '/tag?utm_source=a'];
  expect(broken).toEqual({
    ...Object.fromEntries([...fromHome, 'http://['].map((path) => [path, ['/']])),
    '/missing': ['/copy', '/copy.html', '/copy?utm_source=a'],
  });
  expect(unchecked).toEqual({});
  expect(results).toContainEqual({
    url: `${site.url}/moved`,
    ok: false,
    status: 404,
    error: 'HTTP status 404',
    redirectChain: [{ url: `${site.url}/moved`, status: 301 }],
    referrers: [`${site.url}/`],
  });
});

it('checks anchors, also through a redirect', async () => {
  const hrefs = ['#own', '#absent', '#top', '#', '/old#caf%C3%A9', '/old#gone', '/new#named', '/new#:~:text=a'];
  const site = await serve({
    '/': `<p id=own>${hrefs.map((href) => `<a href="${href}">x</a>`).join('')}`,
    '/old': redirectTo('/new'),
    '/new': '<h1 id=café></h1><a name=named></a>',
  });
  expect((await auditSite(site.url)).broken).toEqual({ '/#absent': ['/'], '/old#gone': ['/'] });
});

it('reads no external or binary body, and reports a dead host', async () => {
  const external = await serve({ '/page': sendEndlessBody('text/html') }, '127.0.0.2');
  const dead = await serve({}, '127.0.0.2');
  const deadUrls = [1, 2, 3, 4].map((index) => `${dead.url}/${index}`);
  const site = await serve({
    '/': ['/file', '/out', `${external.url}/page`, ...deadUrls].map((href) => `<a href=${href}>x</a>`).join(''),
    '/file': sendEndlessBody('application/zip'),
    '/out': redirectTo(`${external.url}/page`),
  });
  dead.server.close();
  const { broken, working } = await auditSite(site.url, { allowPrivateNetwork: true });
  expect(Object.keys(broken)).toEqual(deadUrls);
  expect(Object.keys(working)).toEqual(['/', '/file', '/out', `${external.url}/page`]);
  expect(external.paths()).toEqual(['/page', '/page']);
});

it('reports a target that it may not request as unchecked', async () => {
  const external = await serve({ '/': 'external' }, '127.0.0.2');
  const site = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/': `<a href=/private>x</a><img src=${external.url}/>`,
  });
  expect((await auditSite(site.url)).unchecked).toEqual({ '/private': ['/'], [`${external.url}/`]: ['/'] });
  expect(external.hits).toEqual([]);
});

it('ends in a crawler trap, and checks the links at maxDepth', async () => {
  const site = await serve(({ url }) => (url === '/robots.txt' ? '' : '<a href="more/">x</a>'));
  expect((await auditSite(site.url)).broken).toEqual({});
  expect(Object.keys((await auditSite(site.url, { maxDepth: 0 })).working)).toEqual(['/', '/more/']);
});

it('the command lists broken targets, exports all, and sets the exit code', { timeout: 60_000 }, async () => {
  const external = await serve({}, '127.0.0.2');
  const site = await serve({ '/': `<a href=${external.url}/gone>x</a>` });
  const { run, read } = createWorkspace({ 'used.csv': 'a\n1\n' });
  const [listed, json, file, refused, badSeed] = await Promise.all([
    run('check', site.url, '--allow-private-network'),
    run('check', site.url, '--json'),
    run('check', site.url, '--allow-private-network', '-o', 'links.jsonl'),
    run('check', site.url, '-o', 'used.csv'),
    run('check', `${site.url}/absent`),
  ]);
  expect(listed).toMatchObject({ code: 3, stdout: `${external.url}/gone\n  HTTP status 404\n  on ${site.url}/\n\n` });
  expect(json).toMatchObject({ code: 0, stderr: expect.stringContaining('--allow-private-network') });
  expect(parseJsonLines(json.stdout).map(({ ok }) => ok)).toEqual([true, null]);
  expect(file.code).toBe(3);
  expect(parseJsonLines(read('links.jsonl')).map(({ status }) => status)).toEqual([200, 404]);
  expect(refused.stderr).toContain('-O');
  expect(badSeed).toMatchObject({ code: 3, stdout: expect.stringContaining('404') });
});

describe.runIf(hasWordPress('link audit of WordPress'))('WordPress', () => {
  it('has every planted fault found, with all its referrers', { timeout: 240_000 }, async () => {
    const external = await serve({ '/working': 'external' }, '127.0.0.2');
    const wordpress = await startWordPress({ postCount: 6 });
    onTestFinished(() => wordpress.close());
    const [first, second, third] = wordpress.posts;
    const faults = ['/zz-absent/', `${third.path}#absent`, `${external.url}/gone`];
    const links = [...faults, `${external.url}/working`, `${third.path}#content`].map(
      (url) => `<a href="${url}">x</a>`,
    );
    const html = `${links.join('')}<img src="/wp-content/a.png" srcset="/wp-content/b.png 2x">`;
    await wordpress.runPhp(`$wpdb->query("UPDATE wp_posts SET post_content = CONCAT(post_content,
      '${html.replaceAll('"', '\\"')}') WHERE post_name IN ('${first.slug}', '${second.slug}')");`);

    const { broken, working } = await auditSite(wordpress.url, { allowPrivateNetwork: true });
    // The first post has a comment, whose reply link shows the post again.
    const referrers = [first.path, expect.stringContaining(`${first.path}?replytocom=`), second.path];
    const planted = [...faults, '/wp-content/a.png', '/wp-content/b.png'];
    expect(broken).toEqual(Object.fromEntries(planted.map((url) => [url, referrers])));
    expect(working[`${external.url}/working`]).toEqual(referrers);
  });
});
