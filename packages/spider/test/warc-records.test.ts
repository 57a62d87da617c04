import { createReadStream, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { createClient, isSecretName, redactUrl } from '@spinneret/req';
import { replayWarc, withWarc } from '@spinneret/spider';
import { expect, test } from 'vitest';
import { WARCParser } from 'warcio';
import { createWorkspace, waitUntil } from './command.js';
import { createTempDirectory, getPath, serve } from './crawling.js';

const createArchivePath = () => join(createTempDirectory(), 'crawl.warc.gz');

async function readResponses(path) {
  const responses = {};
  for await (const record of new WARCParser(createReadStream(path))) {
    if (record.warcType !== 'response') continue;
    responses[getPath(record.warcTargetURI)] = {
      body: String(Buffer.from(await record.readFully(false))),
      declaredLength: record.httpHeaders.headers.get('content-length'),
      truncation: record.warcHeader('WARC-Truncated') ?? null,
      date: Date.parse(record.warcDate),
    };
  }
  return responses;
}

test('a body that is not stored whole is marked as truncated, and keeps its declared length', async () => {
  const site = await serve({
    '/moved': (_hit, res) => void res.writeHead(302, { location: '/empty', 'content-length': 5 }).end('moved'),
    '/empty': (_hit, res) => void res.writeHead(302, { location: '/file', 'content-length': 0 }).end(),
    '/file': 'whole',
    '/error': (_hit, res) => void res.writeHead(404, { 'content-length': 4 }).end('gone'),
    '/abandoned': (_hit, res) => void res.writeHead(200, { 'content-length': 99 }).write('start'),
    '/unread': (_hit, res) => void res.writeHead(200).write('start'),
  });
  const path = createArchivePath();
  const client = createClient({ baseUrl: site.url }).use(withWarc(path));
  const openStream = async (url) => (await client.send(client.get(url), { stream: true })).stream;
  await client.get('/moved').do();
  for (const url of ['/error', '/unread']) (await openStream(url)).destroy();
  for await (const _chunk of await openStream('/abandoned')) break;
  await waitUntil(async () =>
    expect(await readResponses(path)).toMatchObject({
      '/moved': { body: '', declaredLength: '5', truncation: 'unspecified' },
      '/empty': { declaredLength: '0', truncation: null },
      '/file': { body: 'whole', truncation: null },
      '/error': { declaredLength: '4', truncation: 'unspecified' },
      '/abandoned': { body: 'start', declaredLength: '99', truncation: 'unspecified' },
      '/unread': { declaredLength: null, truncation: 'unspecified' },
    }),
  );
  const replay = createClient({ baseUrl: site.url, transport: replayWarc(path) });
  expect((await replay.get('/moved').do()).text()).toBe('whole');
  await expect(replay.get('/abandoned').do()).rejects.toThrow(/not in the archive/);
});

test('WARC-Date is no later than the arrival of the request', async () => {
  let arrivedAt;
  const site = await serve(() => {
    arrivedAt = Date.now();
    return sleep(20, 'slow');
  });
  const path = createArchivePath();
  await createClient().use(withWarc(path)).get(site.url).do();
  expect((await readResponses(path))['/'].date).toBeLessThanOrEqual(arrivedAt);
});

test('an archive that ends with a whole record is added to without being read through', async () => {
  const site = await serve(() => 'page');
  const path = createArchivePath();
  const recordPage = () => createClient().use(withWarc(path)).get(site.url).do();
  await recordPage();
  const members = readFileSync(path);
  const content = Buffer.concat([members, Buffer.from('unreadable'), members]);
  writeFileSync(path, content);
  await recordPage();
  expect(readFileSync(path).subarray(0, content.length)).toEqual(content);
  expect(String(gunzipSync(readFileSync(path).subarray(content.length)))).toContain('WARC-Type: response');
});

test('an empty claim on the lock delays a write only briefly', { timeout: 20_000 }, async () => {
  const site = await serve(() => 'page');
  const path = createArchivePath();
  mkdirSync(`${path}.lock`);
  writeFileSync(`${path}.lock/claim`, '');
  await createClient().use(withWarc(path)).get(site.url).do();
  expect(await readResponses(path)).toMatchObject({ '/': { body: 'page' } });
});

test.each([
  ...['appKey', 'privateKey', 'PRIVATE_KEY', 'accessCode', 'passphrase', 'pin', 'userPin', 'user[pin]', 'card_cvv'].map(
    (name) => [name, true],
  ),
  ...['signingKey', 'APPKEY', 'otpCode', 'code_verifier', 'clientAssertion', 'keys[0]'].map((name) => [name, true]),
  ...['shipping', 'spin', 'monkey', 'keyword', 'author', 'zipCode', 'passenger', 'page'].map((name) => [name, false]),
])('isSecretName(%j) is %s', (name, expected) => {
  expect(isSecretName(name)).toBe(expected);
});

test('a secret inside a parameter is redacted', () => {
  const query = new URLSearchParams({ next: '/a?appKey=S', variables: '{"pin":1}', back: '/a?page=2' });
  expect(redactUrl(`http://a.test/?${query}`)).toBe('http://a.test/?next=***&variables=***&back=%2Fa%3Fpage%3D2');
});

test('secrets of any JSON type are masked, in an archive that only its owner can read', async () => {
  const site = await serve(() => 'ok');
  const path = createArchivePath();
  const body = {
    passphrase: 'SECRET',
    pin: 1.5e-7,
    credentials: { user: 'SECRET}', list: [{ a: 'SECRET"]' }] },
    rows: [{ 'api keys': ['SECRET'], name: 'kept' }],
    callback: 'http://a.test/?accessCode=SECRET',
  };
  const post = (client) => client.post(`${site.url}/?privateKey=SECRET`).setJsonBody(body).do();
  await post(createClient().use(withWarc(path)));
  const text = String(gunzipSync(readFileSync(path)));
  expect(text).not.toContain('SECRET');
  expect(JSON.parse(/^\{.*/m.exec(text)[0])).toEqual({
    passphrase: '***',
    pin: '***',
    credentials: '***',
    rows: [{ 'api keys': '***', name: 'kept' }],
    callback: '***',
  });
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect((await post(createClient({ transport: replayWarc(path) }))).text()).toBe('ok');
});

test('the log has no secret, and only its owner can read it', async () => {
  const site = await serve({ '/': '<a href="/gone?appKey=SECRET&accessCode=SECRET">gone</a>' });
  const { run, read, dir } = createWorkspace();
  await run('crawl', `${site.url}/?privateKey=SECRET`, '--debug', '--log', 'crawl.log');
  expect(read('crawl.log')).toContain('appKey=***');
  expect(read('crawl.log')).not.toContain('SECRET');
  expect(statSync(join(dir, 'crawl.log')).mode & 0o777).toBe(0o600);
});
