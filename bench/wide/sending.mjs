// Wide cases for req's middlewares. See cases.mjs for a case's keys.
import { mkdtempSync, writeFileSync } from 'node:fs';
import {
  createClient,
  withCache,
  withCookies,
  withDelayLimiter,
  withFilterLimiter,
  withParallelismLimiter,
  withRateLimiter,
} from '@spinneret/req';
import { api, range } from '../harness/sites.mjs';
import { repeat } from './reading.mjs';

/** Starts every request at once, so that a limiter's queue grows with the input. Counts those that pass `test`. */
async function send(client, origin, n, test = (resp) => resp.ok) {
  const responses = await Promise.all(range(n).map((id) => client.get(`${origin}/users/${id}`).do()));
  return responses.filter(test).length;
}

const through = (...middlewares) => createClient().use(...middlewares, withParallelismLimiter({ max: 32 }));

const limiter = (name, make) => ({
  name: `${name}-limiter`,
  unit: 'request',
  size: 2000,
  site: api,
  library: ({ origin, n }) => send(through(...make()), origin, n),
});

const cache = (name, options) => ({
  name: `cache-${name}`,
  unit: 'miss and hit',
  size: 1000,
  site: api,
  async library({ origin, n }) {
    const client = createClient().use(
      withParallelismLimiter({ max: 32 }),
      withCache({ expirationMs: 1e6, ...options() }),
    );
    await send(client, origin, n);
    return send(client, origin, n, (resp) => resp.fromCache);
  },
});

/** Thirty are for the server's host, and thirty for each other one. */
const cookie = (i) =>
  `${i < 30 ? '127.0.0.1' : `shop${Math.floor(i / 30)}.test`}\tFALSE\t/\tFALSE\t0\tname${i}\tvalue${i}`;

export const sending = [
  limiter('parallelism', () => []),
  limiter('filter', () => [withFilterLimiter({ allow: '127.0.0.1', deny: ['*/private/**', /logout/] })]),
  limiter('rate', () => [withRateLimiter({ perSecond: 100_000 })]),
  limiter('delay', () => [withDelayLimiter({ delayMs: 0.01 })]),
  cache('memory', () => ({})),
  cache('disk', () => ({ dir: mkdtempSync('cache-') })),
  {
    name: 'cookies',
    unit: 'cookie',
    size: 300,
    site: api,
    prepare: ({ n }) => writeFileSync('cookies.txt', `# Netscape HTTP Cookie File\n${repeat(n, cookie)}\n`),
    async library({ origin, n }) {
      const cookies = withCookies({ file: 'cookies.txt' });
      await send(through(cookies), origin, n);
      return cookies.jar.list().length;
    },
    command: ({ origin }) => ['get', origin, '--cookies', 'cookies.txt'],
  },
];
