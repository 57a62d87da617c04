import { describe, expect, it } from 'vitest';
import { isAmbiguousUrl, isBinaryUrl } from '../dist/engine/frontier/binary-url.js';
import { isLogoutUrl } from '../dist/engine/frontier/logout-url.js';
import { UrlIdentity } from '../dist/engine/frontier/url-identity.js';
import { UrlScope } from '../dist/engine/frontier/url-scope.js';

const toUrl = (path) => new URL(path, 'http://a.test').href;

describe('URL identity', () => {
  const createKey = (path, settings = {}) => new UrlIdentity(settings).createKey(toUrl(path));

  it.each([
    ['/a;jsessionid=1A2B.node1', '/a'],
    ['/a;JSESSIONID=1?x=1', '/a?x=1'],
    ['/a;v=2;jsessionid=1/b', '/a;v=2/b'],
    ['/a?PHPSESSID=abc&id=1', '/a?id=1'],
    ['/a?PHPSESSID=abc;topic=1.0', '/a?topic=1.0'],
    ['/a?topic=1.0;jsessionid=abc', '/a?topic=1.0'],
    ['/a?CFID=1&CFTOKEN=2', '/a'],
    ['/a?z=1&utm_source=x&utm_medium&a=2&gclid=3&fbclid=4', '/a?a=2&z=1'],
    ['/a?utm%5Fsource=x', '/a'],
    ['/(S(lit3py55t21z5v55vlm25s55))/a.aspx', '/a.aspx'],
    ['/a?sort=up&ref_id=2&p=1', '/a?p=1', { ignoreParams: ['sort', 'ref_*'] }],
    ['/a?f[x]=1', '/a', { ignoreParams: 'f[x]' }],
    ['/a#/red', '/a'],
    ['/a#top', '/a', { hashRoutes: true }],
    ['/a#/', '/a', { hashRoutes: true }],
    ['/a#/red', '/a', { hashRoutes: '/app/**' }],
  ])('gives %s the key of %s', (path, expectedPath, settings) => {
    expect(createKey(path, settings)).toBe(toUrl(expectedPath));
  });

  it.each([
    ['/story?sid=0cc175b9c0f1b6a831c399e269772661', '/story?sid=92eb5ffee6ae2fec3ad71c777531578f'],
    ['/talk?session_id=1', '/talk?session_id=2'],
    ['/map?utm=33T', '/map?utm=34T'],
    ['/a?q=utm_source', '/a?q=utm_medium'],
    ['/a?next=/b?utm_source=1', '/a?next=/c?utm_source=1'],
    ['/a?gclid_count=1', '/a?gclid_count=2'],
    ['/cars;color=red', '/cars;color=blue'],
    ['/a?tag=1&tag=2', '/a?tag=2'],
    ['/a?sorted=1', '/a?sorted=2', { ignoreParams: 'sort' }],
    ['/#/red', '/#/blue', { hashRoutes: true }],
    ['/app/x#!red', '/app/x', { hashRoutes: '/app/**' }],
  ])('distinguishes %s from %s', (first, second, settings) => {
    expect(createKey(first, settings)).not.toBe(createKey(second, settings));
  });
});

it.each([
  ['/files/report.PDF', 'binary'],
  ['/wiki/images/a/map.png?v=2', 'binary'],
  ['/wiki/Node.js', 'ambiguous'],
  ['/libraries/normalize.css', 'ambiguous'],
  ['/w/File:Map.png', 'ambiguous'],
  ['/team/project/blob/main/logo.svg', 'ambiguous'],
  ['/view?file=a.pdf', 'page'],
])('classifies %s as %s', (path, expected) => {
  expect([isBinaryUrl(toUrl(path)), isAmbiguousUrl(toUrl(path))]).toEqual([
    expected === 'binary',
    expected === 'ambiguous',
  ]);
});

it.each([
  ...`/admin/logout/ /users/sign_out /Account/LogOff /logout.php?x=1 /auth/log-out/3f2a /wp-login.php?action=logout&_wpnonce=1
    /doku.php?id=start&do=logout /?logout=1 /index.php?route=account/logout /wiki/Special:UserLogout /konto/abmelden
    /my-account/customer-logout/`
    .split(/\s+/)
    .map((path) => [path, true]),
  ...`/blog/how-to-logout /wiki/Logout /docs/auth/logout.html /search?q=logout /logout-button-design /catalogout
    /dialogoff /signoutsheet /login?next=/logout`
    .split(/\s+/)
    .map((path) => [path, false]),
])('isLogoutUrl(%s) is %s', (path, expected) => {
  expect(isLogoutUrl(new URL(toUrl(path)))).toBe(expected);
});

describe('scope', () => {
  function createScope(seedOrigin) {
    const scope = new UrlScope([], () => {});
    scope.addOrigin(seedOrigin);
    return scope;
  }

  it.each([
    ['http://a.test', 'https://www.a.test/x', true],
    ['http://www.a.test', 'http://a.test/x', true],
    ['http://a.test', 'http://blog.a.test/', false],
    ['http://a.test', 'http://www.a.test:8080/', false],
    ['http://a.test', 'http://wwwa.test/', false],
  ])('with the seed %s, %s is followed: %s', (seedOrigin, url, expected) => {
    expect(createScope(seedOrigin).allows(new URL(url), {})).toBe(expected);
  });

  it.each([
    ['https://b.test/home?lang=en', true],
    ['https://login.b.test/?continue=http%3A%2F%2Fa.test%2F', false],
    ['https://login.b.test/sso?SAMLRequest=abc', false],
  ])('a seed that redirects to %s extends the scope: %s, but never to private addresses', (href, expected) => {
    const scope = createScope('http://a.test');
    const destination = new URL(href);
    scope.addSeedDestination(new URL('http://a.test/'), destination);
    expect(scope.allows(destination, {})).toBe(expected);
    expect(scope.isTrusted(destination.hostname)).toBe(false);
  });
});
