import {
  compilePatterns,
  createClient,
  HttpResponse,
  withDelayLimiter,
  withFilterLimiter,
  withParallelismLimiter,
  withRateLimiter,
  withRetry,
} from '@spinneret/req';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../../test/support/serve.ts';
import { failure, redirect } from './support/network.ts';

/** A client on a fake clock whose transport takes `ms`, with the times at which its requests started. */
function timed(middleware, ms = 0) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const starts = [];
  const transport = async (request) => {
    starts.push(`${request.parsedUrl.host[0]}${Math.round(performance.now())}`);
    if (ms) await new Promise((resolve) => setTimeout(resolve, ms));
    return new HttpResponse({ request, status: 200 });
  };
  const client = createClient({ transport, timeoutMs: 150 }).use(middleware);
  const run = async (hosts) => {
    const all = Promise.all([...hosts].map((host) => client.get(`http://${host}.test/`).do()));
    await vi.runAllTimersAsync();
    await all;
    return starts.sort().join(' ');
  };
  return { client, run };
}

describe('patterns', () => {
  test.each([
    [
      'a.test',
      ['http://a.test/x', 'https://A.TEST.:8443/'],
      ['http://b.a.test/', 'http://a.test.b.test/', 'http://a.test@b.test/'],
    ],
    ['*.a.test', ['http://b.a.test/', 'http://c.b.a.test/'], ['http://a.test/', 'http://ba.test/']],
    [
      'https://*.a.test/**',
      ['https://b.a.test/', 'https://b.a.test/.well-known/x'],
      ['https://b.test?.a.test/x', 'http://b.a.test/'],
    ],
    [
      '*/private/**',
      ['http://a.test/private', 'http://a.test/private/x/y', 'http://a.test//%70rivate/%0A'],
      ['http://a.test/privateer', 'http://a.test/?/private/x'],
    ],
    ['a.test:443', ['https://a.test/'], ['http://a.test/', 'https://a.test:444/']],
    ['[::1]:*', ['http://[0:0::1]:81/'], ['http://[::2]/']],
    ['*.bücher.test/中/*', ['http://www.xn--bcher-kva.test/%E4%B8%AD/a'], ['http://www.bücher.test/中/a/b']],
    ['{a,b}.test/**/*.pdf', ['http://b.test/x.pdf', 'http://a.test/1/x.pdf?y'], ['http://c.test/x.pdf']],
    ['a.test/wiki/A_(b)*', ['http://a.test/wiki/A_(b)c'], ['http://a.test/wiki/A_bc']],
    ['a.test/find?q=*', ['http://a.test/find?q=a/b'], ['http://a.test/find', 'http://a.test/find?p=1']],
    [/logout/g, ['http://a.test/?logout', 'http://a.test/?logout'], ['http://a.test/']],
  ])('%s', (pattern, matching, others) => {
    const matches = compilePatterns(pattern);
    expect([...matching, ...others].filter((url) => matches(new URL(url)))).toEqual(matching);
  });

  test.each(['', '!ads.a.test', 'a.test b.test', 7])('%j is refused', (pattern) => {
    expect(() => compilePatterns(pattern)).toThrow(/not a pattern/);
  });

  test('no path, query or user name makes another host match', async () => {
    const matches = compilePatterns(['a.test', 'https://*.a.test/**']);
    const tail = fc
      .array(fc.constantFrom('/', '?', '#', '.a.test', 'a.test', '\\', '%2F', '@'))
      .map((parts) => parts.join(''));
    await fc.assert(
      fc.property(
        fc.constantFrom('/', '?', '#'),
        tail,
        (mark, rest) => !matches(new URL(`https://a.test@b.test${mark}${rest}`)),
      ),
      { seed: 1 },
    );
  });
});

test('the filter checks every hop, and deny wins', async () => {
  const outside = await serve(() => 'out');
  const site = await serve({ '/': 'ok', '/away': redirect(outside.url) });
  const client = createClient({ baseUrl: site.url }).use(
    withFilterLimiter({ allow: [`127.0.0.1:${site.port}`], deny: ['*/private/**'] }),
  );
  expect((await client.get('/').do()).ok).toBe(true);
  for (const path of ['/private/x', '/away']) expect((await failure(client.get(path).do())).code).toBe('REJECTED');
  expect([site.paths(), outside.hits]).toEqual([['/', '/away'], []]);
});

test.each([
  ['a delay spaces each host, outside the deadline', () => withDelayLimiter({ delayMs: 200 }), 'a0 a200 a400 b0'],
  ['a delay applies only where it matches', () => withDelayLimiter({ match: 'b.test', delayMs: 200 }), 'a0 a0 a0 b0'],
  ['a rate can be shared by all hosts', () => withRateLimiter({ perSecond: 5, eachHost: false }), 'a0 a200 a400 b600'],
  ['parallelism waits for a free slot', () => withParallelismLimiter({ max: 2 }), 'a0 a0 a100 b0'],
])('%s', async (_, limiter, starts) => {
  expect(await timed(limiter(), 100).run('aaab')).toBe(starts);
});

test('a delay holds between calls that do not overlap', async () => {
  const { client, run } = timed(withDelayLimiter({ delayMs: 200, randomDelayMs: 100 }));
  await client.get('http://a.test/').do();
  await vi.advanceTimersByTimeAsync(50);
  expect(await run('a')).toMatch(/^a0 a(2\d\d|300)$/);
});

test('an aborted wait gives up its turn', async () => {
  const { client, run } = timed(withDelayLimiter({ delayMs: 200 }));
  const controller = new AbortController();
  await client.get('http://a.test/').do();
  const waiting = [1, 2].map(() => failure(client.get('http://a.test/').setSignal(controller.signal).do()));
  controller.abort();
  expect((await Promise.all(waiting)).map((error) => error.code)).toEqual(['ABORTED', 'ABORTED']);
  expect(await run('a')).toBe('a0 a200');
});

test('a stream holds its slot until it closes', async () => {
  const site = await serve({ '/open': (_, res) => void res.write('x'), '/': 'ok' });
  const client = createClient({ baseUrl: site.url }).use(withParallelismLimiter({ max: 1 }));
  const { stream } = await client.get('/open').stream();
  expect((await failure(client.get('/').setSignal(AbortSignal.timeout(100)).do())).code).toBe('ABORTED');
  stream.destroy();
  await client.get('/').do();
  expect(site.paths()).toEqual(['/open', '/']);
});

test('limiters state their policy, and refuse a missing or invalid value', () => {
  expect(withRateLimiter({ match: '*', perSecond: 20 }).policy).toEqual({
    kind: 'pace',
    match: '*',
    eachHost: true,
    intervalMs: 50,
    jitterMs: 0,
  });
  expect(withRetry({ retries: 1 }).policy).toStrictEqual({ kind: 'retry', retries: 1 });
  expect(() => withRateLimiter({ perSecond: 0 })).toThrow(/perSecond/);
  expect(() => withDelayLimiter({ delay: 5 })).toThrow(/delayMs/);
  expect(() => withParallelismLimiter({ max: 0 })).toThrow(/max/);
});
