import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HttpResponse, req } from '@spinneret/req';
import {
  createSpider,
  readErrorLog,
  withAutoThrottle,
  withDownloads,
  withErrorLog,
  withMailReport,
} from '@spinneret/spider';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createTempDirectory, serve } from '../../../test/support/serve.js';

const quiet = { log: 'silent', retries: 0 };

describe('withDownloads', () => {
  async function download(site, dir, itemsOf, seeds = ['/']) {
    const items = [];
    const spider = createSpider({ ...quiet, output: { write: (item) => items.push(item) } });
    spider.use(withDownloads({ dir, fields: ['image', 'files'] })).onResp(function* () {
      yield* itemsOf;
    });
    const stats = await spider.seedFrom(seeds.map((path) => site.url + path)).wait();
    return { items, stats };
  }

  test('saves each file once, across pages and runs', async () => {
    const site = await serve((hit) => `bytes of ${hit.url}`);
    const dir = join(createTempDirectory(), 'new');
    const named = [{ image: '/x/a.png', files: ['/y/a.png', '/x/a.png#top'] }, { other: 1 }, 'text'];
    const { items, stats } = await download(site, dir, named, ['/1', '/2']);
    expect(items[0].downloads.map(({ path }) => readFileSync(path, 'utf8').slice(9))).toEqual([
      '/x/a.png',
      '/y/a.png',
      '/x/a.png',
    ]);
    expect(items.slice(1, 3)).toEqual([{ other: 1 }, 'text']);
    expect(stats.counters).toEqual({ 'downloads.saved': 2, 'downloads.existing': 4 });
    await download(site, dir, named);
    expect(site.paths().filter((path) => path.endsWith('.png'))).toHaveLength(2);
    expect(readdirSync(dir)).toHaveLength(2);
  });

  test('keeps the item when a file is missing, cut short, disallowed or no URL', async () => {
    const site = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /private',
      '/': '',
      '/good': 'whole',
      '/cut': (_hit, res) => void res.writeHead(200, { 'content-length': 99 }).write('half', () => res.destroy()),
    });
    const { items, stats } = await download(site, createTempDirectory(), [
      { files: ['/gone', '/cut', '/private', 'data:,x', null, '/good'] },
    ]);
    expect(items[0].downloads.map((one) => 'path' in one)).toEqual([false, false, false, false, true]);
    expect(items[0].downloads[0].error).toContain('404');
    expect(stats).toMatchObject({ ok: false, counters: { 'downloads.failed': 4 } });
  });

  test('makes a plain name inside the directory from any URL', async () => {
    const dir = createTempDirectory();
    const files = [
      '/..%2F..%2Fup.txt',
      '/a%5C..%5Cb%00.e%20xe',
      '/-rf',
      '/.env',
      '/dir/',
      `/${'蜘'.repeat(300)}.jpg`,
      '/%FF',
    ];
    const { items } = await download(await serve(() => 'x'), dir, [{ files }]);
    expect(items[0].downloads.map(({ path }) => dirname(path))).toEqual(files.map(() => dir));
    for (const name of readdirSync(dir)) expect(name).toMatch(/^\p{L}[\p{L}-]{0,39}-[\da-f]{16}(\.txt|\.jpg)?$/u);
  });
});

describe('withErrorLog', () => {
  test('seeds a rerun with each request, route and meta, but holds no credential', async () => {
    let status = 500;
    const site = await serve((hit, res) => void res.writeHead(hit.method === 'POST' ? status : 200).end(hit.body));
    const path = join(createTempDirectory(), 'logs', 'failed.jsonl');
    const items = [];
    const make = () => {
      const spider = createSpider(quiet).use(withErrorLog(path));
      spider.route('search', (ctx) => items.push([ctx.meta.n, ctx.resp.text()]));
      return spider;
    };
    const first = make().seedTask(site.url);
    for (const n of [1, 2]) {
      const request = req.post(site.url).setBody('q=silk').setBearerAuth('s3cret').setHeader('x-api-key', 's3cret');
      first.seedTask(request, { handler: 'search', meta: { n }, dedupe: false });
    }
    expect(readErrorLog(path)).toEqual([]);
    await first.wait();

    const text = readFileSync(path, 'utf8');
    expect(JSON.parse(text.split('\n')[0])).toMatchObject({ url: `${site.url}/`, code: 'HTTP_STATUS', status: 500 });
    expect(text).not.toContain('s3cret');
    expect(statSync(path).mode & 0o777).toBe(0o600);
    status = 200;
    writeFileSync(path, `\uFEFF${text}\n${text}`.replaceAll('\n', '\r\n'));
    await make().seedFrom(readErrorLog(path)).wait();
    expect(items.sort()).toEqual([
      [1, 'q=silk'],
      [2, 'q=silk'],
    ]);
  });

  test('logs a request that cannot be saved, and says so when it is read back', async () => {
    const site = await serve({});
    const path = join(createTempDirectory(), 'failed.jsonl');
    const spider = createSpider(quiet).use(withErrorLog(path));
    spider.onError((ctx) => ctx.addItem({ failed: ctx.req.url }));
    const stats = await spider
      .seedTask(req.post(site.url).setBody(new Blob(['silk'])))
      .wait()
      .catch(() => spider.stats);
    expect(stats).toMatchObject({ failed: 1, items: 1 });
    expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({ url: `${site.url}/`, status: 404 });
    expect(() => readErrorLog(path)).toThrow(/Line 1 of .* cannot be run again/);
  });

  test('names a line that it cannot read', () => {
    const path = join(createTempDirectory(), 'failed.jsonl');
    writeFileSync(path, '\n{"title":"an item"}\n');
    expect(() => readErrorLog(path)).toThrow(/Line 2 of .* is not from withErrorLog/);
  });
});

describe('withMailReport', () => {
  async function run(options, refuse = false, query = '') {
    const mails = [];
    const server = new SMTPServer({
      disabledCommands: ['AUTH', 'STARTTLS'],
      disableReverseLookup: true,
      async onData(stream, { envelope }, done) {
        mails.push({ ...(await simpleParser(stream)), recipients: envelope.rcptTo.map(({ address }) => address) });
        done(refuse ? new Error('mailbox full') : undefined);
      },
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const site = await serve({ '/': '<title>蜘蛛</title><a href="/gone"></a>' });
    const output = join(createTempDirectory(), 'items.json');
    const spider = createSpider({ ...quiet, name: 'shop', output }).seedTask(site.url);
    const smtp = `smtp://127.0.0.1:${server.server.address().port}${query}`;
    const attachments = [output, `${output}.missing`, { filename: 'note.txt', content: 'hello' }];
    spider.use(withMailReport({ smtp, from: 'bot@a.test', to: 'me@a.test', attachments, ...options }));
    spider.onResp((ctx) => ctx.addItem(ctx.resp.title())).onResp((ctx) => ctx.followLinks());
    return { stats: await spider.wait(), mails, server };
  }

  test('mails the summary with the finished output', async () => {
    const [mail] = (await run({ cc: ['you@a.test'] })).mails;
    expect(mail.recipients).toEqual(['me@a.test', 'you@a.test']);
    expect(mail.subject).toMatch(/^shop: .*1 page.*1 item.*1 failed/);
    expect(mail.text).toContain('Errors: HTTP_STATUS (1)');
    expect(mail.text).toMatch(/Not attached.*items.json.missing/);
    expect(mail.attachments.map(({ filename, content }) => [filename, String(content)])).toEqual([
      ['items.json', '[\n"蜘蛛"\n]\n'],
      ['note.txt', 'hello'],
    ]);
  });

  test('closes a pooled connection, which would keep the process alive', async () => {
    const { mails, server } = await run({}, false, '?pool=true');
    expect(mails).toHaveLength(1);
    await vi.waitFor(() => expect(server.connections.size).toBe(0), { timeout: 10_000 });
  });

  test('a subject stays one header', async () => {
    const [mail] = (await run({ subject: () => 'x\r\nBcc: other@a.test' })).mails;
    expect(mail.subject).toBe('x Bcc: other@a.test');
    expect(mail.recipients).toEqual(['me@a.test']);
  });

  test('sends only if `when` returns true, and a refused mail does not fail the crawl', async () => {
    expect((await run({ when: (stats) => stats.ok })).mails).toEqual([]);
    expect(await run({}, true)).toMatchObject({ stats: { items: 1 }, mails: [{}] });
  });
});

describe('withAutoThrottle', () => {
  test('rises at once, falls by halves, and never falls on an error', async () => {
    const answers = [
      [200, 20],
      [200, 80],
      [404, 2],
      [200, 0.1],
      [200, 0.1],
      [200, 1000],
    ];
    const transport = async (request) => {
      const [status, firstByteMs] = answers.shift();
      return new HttpResponse({ request, status, timings: { connectMs: 0, firstByteMs, totalMs: firstByteMs } });
    };
    const spider = createSpider({ ...quiet, transport, obeyRobots: false, concurrency: 1 });
    const setHostDelay = vi.spyOn(spider, 'setHostDelay');
    spider.use(withAutoThrottle({ targetConcurrency: 2, maxDelayMs: 50 }));
    await spider.seedFrom(answers.map((_, page) => `http://a.test/${page}`)).wait();
    expect(setHostDelay.mock.calls).toEqual([10, 40, 20, 10, 50].map((ms) => ['a.test', ms]));
  });
});
