import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.js';
import { BIN, createWorkspace } from './command.js';

const PAGE =
  '<title>T</title><h2><a href="/a">One</a></h2><h2><a href="b">Two</a></h2><table><tr><th>k<th>v<tr><td>x<td>007';
const typed = (type, body) => (_, res) => void res.setHeader('content-type', type).end(body);

test('get prints a body decoded, and a binary one byte for byte', async () => {
  const png = Buffer.from([0x89, 0x50, 0, 0xff, 0x1b]);
  const { url } = await serve({
    '/gbk': typed('text/html; charset=gbk', Buffer.from([0xd6, 0xd0, 0xce, 0xc4])),
    '/png': typed('image/png', png),
  });
  expect(await createWorkspace().run('get', `${url}/gbk`)).toEqual({ stdout: '中文', stderr: '', code: 0 });
  const { stdout } = await promisify(execFile)(process.execPath, [BIN, 'get', `${url}/png`], { encoding: 'buffer' });
  expect(stdout).toEqual(png);
});

test.each([
  [['--css', 'h2'], '/', 'One\nTwo\n'],
  [['--css', 'h2 a@href'], '/', 'URL/a\nURL/b\n'],
  [['--xpath', 'count(//h2)'], '/', '2\n'],
  [['--table'], '/', '{"k":"x","v":"007"}\n'],
  [['--json-path', '$.list[*]'], '/api', 'text\n{"n":1}\n'],
])('get %j', async (flags, path, expected) => {
  const { url } = await serve({ '/': PAGE, '/api': typed('application/json', '{"list":["text",{"n":1}]}') });
  const { stdout, code } = await createWorkspace().run('get', ...flags, url + path);
  expect([stdout, code]).toEqual([expected.replaceAll('URL', url), 0]);
});

test("get takes curl's flags, and a cookies.txt that it leaves alone", async () => {
  const proxy = await serve((_, res) => void res.setHeader('set-cookie', 'new=1').end('ok'));
  const cookies = '\uFEFF# Netscape HTTP Cookie File\r\n\r\nlocalhost\tFALSE\t/\tFALSE\t0\tsid\t7\r\n';
  const { run, read } = createWorkspace({ 'form.txt': 'b=2\n', 'cookies.txt': cookies });
  const flags = ['-X', 'PUT', '-H', 'X-Key: a: b', '-d', 'a=é', '-d', '@form.txt', '--cookies', 'cookies.txt'];
  await run('get', `localhost:${proxy.port}/x`, '-x', proxy.url, ...flags);
  const [{ method, url, headers, body }] = proxy.hits;
  expect([method, url, String(body)]).toEqual(['PUT', `http://localhost:${proxy.port}/x`, 'a=é&b=2']);
  expect(headers).toMatchObject({
    'x-key': 'a: b',
    cookie: 'sid=7',
    'content-type': 'application/x-www-form-urlencoded',
  });
  expect(read('cookies.txt')).toBe(cookies);
});

test('get tells an error status and an empty match by its exit code', async () => {
  const { url } = await serve({ '/': PAGE });
  const { run } = createWorkspace();
  expect(await run('get', `${url}/gone`)).toEqual({
    stdout: 'not found',
    stderr: `spinneret: GET ${url}/gone: HTTP status 404\n`,
    code: 1,
  });
  expect(await run('get', url, '--css', 'h6')).toMatchObject({ stdout: '', code: 3 });
});

test.each([
  [['get', 'nowhere'], /not a URL/],
  [['get', 'URL', '--css', 'a[['], /invalid CSS selector/],
  [['get', 'URL', '-H', 'oops'], /Name: value/],
  [['get', 'URL', '--css', 'a', '--xpath', '//a'], /cannot be used with/],
  [['crawl'], /needs a URL/],
  [['crawl', 'URL', '--limt', '1'], /Did you mean --limit/],
  [['crawl', 'URL', '--delay', '0.5'], /such as 500ms/],
  [['crawl', 'URL', '--field', 'h1'], /name=selector/],
  [['crawl', 'URL', '-o', 'a.docx'], /no known format/],
  [['crawl', 'URL', '--cookies', 'none.txt'], /Cannot read none.txt: no such file/],
  [['run', 'none.ts'], /Cannot read none.ts/],
  [['status'], /--store/],
])('%j is refused in one line, before any request', async (words, message) => {
  const { url, hits } = await serve({});
  const { stderr, code } = await createWorkspace().run(...words.map((word) => word.replace('URL', url)));
  expect(stderr).toMatch(/^spinneret: .*\n$/);
  expect(stderr).toMatch(message);
  expect([code, hits]).toEqual([2, []]);
});

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  expect((await createWorkspace().run('--version')).stdout).toBe(`${version}\n`);
});

test('shell has resp and $, and waits for each piped line', async () => {
  const { url } = await serve({ '/': PAGE, '/a': '<title>Second</title>' });
  const lines = "$('h2 a').first()\nmissing\nawait go('/a')\nresp.title()\n";
  const { stdout, code } = await createWorkspace().pipe(lines, 'shell', url);
  expect(stdout).toMatch(/<a href="\/a">One<\/a>.*missing is not defined.*\/a'\n'Second'\n$/s);
  expect(code).toBe(0);
});

test('--cookies sends the bytes of a cookies.txt, and says when it has no cookies', async () => {
  const sent = [];
  const { url } = await serve((hit) => String(sent.push(hit.headers.cookie)));
  const line = (value) => `127.0.0.1\tFALSE\t/\tFALSE\t0\tcity\t${value}\r\n`;
  const { run } = createWorkspace({
    'utf8.txt': `\uFEFF${line('Köln')}`,
    'gbk.txt': Buffer.from(line('\xb1\xb1\xbe\xa9'), 'latin1'),
    'utf16.txt': Buffer.from(`\uFEFF${line('Bonn')}`, 'utf16le'),
    'empty.txt': '',
  });
  for (const file of ['utf8.txt', 'gbk.txt', 'utf16.txt'])
    expect((await run('get', url, '--cookies', file)).stderr).toBe('');
  expect(sent).toEqual(['city=K\xc3\xb6ln', 'city=\xb1\xb1\xbe\xa9', 'city=Bonn']);
  expect((await run('get', url, '--cookies', 'empty.txt')).stderr).toMatch(/empty.txt holds no cookies/);
});
