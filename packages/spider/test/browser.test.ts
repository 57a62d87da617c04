import { execFileSync, spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createClient, req, withFilterLimiter, withProxy } from '@spinneret/req';
import { screenshotOf, withBrowser } from '@spinneret/spider';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { systemClock } from '../dist/platform/clock.js';
import {
  createRecordingSpider,
  createTempDirectory,
  getPath,
  redirect,
  respondInSequence,
  serve,
  status,
} from './crawling.js';

const scripted = (script, html = '') => `<!doctype html><body>${html}<script type="module">${script}</script>`;
const SHOW = `const show = (text) => document.body.insertAdjacentHTML('afterbegin', '<h1>' + text + '</h1>');`;
const showing = (expression, html = '') => scripted(`${SHOW} show(${expression})`, html);
const typed =
  (type, body, headers = {}) =>
  (_hit, res) =>
    void res.writeHead(200, { 'content-type': type, ...headers }).end(body);

/** A spider that emits each page's path and first heading. */
function rendering(browser, options = {}) {
  const crawl = createRecordingSpider(options);
  crawl.spider.use(withBrowser(browser));
  crawl.spider.onResp((ctx) => ctx.addItem([getPath(ctx.resp.url), ctx.resp.html()('h1').first().text()]));
  return crawl;
}

/** The live browsers that a process has started. */
function browsersOf(parent) {
  const rows = execFileSync('ps', ['-eo', 'pid,ppid,stat,args'], { encoding: 'utf8' }).split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(
      ([, ppid, state, ...args]) =>
        Number(ppid) === parent && !state.startsWith('Z') && args.includes('--remote-debugging-pipe'),
    )
    .map(([pid]) => Number(pid));
}

test('a missing browser stops the crawl with one line, before anything is fetched', async () => {
  const site = await serve({ '/': 'home' });
  const { spider } = rendering({ executablePath: '/nowhere/chromium' });
  await expect(spider.seedTask(site.url).wait()).rejects.toThrow(/^withBrowser found no browser at \S+ install .*$/);
  expect(site.hits).toEqual([]);
});

test('a mistaken option is refused', () => {
  expect(() => withBrowser({ waitForSelector: 'h1' })).toThrow(/unknown option "waitForSelector"; .*waitFor/);
  expect(() => withBrowser({ block: ['pictures'] })).toThrow(/image, font/);
  expect(() => withBrowser({ maxPages: 0 })).toThrow(/at least 1/);
});

const canRun = needs('chromium', 'browser tests') && needs('ps', 'browser tests');

describe.runIf(canRun)('withBrowser', { timeout: 90_000 }, () => {
  test('renders what `match` or `when` picks, fetches each page once, and leaves nothing behind', async () => {
    const site = await serve({
      '/app/a': scripted(`import '/moved.js'`),
      '/moved.js': redirect('/lib/main.js'),
      '/lib/main.js': typed('text/javascript', `import { word } from './word.js'; ${SHOW} show(word)`),
      '/lib/word.js': typed(
        'text/javascript',
        `export const word = await (await fetch('/api', { method: 'POST', body: 'é' })).text()`,
      ),
      '/api': (hit) => `got ${hit.body}`,
      '/picked': showing('navigator.userAgent', '<div id=root></div>'),
      '/plain': showing('"no"'),
      '/app/data': typed('application/json', '{}'),
    });
    const when = (resp) => resp.select('#root').length > 0;
    const { spider, items } = rendering({ match: '/app/**', when }, { userAgent: 'Test/1' });
    const signalListeners = () => ['SIGINT', 'SIGTERM', 'SIGHUP'].map((name) => process.listenerCount(name));
    const before = signalListeners();
    let fetched;
    spider.onStart(async (ctx) => {
      expect(signalListeners()).toEqual(before);
      expect(browsersOf(process.pid)).toHaveLength(1);
      fetched = await ctx.fetch(`${site.url}/picked?aside`);
    });
    await spider.seedFrom(['/app/a', '/picked', '/plain', '/app/data'].map((path) => site.url + path)).wait();
    expect(Object.fromEntries(items)).toEqual({
      '/app/a': 'got é',
      '/picked': 'Test/1',
      '/plain': '',
      '/app/data': '',
    });
    expect(fetched.select('h1')).toEqual([]);
    expect(site.paths()).toEqual([...new Set(site.paths())]);
    expect(site.paths()).not.toContain('/favicon.ico');
    expect(new Set(site.hits.map((hit) => hit.headers['user-agent']))).toEqual(new Set(['Test/1']));
    expect(browsersOf(process.pid)).toEqual([]);
  });

  test('waits, clicks, blocks and takes a screenshot, on a plain client and in a legacy charset', async () => {
    const script = `${SHOW} setTimeout(() => {
      document.body.append(Object.assign(document.createElement('button'), { onclick: async () => show(await (await fetch('/more')).text()) }));
    }, 700)`;
    const html = scripted(script, '<meta charset=gbk><a href="?q=\xd6\xd0">\xd6\xd0</a><img src=/a.png>');
    const site = await serve({ '/': typed('text/html', Buffer.from(html, 'latin1')), '/more': '文😀' });
    const browser = withBrowser({
      waitFor: 'button',
      page: (page) => page.click('button'),
      block: ['image'],
      screenshot: createTempDirectory(),
    });
    onTestFinished(() => browser.close());
    const resp = await createClient().use(browser).get(site.url).do();
    expect(resp.html()('h1, a').text()).toBe('文😀中');
    expect(resp.links()).toEqual([`${site.url}/?q=%D6%D0`]);
    expect(site.paths()).toEqual(['/', '/more']);
    expect(readFileSync(screenshotOf(resp).path).toString('latin1', 1, 4)).toBe('PNG');
  });

  test('shares cookies with the session in both directions, and no storage between sessions', async () => {
    const site = await serve({
      '/set': (_hit, res) => {
        res.setHeader('set-cookie', ['server=1; HttpOnly', 'stale=1']);
        return scripted(
          `document.cookie = 'script=é'; document.cookie = 'stale=; max-age=0'; localStorage.x = 'kept'; await fetch('/api')`,
        );
      },
      '/api': typed('text/plain', '', { 'set-cookie': 'api=1' }),
      '/read': showing(`document.cookie.split('; ').sort().join() + ' ' + localStorage.x`),
    });
    const { spider, items } = rendering({ maxPages: 1 }, { concurrency: 1 });
    spider.cookies().set('given=1', site.url);
    spider.seedTask(`${site.url}/set`).seedTask(`${site.url}/read`).seedTask(`${site.url}/read`, { session: 'other' });
    await spider.wait();
    const sent = (path) =>
      Buffer.from(site.hits.find((hit) => hit.url === path).headers.cookie, 'latin1')
        .toString()
        .split('; ')
        .sort();
    expect(sent('/api')).toEqual(['given=1', 'script=é', 'server=1']);
    expect(sent('/read')).toEqual(['api=1', 'given=1', 'script=é', 'server=1']);
    expect(items.slice(1)).toEqual([
      ['/read', 'api=1,given=1,script=é kept'],
      ['/read', ' undefined'],
    ]);
  });

  test('navigations keep to scope, robots.txt and the redirect limit', async () => {
    const outside = await serve({ '/': 'outside' });
    const site = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /secret',
      '/script': scripted(`location = '/hop'`),
      '/hop': redirect('/target'),
      '/target': showing('"arrived"'),
      '/meta': '<meta http-equiv=refresh content="0; url=/secret">',
      '/leave': scripted(`location = '${outside.url}/'`),
      '/loop': scripted('location.reload()'),
      '/stay': `<h1>stayed</h1><script>location = '/nothing'</script>`,
      '/nothing': status(204),
      '/gone': scripted(`location = '/missing'`),
    });
    const { spider, items, skips, errors } = rendering({}, { maxRedirects: 3 });
    spider.use(withFilterLimiter({ allow: `127.0.0.1:${site.port}` }));
    spider.onResp((ctx) => ctx.addItem(ctx.resp.redirects.map(getPath)));
    await spider
      .seedFrom(['/script', '/meta', '/leave', '/loop', '/gone', '/stay'].map((path) => site.url + path))
      .wait();
    expect(items.sort()).toEqual([[], ['/script', '/hop'], ['/stay', 'stayed'], ['/target', 'arrived']]);
    expect(skips.map(([reason, url]) => `${reason} ${getPath(url)}`).sort()).toEqual(['robots /meta', 'scope /leave']);
    expect(errors.map(([path, error]) => `${path} ${error.code}`).sort()).toEqual([
      '/gone HTTP_STATUS',
      '/loop TOO_MANY_REDIRECTS',
    ]);
    expect(site.paths()).not.toContain('/secret');
    expect(outside.hits).toEqual([]);
  });

  test("a form that the callback submits waits for the host's Crawl-delay", async () => {
    const site = await serve({
      '/robots.txt': 'User-agent: *\nCrawl-delay: 3600',
      '/': '<form method=post action=/login><input name=user><button>Go</button></form>',
      '/login': (hit, res) => redirect('/home', { 'set-cookie': String(hit.body) })(hit, res),
      '/home': (hit) => `<h1>${hit.headers.cookie}</h1>`,
    });
    const page = async (tab) => {
      await tab.fill('input', 'ada');
      await tab.click('button');
    };
    // Each reading of this clock is 10 s later than the previous one, so an hour passes in a few hundred iterations.
    let now = Date.now();
    const clock = {
      now: () => (now += 10_000),
      setTimer: (callback, delayMs) => systemClock.setTimer(callback, delayMs > 1e8 ? delayMs : 1),
    };
    const { spider, items } = rendering({ page }, { clock, handlerTimeoutMs: 1e9 });
    const times = [];
    spider.use((next) => (request) => times.push(now) && next(request));
    await spider.seedTask(site.url).wait();
    expect(items).toEqual([['/home', 'user=ada']]);
    const [, pageTime, loginTime, homeTime] = times;
    expect(Math.min(loginTime - pageTime, homeTime - loginTime)).toBeGreaterThan(3_000_000);
  });

  test('nothing that a page does reaches a private address that was not seeded', async () => {
    const hidden = await serve(() => 'secret', '127.0.0.2');
    let contacts = 0;
    hidden.server.on('connection', () => contacts++);
    const udp = createSocket('udp4').on('message', () => contacts++);
    await once(udp.bind(0, '127.0.0.2'), 'listening');
    onTestFinished(() => udp.close());
    const { url, port } = hidden;
    const script = `${SHOW}
      new WebSocket('ws://127.0.0.2:${port}/'); window.open('${url}/popup'); navigator.sendBeacon('${url}/beacon');
      navigator.serviceWorker.register('/worker.js').catch(() => {}); new SharedWorker('/worker.js'); new Worker('/worker.js');
      const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.2:${udp.address().port}' },
        { urls: 'turn:127.0.0.2:${port}?transport=tcp', username: 'a', credential: 'b' }] });
      peer.createDataChannel('x'); await peer.setLocalDescription();
      const tries = ['${url}/', '/bounce', 'http://inner.test:${port}/'].map((url) => fetch(url, { mode: 'no-cors' }));
      show((await Promise.allSettled(tries)).map((result) => result.status));`;
    const links = ['preconnect', 'prefetch', 'stylesheet']
      .map((rel) => `<link rel=${rel} href=${url}/${rel}>`)
      .join('');
    const rules = `<script type=speculationrules>{"prefetch":[{"urls":["${url}/next"]}]}</script>`;
    const site = await serve({
      '/': scripted(script, `${links}${rules}<img src=${url}/img><iframe src=${url}/frame></iframe>`),
      '/bounce': redirect(url),
      '/worker.js': typed('text/javascript', `fetch('${url}/worker')`),
    });
    const lookup = (_name, { all }, done) =>
      all ? done(null, [{ address: '127.0.0.2', family: 4 }]) : done(null, '127.0.0.2', 4);
    const { spider, items } = rendering({}, { lookup });
    await spider.seedTask(site.url).wait();
    expect(items).toEqual([['/', 'rejected,rejected,rejected']]);
    expect(contacts).toBe(0);
  });

  test("credentials stay with their origin, and another origin's answers need its consent", async () => {
    const cors = { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'x-page' };
    const other = await serve(
      {
        '/open': typed('text/plain', 'open', cors),
        '/closed': 'closed',
        '/frame': '<script src=/in-frame></script>',
      },
      '127.0.0.2',
    );
    const script = `${SHOW} await fetch('/api'); new Worker('/worker.js');
      const open = await (await fetch('${other.url}/open', { headers: { 'x-page': '1' } })).text();
      show(open + await fetch('${other.url}/closed', { credentials: 'include' }).then(() => ' read', () => ' refused'))`;
    const site = await serve({
      '/': scripted(script, `<iframe src=${other.url}/frame></iframe>`),
      '/worker.js': typed('text/javascript', `fetch('/in-worker')`),
    });
    const { spider, items } = rendering({}, { headers: { 'x-api-key': 'k' }, allowPrivateNetwork: true });
    spider.use((next) => (request) => next(request.setHeader('x-token', 't')));
    spider.cookies().set('login=1', other.url);
    await spider.seedTask(req.get(site.url).setBearerAuth('b').addCookie('hand', '1')).wait();
    expect(items).toEqual([['/', 'open refused']]);
    const own = { authorization: 'Bearer b', 'x-api-key': 'k', 'x-token': 't', cookie: 'hand=1' };
    expect(site.hits.find((hit) => hit.url === '/api').headers).toMatchObject(own);
    expect(site.paths()).toContain('/in-worker');
    expect(other.paths()).toContain('/in-frame');
    expect(other.hits.find((hit) => hit.url === '/open' && hit.method === 'GET').headers['x-page']).toBe('1');
    expect(other.hits.flatMap((hit) => Object.keys(hit.headers)).filter((name) => name in own)).toEqual([]);
  });

  test.each(['before', 'after'])('everything goes through a proxy that is added %s it', async (order) => {
    const proxy = await serve((hit) =>
      hit.url === 'http://site.test/' ? showing('"done"', '<img src=http://cdn.test/a.png>') : '',
    );
    const { spider } = createRecordingSpider();
    const extensions = [withProxy(proxy.url), withBrowser()];
    spider.use(...(order === 'before' ? extensions : extensions.reverse()));
    await spider.seedTask('http://site.test/').wait();
    expect(proxy.paths()).toEqual(['http://site.test/robots.txt', 'http://site.test/', 'http://cdn.test/a.png']);
  });

  test('a crashed browser is replaced and a hung page times out, and both tasks are retried', async () => {
    const site = await serve({
      '/crash': respondInSequence(scripted(`fetch('/kill')`), showing('"again"')),
      '/kill': () => void process.kill(browsersOf(process.pid)[0], 'SIGKILL'),
      '/hang': respondInSequence(scripted('for (;;);'), showing('"again"')),
    });
    const { spider, items } = rendering({ waitFor: 'h1' }, { concurrency: 1 });
    const codes = [];
    spider.onRetry((_ctx, error) => codes.push(error.code));
    spider.onRequest((ctx) => ctx.attempt === 1 && ctx.req.url.endsWith('/hang') && ctx.req.setTimeout(2000));
    await spider.seedFrom([`${site.url}/crash`, `${site.url}/hang`]).wait();
    expect(codes).toEqual(['NETWORK', 'TIMEOUT']);
    expect(Object.fromEntries(items)).toEqual({ '/crash': 'again', '/hang': 'again' });
  });

  test('a script that fails once is fetched again, and a dialog or a request that hangs holds nothing up', async () => {
    const site = await serve({
      '/': '<body><img src=/never><script src=/app.js></script>',
      '/app.js': respondInSequence(status(503), typed('text/javascript', `${SHOW} alert(1); show('built')`)),
      '/never': () => {},
    });
    const { spider, items } = rendering({ timeoutMs: 6000 });
    await spider.seedTask(site.url).wait();
    expect(items).toEqual([['/', 'built']]);
  });

  test('a page that waits for a tab does not keep the open page from navigating to its host', async () => {
    const target = await serve({ '/waiting': showing('"waiting"'), '/arrived': showing('"arrived"') });
    const { spider, items } = rendering({ maxPages: 1, waitFor: 'h1' }, { hostConcurrency: 1 });
    const site = await serve({
      '/': scripted(`await fetch('/go'); location = '${target.url}/arrived'`),
      '/go': async () => {
        spider.seedTask(`${target.url}/waiting`);
        await vi.waitFor(() => expect(target.paths()).toContain('/waiting'), 20_000);
        return '';
      },
    });
    await spider.seedTask(site.url).wait();
    expect(items.map(([, heading]) => heading)).toEqual(['arrived', 'waiting']);
  });

  test('no browser outlives a worker that is killed', async () => {
    const site = await serve({ '/': scripted(`fetch('/open')`) });
    const script = `import { createSpider, withBrowser } from '@spinneret/spider';
      await createSpider().use(withBrowser({ waitFor: 'h1' })).seedTask('${site.url}').wait();`;
    const env = { ...process.env, TMPDIR: createTempDirectory() };
    const worker = spawn(process.execPath, ['--input-type=module', '-e', script], { env, stdio: 'ignore' });
    onTestFinished(() => worker.kill());
    await vi.waitFor(() => expect(site.paths()).toContain('/open'), 60_000);
    const [browser] = browsersOf(worker.pid);
    worker.kill('SIGKILL');
    const living = () => execFileSync('ps', ['-eo', 'pgid,stat'], { encoding: 'utf8' });
    expect(browser).toBeGreaterThan(0);
    await vi.waitFor(() => expect(living()).not.toMatch(new RegExp(`^\\s*${browser} [^Z]`, 'm')), 20_000);
  });
});
