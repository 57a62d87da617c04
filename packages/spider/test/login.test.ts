import { setTimeout as sleep } from 'node:timers/promises';
import { req } from '@spinneret/req';
import { withLogin } from '@spinneret/spider';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { hasDjango, startDjango } from '../../../test/support/django.js';
import { decideRecovery } from '../dist/plugins/login/decision.js';
import { createWorkspace, parseJsonLines } from './command.js';
import { createRecordingSpider, createTempDirectory, getPath, links, range, redirect, serve } from './crawling.js';
import { startStores } from './store/stores.js';

const stores = await startStores('tests of logins on Redis');
const PAGE_COUNT = 60;
const LOGIN_FORM = '<form action="/search"></form><form method="post"><input name="password" type="password"></form>';

/** A site whose sessions end after each of `expiries` pages. Like Django, it deletes the cookie of an ended session. */
async function serveMemberSite({ expiries = [], extraLinks = [], robots = '' } = {}) {
  const state = { password: 'secret', loginCount: 0, servedCount: 0, sessions: new Set() };
  const site = await serve(async (hit, res) => {
    if (hit.url === '/robots.txt') return robots;
    if (hit.url.startsWith('/login')) {
      if (hit.method === 'GET') return LOGIN_FORM;
      const sessionId = `id=${++state.loginCount}`;
      if (String(hit.body) !== `password=${state.password}`) return LOGIN_FORM;
      state.sessions.add(sessionId);
      return redirect('/welcome', { 'set-cookie': sessionId })(hit, res);
    }
    if (hit.url === '/welcome') return '';
    if (hit.url === '/forbidden') return redirect('/login')(hit, res);
    if (!state.sessions.has(hit.headers.cookie)) {
      // Some of these responses arrive after another worker has logged in again.
      await sleep(hit.url.length % 2 === 0 ? 0 : 60);
      return redirect(`/login?next=${hit.url}`, hit.headers.cookie ? { 'set-cookie': 'id=; Max-Age=0' } : {})(hit, res);
    }
    if (expiries.includes(++state.servedCount)) state.sessions.clear();
    await sleep(5);
    return `<h1>${hit.url}</h1>${hit.url === '/' ? links(...range(PAGE_COUNT, (n) => `/${n + 1}`), ...extraLinks) : ''}`;
  });
  return { ...site, state };
}

function createMemberSpider(site, options = {}, password = 'secret') {
  const recording = createRecordingSpider({ retries: 0, ...options });
  const login = (ctx) => ctx.fetch(req.post(`${site.url}/login`).setFormBody({ password }));
  recording.spider.use(withLogin({ login, isLoggedOut: (resp) => resp.url.includes('/login') }));
  recording.spider.seedTask(site.url).onResp((ctx) => {
    ctx.addItem(getPath(ctx.resp.url));
    ctx.followLinks();
  });
  return recording;
}

it.each([
  [{}, 'logIn'],
  [{ isMissingCookies: true }, 'restoreCookies'],
  [{ isMissingCookies: true, restoreCount: 3 }, 'logIn'],
  [{ hasSuccessSinceLogin: false }, 'logIn'],
  [{ hasSuccessSinceLogin: false, loginCount: 1 }, 'postponePage'],
  [{ hasSuccessSinceLogin: false, postponeCount: 3 }, 'stopCrawl'],
  [{ loginCount: 1 }, 'logIn'],
  [{ loginCount: 2 }, 'failPage'],
  [{ futileLoginCount: 5 }, 'stopCrawl'],
])('decideRecovery: %j leads to %s', (fields, expected) => {
  const counts = { restoreCount: 0, loginCount: 0, postponeCount: 0, futileLoginCount: 0 };
  expect(decideRecovery({ isMissingCookies: false, hasSuccessSinceLogin: true, ...counts, ...fields })).toBe(expected);
});

describe.each(stores)('withLogin on $kind', ({ kind, newAddress }) => {
  it.each(kind === 'memory' ? [1] : [1, 2])('logs in once for each expiry, with %i workers', async (workerCount) => {
    const site = await serveMemberSite({ expiries: [5, 40], extraLinks: ['/login'] });
    const { location: store, name } = newAddress();
    const items = [];
    const options = { store, name, concurrency: 4, output: { write: (item) => items.push(item) } };
    const stats = await Promise.all(range(workerCount, () => createMemberSpider(site, options).spider.wait()));
    expect(items.sort()).toEqual(['/', ...range(PAGE_COUNT, (n) => `/${n + 1}`)].sort());
    expect(site.state.loginCount).toBe(3);
    for (const workerStats of stats) expect(workerStats).toMatchObject({ ok: true, retried: 0 });
  });
});

it('notices a redirect to a login page that robots.txt disallows, and repeats a sub-request', async () => {
  const site = await serveMemberSite({ expiries: [1, 30], robots: 'User-agent: *\nDisallow: /login' });
  const { spider, items } = createMemberSpider(site, { hostConcurrency: 1 });
  spider.onResp(async (ctx) => ctx.isSeed && ctx.addItem((await ctx.fetch('/side')).text()));
  expect(await spider.wait()).toMatchObject({ ok: true, pages: PAGE_COUNT + 1, counters: { logins: 3 } });
  expect(items).toContain('<h1>/side</h1>');
});

it('stops with every page still queued if logging in does not help, and resumes', async () => {
  const site = await serveMemberSite({ expiries: [10] });
  const store = createTempDirectory();
  const { spider } = createMemberSpider(site, { store });
  spider.onResp(() => Object.assign(site.state, { password: 'changed' }));
  await expect(spider.wait()).rejects.toMatchObject({ code: 'LOGIN', message: expect.stringContaining('not help') });
  expect([site.state.loginCount, spider.stats.failed]).toEqual([2, 0]);
  const { total } = await createMemberSpider(site, { store }, 'changed').spider.wait();
  expect(total).toEqual({ pages: PAGE_COUNT + 1, items: PAGE_COUNT + 1, failed: 0 });
});

it('fails only the page that the account may not see', async () => {
  const site = await serveMemberSite();
  const { spider, errors } = createMemberSpider(site);
  spider.onResp((ctx) => ctx.isSeed && ctx.addTask('/forbidden', { priority: 1 }));
  expect(await spider.wait()).toMatchObject({ pages: PAGE_COUNT + 1, failed: 1 });
  expect(errors[0][1].message).toContain('still logged out after 2 logins');
});

it('renews a token that is not a cookie, and names an error of `login`', async () => {
  let token = 0;
  const site = await serve(({ url, headers }, res) => {
    res.statusCode = url === '/2' && headers.authorization === 'Bearer 1' ? 401 : 200;
    return '';
  });
  const isLoggedOut = (resp) => resp.status === 401;
  const { spider } = createRecordingSpider();
  spider.use(withLogin({ login: () => token++, isLoggedOut })).onRequest((ctx) => ctx.req.setBearerAuth(String(token)));
  expect(await spider.seedFrom(range(5, (n) => `${site.url}/${n}`)).wait()).toMatchObject({ pages: 5, failed: 0 });
  const broken = createRecordingSpider().spider.use(withLogin({ login: () => JSON.parse('{'), isLoggedOut }));
  await expect(broken.seedTask(site.url).wait()).rejects.toThrow('Cannot log in: ');
});

it('logs each worker in if the token is in a variable, although the login sets a cookie too', async () => {
  const tokens = new Set();
  let servedCount = 0;
  const site = await serve(async ({ url, headers }, res) => {
    if (url === '/token') {
      const token = crypto.randomUUID();
      tokens.add(`Bearer ${token}`);
      res.setHeader('set-cookie', `balancer=${token}`);
      return token;
    }
    if (!tokens.has(headers.authorization)) res.statusCode = 401;
    else if (++servedCount === 30) tokens.clear();
    return sleep(10, '');
  });
  const store = createTempDirectory();
  const runWorker = () => {
    let token = '';
    const login = async (ctx) => {
      token = (await ctx.fetch(`${site.url}/token`)).text();
    };
    return createRecordingSpider({ store, concurrency: 2 })
      .spider.use(withLogin({ login, isLoggedOut: (resp) => resp.status === 401 }))
      .onRequest((ctx) => ctx.req.setBearerAuth(token))
      .seedFrom(range(PAGE_COUNT, (n) => `${site.url}/${n}`))
      .wait();
  };
  for (const { total } of await Promise.all(range(2, runWorker)))
    expect(total).toMatchObject({ pages: PAGE_COUNT, failed: 0 });
});

describe('`login` in a rules file', () => {
  async function runRules(login) {
    const site = await serveMemberSite({ expiries: [20] });
    const rules = [{ name: 'page', url: '/**', fields: { title: 'h1' } }];
    const crawl = {
      seeds: site.url,
      rules,
      login: { url: `${site.url}/login`, fields: { password: `\${SITE_PASSWORD}` }, ...login },
    };
    return { site, ...(await createWorkspace({ 'site.json': JSON.stringify(crawl) }).run('run', 'site.json')) };
  }

  it.each([{}, { loggedOut: '/login', form: false }, { loggedOut: 'input[type=password]' }])(
    'works with %j',
    async (login) => {
      vi.stubEnv('SITE_PASSWORD', 'secret');
      onTestFinished(() => void vi.unstubAllEnvs());
      const { site, code, stdout, stderr } = await runRules(login);
      expect([code, parseJsonLines(stdout).length, site.state.loginCount]).toEqual([0, PAGE_COUNT + 1, 2]);
      expect(stderr).not.toContain('secret');
    },
  );

  it('stops at a wrong password, after one attempt', async () => {
    const { site, code, stderr } = await runRules({ fields: { password: 'wrong' } });
    expect([code, site.state.loginCount, stderr]).toEqual([1, 1, expect.stringContaining('login form again')]);
  });

  it('names a variable that is not set', async () => {
    const { code, stderr } = await runRules({});
    expect([code, stderr]).toEqual([2, expect.stringMatching(/login: fields\.password: .*SITE_PASSWORD is not set/)]);
  });
});

it.runIf(hasDjango('Django login tests')).each([1, 2])(
  "collects every record when Django's sessions are deleted in mid-crawl, with %i workers",
  { timeout: 120_000 },
  async (workerCount) => {
    const django = await startDjango();
    onTestFinished(() => django.close());
    const store = createTempDirectory();
    const names = [];
    let loginCount = 0;
    let recordCount = 0;
    const login = async (ctx) => {
      loginCount++;
      await ctx.fetch((await ctx.fetch(django.url + django.loginPath)).form({ fields: django.credentials }));
    };
    const runWorker = () =>
      createRecordingSpider({ store, concurrency: 3, retries: 0, output: { write: (name) => names.push(name) } })
        .spider.use(withLogin({ login, isLoggedOut: (resp) => resp.url.includes('/login') }))
        .onResp((ctx) => ctx.followLinks({ links: ctx.resp.links('#result_list tbody, .paginator') }))
        .onHTML('input[name=name]', async (ctx, input) => {
          ctx.addItem(input.attr('value'));
          if (++recordCount === 8) await django.deleteSessions();
        })
        .seedTask(django.url + django.listPath)
        .wait();
    const stats = await Promise.all(range(workerCount, runWorker));
    expect([...new Set(names)].sort()).toEqual(django.records.map(({ name }) => name).sort());
    expect([loginCount, stats.every(({ ok }) => ok)]).toEqual([2, true]);
  },
);
