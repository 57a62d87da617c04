import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CookieJar, createClient, HttpResponse, req, withCookies } from '@spinneret/req';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { conformance } from '../../../test/support/needs.ts';
import { createTempDirectory, serve } from '../../../test/support/serve.ts';

const SITE = 'https://www.site.test/a/b';
const TXT =
  '# Netscape HTTP Cookie File\n\n.site.test\tTRUE\t/\tFALSE\t4102444800\twide\ta b\n#HttpOnly_www.site.test\tFALSE\t/a\tTRUE\t0\tsid\t1\nwww.site.test\tFALSE\t/\tFALSE\t0\tempty\t\n.site.test\tTRUE\t/\tFALSE\t1\told\t1\n';
const imported = (source) => {
  const jar = new CookieJar();
  jar.import(source);
  return jar;
};

test('a foreign cookie is dropped, and the valid one beside it is kept', async () => {
  const site = await serve((_, res) =>
    res.writeHead(200, { 'set-cookie': ['bad=1; Domain=other.test', 'good=1', 'ip=1; Domain=127.0.0.1'] }).end(),
  );
  const client = createClient().use(withCookies());
  for (const _ of [1, 2]) await client.get(site.url).do();
  expect(site.hits[1].headers.cookie).toBe('good=1; ip=1');
});

test("a call's own jar replaces the client's", async () => {
  const site = await serve((_, res) => res.writeHead(200, { 'set-cookie': 'a=1' }).end());
  const [cookies, jar] = [withCookies(), new CookieJar()];
  await createClient().use(cookies).send(req.get(site.url), { jar });
  expect([jar.header(site.url), cookies.jar.list()]).toEqual(['a=1', []]);
});

test('Max-Age counts from when the cookie arrived', () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const jar = new CookieJar();
  jar.set('a=1; Max-Age=10', SITE);
  vi.advanceTimersByTime(9000);
  expect(jar.header(SITE)).toBe('a=1');
  vi.advanceTimersByTime(2000);
  expect(jar.header(SITE)).toBe('');
});

test('the jar is bounded, and refuses what a browser would', () => {
  const jar = new CookieJar();
  for (const cookie of [`big=${'x'.repeat(5000)}`, 'a=1; Domain=test', '__Host-a=1; Domain=site.test', 'a=\x7f'])
    expect(jar.set(cookie, SITE)).toBe(false);
  for (let index = 0; index < 300; index++) jar.set(`c${index}=1`, SITE);
  expect([jar.list().length, jar.list().at(-1).name]).toEqual([180, 'c299']);
});

test('changes reach another jar, and repeats are no change', () => {
  const mirror = new CookieJar({ onChange: () => expect.unreachable() });
  const onChange = vi.fn((id, stored) => mirror.restore(id, stored));
  const jar = new CookieJar({ onChange });
  for (const cookie of [
    'a=1; Max-Age=3600',
    'a=1; Max-Age=3600',
    'b=1',
    'b=2',
    'c=1',
    'c=; Max-Age=0',
    'd=; Max-Age=0',
  ])
    jar.set(cookie, SITE);
  expect([mirror.header(SITE), onChange.mock.calls.length]).toEqual(['a=1; b=2', 5]);
  jar.clear();
  expect(mirror.list()).toEqual([]);
});

describe('files', () => {
  test.each([
    ['as written', TXT],
    ['with a BOM and CRLF', `\ufeff${TXT.replaceAll('\n', '\r\n')}`],
    ['with spaces for tabs', TXT.replaceAll('\t', '    ')],
    ['exported again', imported(TXT).export()],
    ['as JSON with a BOM', `\ufeff${imported(TXT).export('json')}`],
  ])('cookies.txt is read %s', (_, source) => {
    const jar = imported(source);
    expect([jar.header(SITE), jar.header('http://sub.site.test/a')]).toEqual(['sid=1; wide=a b; empty=', 'wide=a b']);
  });

  test("browsers' exports are read", () => {
    const cookies = [
      { name: 'a', value: '1', domain: '.site.test', expires: -1 },
      { name: 'b', value: '2', url: SITE, expirationDate: 4102444800.5 },
    ];
    expect(imported(JSON.stringify({ cookies })).header(SITE)).toBe('a=1; b=2');
  });

  test('a malformed entry is named, and nothing is imported', () => {
    const jar = new CookieJar();
    expect(() => jar.import(`${TXT}sid=1\n`)).toThrow(/line 7/);
    expect(() => jar.import(`${TXT}a.test\tFALSE\t/\tFALSE\t#DIV/0!\tsid\t1\n`)).toThrow(
      /line 7 has the invalid expiry/,
    );
    expect(() => jar.import([{ name: 'a', value: '1' }])).toThrow(/cookie 1 needs/);
    expect(jar.list()).toEqual([]);
  });

  test.each(['cookies.txt', 'cookies.json'])(
    '%s carries a session to the next client, for its owner only',
    async (name) => {
      const site = await serve((_, res) => res.writeHead(200, { 'set-cookie': 'sid=\xe4\xbd\xa0; HttpOnly' }).end());
      const file = join(createTempDirectory(), name);
      for (const _ of [1, 2]) await createClient().use(withCookies({ file })).get(site.url).do();
      expect([site.hits[1].headers.cookie, statSync(file).mode & 0o077]).toEqual(['sid=\xe4\xbd\xa0', 0]);
    },
  );
});

const directory = conformance('cookies');

describe.runIf(directory)('the http-state suite', () => {
  const read = (name) => JSON.parse(readFileSync(join(directory, name), 'utf8'));
  // The suite predates nameless cookies, which browsers accept. cookie-rules.test.ts covers them.
  const hasName = (header) => /^\s*[^\s=;][^=;]*=/.test(header);
  const asHeader = (value) => Buffer.from(value).toString('latin1');

  test('every binding case passes', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2015-01-01') });
    onTestFinished(() => vi.useRealTimers());
    const cases = read('parser.json').filter((each) => !/^(DISABLED|OPTIONAL)_/.test(each.test));
    const wrong = [];
    for (const { test: name, received, sent, 'sent-to': sentTo } of cases) {
      const from = `http://home.example.org/cookie-parser?${name}`;
      const transport = async (request) =>
        new HttpResponse({
          request,
          status: 200,
          headers: { 'set-cookie': received.filter(hasName).map(asHeader) },
          body: request.headers.get('cookie') ?? '',
        });
      const client = createClient({ transport }).use(withCookies());
      await client.get(from).do();
      const { body } = await client.get(new URL(sentTo ?? `/cookie-parser-result?${name}`, from)).do();
      if (String(body) !== asHeader(sent.map((cookie) => `${cookie.name}=${cookie.value}`).join('; ')))
        wrong.push(name);
    }
    expect([cases.length > 200, wrong]).toEqual([true, []]);
  });

  test('every date is read', () => {
    vi.useFakeTimers({ toFake: ['Date'], now: -1000 });
    onTestFinished(() => vi.useRealTimers());
    for (const { test: date, expected } of [...read('dates-examples.json'), ...read('dates-bsd-examples.json')]) {
      const jar = new CookieJar();
      jar.set(`a=1; Expires=${date}`, SITE);
      const { expires } = jar.list()[0];
      expect([date, expires === undefined ? null : new Date(expires * 1000).toUTCString()]).toEqual([date, expected]);
    }
  });
});
