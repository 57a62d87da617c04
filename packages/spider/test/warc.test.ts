import { execFile, spawn } from 'node:child_process';
import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, createReadStream, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import { createClient, req } from '@spinneret/req';
import { replayWarc, withBrowser, withWarc } from '@spinneret/spider';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { WARCParser } from 'warcio';
import { needs } from '../../../test/support/needs.js';
import {
  createRecordingSpider,
  createTempDirectory,
  getPath,
  links,
  range,
  redirect,
  respondInSequence,
  serve,
  status,
} from './crawling.js';

const newPath = () => join(createTempDirectory(), 'crawl.warc.gz');
const everything = (path) => gunzipSync(readFileSync(path)).toString('latin1');

/** The responses, as warcio reads them. Each must agree with its own length and digest. */
async function responses(path) {
  const found = [];
  for await (const record of new WARCParser(createReadStream(path))) {
    expect(record.warcHeaders.statusline).toBe('WARC/1.1');
    if (record.warcType !== 'response') continue;
    const body = Buffer.from(await record.readFully(true));
    expect(record.warcPayloadDigest).toBe(`sha256:${hash('sha256', body)}`);
    if (!record.warcHeader('WARC-Truncated'))
      expect(record.httpHeaders.headers.get('content-length')).toBe(String(body.length));
    found.push({ path: getPath(record.warcTargetURI), body });
  }
  return found;
}

const recording = (path, url) => [
  '--input-type=module',
  '-e',
  `import { createSpider, withWarc } from '@spinneret/spider';
  const urls = Array.from({ length: 40 }, (_, index) => '${url}/' + index);
  await createSpider({ obeyRobots: false }).use(withWarc(${JSON.stringify(path)})).seedFrom(urls).wait();`,
];

test('warcio reads a crawl, and a replay gives the same items with no request', async () => {
  const file = randomBytes(300_000);
  const site = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /secret',
    '/': links('/gzip', '/moved', '/secret', '/flaky', '/check', '/list?token=1', '/list?token=2'),
    '/gzip': (_hit, res) => void res.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('café\r\n\r\n')),
    '/moved': redirect('/target'),
    '/target': 'target',
    '/flaky': respondInSequence(status(503), 'recovered'),
    '/check': (hit, res) => (hit.headers.cookie ? 'checked' : redirect('/check', { 'set-cookie': 'a=1' })(hit, res)),
    '/list': (hit) => `${hit.url} ${hit.body}`,
    '/old-file': redirect('/file'),
    '/file': (_hit, res) => void res.end(file),
  });
  const path = newPath();
  async function crawl(options, ...extensions) {
    const { spider, items } = createRecordingSpider(options);
    const saved = join(createTempDirectory(), 'file');
    spider.use(...extensions).onStart((ctx) => ctx.download(`${site.url}/old-file`, saved));
    spider.onResp((ctx) => ctx.addItem(`${ctx.resp.url} ${ctx.resp.text()}`)).onResp((ctx) => ctx.followLinks());
    for (const page of [1, 2]) spider.seedTask(req.post(`${site.url}/list`).setFormBody({ page }));
    const { ok, bySkipReason } = await spider.seedTask(site.url).wait();
    return { ok, bySkipReason, items: items.sort(), file: readFileSync(saved).equals(file) };
  }
  const live = await crawl({}, withWarc(path));
  expect(live).toMatchObject({ ok: true, file: true, bySkipReason: { robots: 1 }, items: { length: 9 } });
  const recorded = await responses(path);
  expect(recorded).toHaveLength(site.hits.length);
  expect(String(recorded.find((record) => record.path === '/gzip').body)).toBe('café\r\n\r\n');
  expect(await crawl({ transport: replayWarc(path) })).toEqual(live);
  expect(site.hits).toHaveLength(recorded.length);
  expect(readdirSync(dirname(path))).toEqual(['crawl.warc.gz']);
});

test('no credential is stored, and such requests still replay', async () => {
  const site = await serve({
    '/a': (hit, res) =>
      redirect(hit.url.replace('/a', '/b'), { 'set-cookie': 's=SECRET', 'x-auth-token': 'SECRET' })(hit, res),
    '/b': 'arrived',
  });
  const path = newPath();
  const send = (client) => {
    const get = client.get(`http://ada:SECRET@127.0.0.1:${site.port}/a?api_key=SECRET`);
    const requests = [
      get
        .setBearerAuth('SECRET')
        .addCookie('c', 'SECRET')
        .addHeaders({ 'x-shop': 'SECRET', referer: `${site.url}/?token=SECRET` }),
      client.post(`${site.url}/b`).setFormBody({ user: 'ada', password: 'SECRET', 'user[pass]': 'SECRET' }),
      client.post(`${site.url}/b`).setJsonBody({ login: { user: 'ada', password: 'a"SECRET', apiKey: 'SECRET' } }),
      client.post(`${site.url}/b`).setMultipartBody({ password: 'SECRET' }),
    ];
    return Promise.all(requests.map(async (request) => (await request.do()).text()));
  };
  await send(createClient().use(withWarc(path)));
  expect(everything(path)).not.toMatch(/SECRET|ada:|authorization|cookie/i);
  expect(everything(path)).toContain('user=ada&password=***');
  expect(await send(createClient({ transport: replayWarc(path) }))).toEqual(range(4, () => 'arrived'));
});

test('a replay prefers the latest run, and fails what was not recorded without a retry', async () => {
  const site = await serve({ '/': respondInSequence('old', 'new') });
  const path = newPath();
  for (const _run of range(2)) await createClient().use(withWarc(path)).get(site.url).do();
  const { spider, items, errors } = createRecordingSpider({ transport: replayWarc(path) });
  spider.onResp((ctx) => ctx.addItem(ctx.resp.text()));
  expect(await spider.seedFrom([site.url, `${site.url}/other`]).wait()).toMatchObject({ retried: 0 });
  expect(items).toEqual(['new']);
  expect(errors[0][1].message).toMatch(/other: not in the archive/);
});

test('a file that was cut anywhere keeps its whole records and is carried on', async () => {
  const site = await serve(() => randomBytes(40_000).toString('base64'));
  const path = newPath();
  const record = (page) =>
    createClient()
      .use(withWarc(path))
      .get(site.url + page)
      .do();
  await record('/first');
  const safe = readFileSync(path).length;
  await record('/second');
  const whole = readFileSync(path);
  const check = async (length) => {
    writeFileSync(path, whole.subarray(0, length));
    await record('/third');
    expect((await responses(path)).map((found) => found.path).join()).toMatch(/^\/first,(\/second,)?\/third$/);
    expect(everything(path)).toContain('GET /third');
  };
  const examples = [[safe + 1], [safe + 10], [whole.length - 1], [whole.length - 8], [whole.length - 9]];
  await fc.assert(fc.asyncProperty(fc.integer({ min: safe, max: whole.length }), check), {
    seed: 7,
    numRuns: 25,
    examples,
  });
});

test("a worker that died while it wrote does not spoil another's records", async () => {
  const site = await serve(() => 'page');
  const path = newPath();
  const client = createClient().use(withWarc(path));
  await client.get(`${site.url}/before`).do();
  const lock = new URL('../dist/plugins/warc/lock.js', import.meta.url);
  const script = `import('${lock}').then(({ FileLock }) => new FileLock(${JSON.stringify(path)}).acquire())`;
  await promisify(execFile)(process.execPath, ['-e', script]);
  appendFileSync(path, gzipSync(`WARC/1.1\r\n${randomBytes(5000).toString('hex')}`).subarray(0, 4000));
  await client.get(`${site.url}/after`).do();
  expect((await responses(path)).map((found) => found.path)).toEqual(['/before', '/after']);
  expect(readdirSync(dirname(path))).toEqual(['crawl.warc.gz']);
});

test('several workers share a file, while one of them is killed', async () => {
  const body = randomBytes(100_000).toString('base64');
  const path = newPath();
  const site = await serve((hit) => {
    if (hit.url === '/killed/30') workers[0].kill('SIGKILL');
    return body;
  });
  const workers = ['killed', 'a', 'b'].map((name) =>
    spawn(process.execPath, recording(path, `${site.url}/${name}`), { stdio: 'ignore' }),
  );
  await Promise.all(workers.map((worker) => once(worker, 'exit')));
  await createClient().use(withWarc(path)).get(`${site.url}/last`).do();
  expect((await responses(path)).filter((found) => !found.path.startsWith('/killed'))).toHaveLength(81);
});

test.each([['notes'], [gzipSync('notes')]])(
  'another kind of file is refused before any fetch, and kept',
  async (content) => {
    const site = await serve({ '/': 'home' });
    const path = newPath();
    writeFileSync(path, content);
    await expect(createRecordingSpider().spider.use(withWarc(path)).seedTask(site.url).wait()).rejects.toThrow(
      /not a gzipped WARC/,
    );
    await expect(
      createRecordingSpider({ transport: replayWarc(path) })
        .spider.seedTask(site.url)
        .wait(),
    ).rejects.toThrow(/not a gzipped WARC/);
    expect(readFileSync(path)).toEqual(Buffer.from(content));
    expect(site.hits).toEqual([]);
  },
);

test('an archive that can no longer be written stops the crawl', async () => {
  const path = newPath();
  const site = await serve({ '/': 'home' });
  const { spider, errors } = createRecordingSpider();
  spider.use(withWarc(path)).onStart(() => rmSync(dirname(path), { recursive: true }));
  await expect(spider.seedTask(site.url).wait()).rejects.toMatchObject({ code: 'OUTPUT' });
  expect(errors).toEqual([]);
});

test.runIf(needs('chromium', 'tests of rendered archives'))('rendered pages replay', { timeout: 90_000 }, async () => {
  const site = await serve({
    '/': `<script>location = '/app'</script>`,
    '/app': `<script type=module>document.title = await (await fetch('/title')).text()</script>`,
    '/title': 'Built',
  });
  const [raw, rendered] = [newPath(), newPath()];
  async function titles(options, ...extensions) {
    const { spider, items } = createRecordingSpider(options);
    spider.use(...extensions).onResp((ctx) => ctx.addItem(`${getPath(ctx.resp.url)} ${ctx.resp.title()}`));
    await spider.seedTask(site.url).wait();
    return items;
  }
  expect(await titles({}, withWarc(rendered), withBrowser(), withWarc(raw))).toEqual(['/app Built']);
  site.server.close();
  expect(await titles({ transport: replayWarc(rendered) })).toEqual(['/app Built']);
  expect(await titles({ transport: replayWarc(raw) }, withBrowser())).toEqual(['/app Built']);
});
