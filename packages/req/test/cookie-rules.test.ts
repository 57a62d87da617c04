import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CookieJar, withCookies } from '@spinneret/req';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../../../test/support/serve.ts';

const HTTPS = 'https://www.site.test/a/b';
const HTTP = 'http://www.site.test/a/b';

test.each([
  [['token'], 'token'],
  [['a=1', ' = first ', 'second; Path=/a'], 'a=1; second'],
  [['token', 'other; Max-Age=0'], ''],
  [['', '=', '; Path=/'], ''],
  [['__Host-a', '=__secure-a=1; Secure', '__SECURE-a=1', '__host-a=1; Secure'], ''],
  [['__Host-a=1; Secure; Path=/'], '__Host-a=1'],
])('%j is sent as %j, also after an export', (cookies, expected) => {
  const jar = new CookieJar();
  for (const cookie of cookies) jar.set(cookie, HTTPS);
  expect(jar.header(HTTPS)).toBe(expected);
  for (const format of ['netscape', 'json']) {
    const copy = new CookieJar();
    copy.import(jar.export(format));
    expect(copy.header(HTTPS)).toBe(expected);
  }
});

test.each([
  ['sid=2', HTTP, false],
  ['sid=2; Secure', HTTP, false],
  ['new=2; Secure', HTTP, false],
  ['sid=; Max-Age=0', HTTP, false],
  ['sid=2; Path=/a/b', HTTP, false],
  ['sid=2; Domain=site.test', 'http://other.site.test/a/', false],
  ['sid=2; Path=/', HTTP, true],
  ['sid=2', 'http://other.site.test/a/', true],
  ['sid=2', HTTPS, true],
  ['sid=2; Secure', 'http://localhost/', true],
])('beside a Secure cookie, %j from %s is accepted: %s', (cookie, url, isAccepted) => {
  const jar = new CookieJar();
  jar.set('sid=1; Secure', HTTPS);
  expect(jar.set(cookie, url)).toBe(isAccepted);
  if (!isAccepted) expect(jar.header(HTTPS)).toBe('sid=1');
  jar.clear();
  expect(jar.set('sid=3', HTTP)).toBe(true);
});

test.each(['', '\ufeff\r\n', '# Netscape HTTP Cookie File\n', '[]'])(
  'the cookie file %j gives a warning',
  async (text) => {
    const file = join(createTempDirectory(), 'cookies.txt');
    writeFileSync(file, text);
    withCookies({ file });
    expect((await once(process, 'warning'))[0].message).toContain(`${file} holds no cookies`);
  },
);
