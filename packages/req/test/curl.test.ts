import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createClient, HttpRequest, req } from '@spinneret/req';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { needs } from '../../../test/support/needs.ts';
import { serve } from '../../../test/support/serve.ts';

const read = (command) => HttpRequest.fromCurl(command).toJSON();
const lines = (...parts) => parts.join('\n');

describe('fromCurl', () => {
  const copied = {
    method: 'POST',
    url: 'https://site.test/a?x[]=1&y=%41',
    headers: { 'content-type': 'application/json', cookie: 'a=1; b=2' },
    body: '{"it\'s":"中!\\n"}\nend',
  };

  test.each([
    [
      'Chrome for bash',
      lines(
        String.raw`curl 'https://site.test/a?x\[\]=1&y=%41' ${'\\'}`,
        "  -H 'content-type: application/json' \\",
        "  -b 'a=1; b=2' \\",
        String.raw`  --data-raw $'{"it\'s":"${'中\\u0021'}\\n"}\nend'`,
      ),
    ],
    [
      'Firefox for bash',
      String.raw`curl 'https://site.test/a?x[]=1&y=%41' --globoff --compressed -X POST -H 'Accept-Encoding: gzip, zstd' -H 'Content-Type: application/json' -H 'Connection: keep-alive' -H 'Cookie: a=1; b=2' -H 'TE: trailers' --data-raw $'{"it\'s":"\xe4\xb8\xad\041\\n"}\nend'`,
    ],
    [
      'Chrome for cmd',
      lines(
        String.raw`curl ^"https://site.test/a?x^\[^\]=1^&y=^%^41^" ^`,
        '  -H ^"content-type: application/json^" ^',
        '  -b ^"a=1; b=2^" ^',
        String.raw`  --data-raw ^"^{^\^"it's^\^":^\^"^${'中'}^!^\^\n^\^"^}^`,
        '',
        'end^"',
      ),
    ],
    [
      'older Firefox for cmd',
      lines(
        String.raw`curl.exe "https://site.test/a?x[]=1&y="%"41" -H "Content-Type: application/json" -H "Cookie: a=1; b=2" --data-raw "{""it's"":""${'中'}!\\n""}"^`,
        '',
        '"end"',
      ),
    ],
  ])('reads what %s copies', (_, command) => {
    expect(read(command)).toMatchObject(copied);
    expect(Object.keys(read(command).headers)).toHaveLength(2);
    expect(read(`\ufeff${command.replace(/([\\^])\n(?!\n)/g, '$1\r\n')}\r\n`)).toMatchObject(copied);
  });

  test('reads the options that people write', () => {
    expect(read('curl -sSLG site.test/?a --data-urlencode "q=a b&c" -dn=1 -u me:p:w -m 1.5')).toEqual({
      method: 'GET',
      url: 'http://site.test/?a&q=a+b%26c&n=1',
      headers: { authorization: `Basic ${btoa('me:p:w')}` },
      settings: { timeoutMs: 1500 },
    });
    expect(read("curl --json '[1]' -XPUT --url http://site.test")).toMatchObject({
      method: 'PUT',
      body: '[1]',
      headers: { accept: 'application/json' },
    });
    expect(read('curl -F a=1 http://site.test').body).toContain('name="a"\r\n\r\n1\r\n');
  });

  test.each([
    ['wget site.test', /start with "curl"/],
    ['curl -H "a: 1"', /one URL/],
    ["curl 'site.test", /quote is not closed/],
    ['curl site.test -d @body.json', /reads a file/],
    ['curl site.test -H "a: $TOKEN"', /\$TOKEN needs a shell/],
    ['curl site.test; echo', /; needs a shell/],
    ['curl site.test --ntlm', /--ntlm is not supported/],
  ])('refuses %s', (command, message) => {
    expect(() => read(command)).toThrow(message);
  });

  test('reads a long command', () => {
    const body = 'a"\\'.repeat(200_000);
    for (const word of [`'${body}'`, `$'${body.replaceAll('\\', '\\\\')}'`, JSON.stringify(body)])
      expect(read(`curl site.test --data-raw ${word}`).body === body).toBe(true);
  });
});

describe('toCurl', () => {
  test('reads back as the same request', async () => {
    const body = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string({ unit: fc.constantFrom(...'\'"^\\\n $-@%a') }),
      fc.uint8Array(),
    );
    const readsBack = fc.property(
      fc.constantFrom('GET', 'POST', 'PUT'),
      fc.webQueryParameters(),
      fc.string(),
      body,
      (method, query, header, content) => {
        const request = req
          .request(method, `http://site.test/[x]?${query}`)
          .addHeader('x-note', `${header.trim()}\xe9`)
          .setBody(content, 'a/b');
        expect(read(request.toCurl())).toEqual(request.toJSON());
      },
    );
    await fc.assert(readsBack, { seed: 1, numRuns: 300 });
  });

  test
    .runIf(needs('curl', 'curl test'))
    .each([["@it's $(echo no) `x`\n中"], [Buffer.from('-\0\xff%s\x1b\\', 'latin1')]])(
    'makes real curl send %j',
    async (body) => {
      const site = await serve(() => '');
      const request = createClient({ headers: { 'x-client': "a'b" } })
        .put(`${site.url}/{a}?b[]=1`)
        .addHeader('x-empty', '')
        .setBody(body);
      await request.do();
      await promisify(execFile)('sh', ['-c', request.toCurl()]);
      const [ours, curls] = site.hits.map(({ method, url, body, headers }) => [
        method,
        url,
        body,
        headers['x-client'],
        headers['x-empty'],
        headers['content-type'],
      ]);
      expect(curls).toEqual(ours);
    },
  );
});
