// Checks that req's heap and sockets stay flat: over many requests, a tenth of which fail, and over 500 origins.
// Usage: node --expose-gc bench/leak.mjs [requests]
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient, withCookies, withParallelismLimiter, withRateLimiter } from '@spinneret/req';

const REQUESTS = Number(process.argv[2] ?? 200_000);
const CONCURRENCY = 32;
const ROUNDS = 5;
const ORIGINS = 500;
const MAX_GROWTH_BYTES = 1.5e6;

let sockets = 0;
const aborts = new Map();
const server = createServer((request, response) => {
  const { pathname, search } = new URL(request.url, 'http://server');
  if (pathname === '/reset') request.socket.resetAndDestroy();
  else if (pathname === '/abort') aborts.get(search).abort();
  else if (pathname === '/hang') response.write('half');
  else response.writeHead(200, { 'set-cookie': pathname === '/cookie' ? `n=${search}` : [] }).end('x'.repeat(1000));
});
server.keepAliveTimeout = 3000;
server.on('connection', (socket) => {
  sockets++;
  socket.on('close', () => sockets--);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address();

const lookup = (_name, _options, done) => done(null, [{ address: '127.0.0.1', family: 4 }]);
const client = createClient({ baseUrl: `http://127.0.0.1:${port}`, lookup });
client.use(withCookies(), withRateLimiter({ perSecond: 1e6 }), withParallelismLimiter({ max: CONCURRENCY }));
const { signal: longLived } = new AbortController();

async function one(number) {
  const get = (path) => client.get(`${path}?${number}`).setSignal(longLived);
  const kind = number % 40;
  if (kind === 0) await assert.rejects(get('/reset').do(), { code: 'NETWORK' });
  else if (kind === 10) await assert.rejects(get('/hang').setTimeout(5).do(), { code: 'TIMEOUT' });
  else if (kind === 20) await assert.rejects(get('/').setMaxBodyBytes(10).do(), { code: 'BODY_TOO_LARGE' });
  else if (kind === 30) {
    const controller = new AbortController();
    aborts.set(`?${number}`, controller);
    await assert.rejects(get('/abort').setSignal(controller.signal).do(), { code: 'ABORTED' });
    aborts.delete(`?${number}`);
  } else assert.equal((await get(kind === 5 ? '/cookie' : '/').do()).body.length, 1000);
}

async function run(count, job) {
  let next = 0;
  const worker = async () => {
    while (next < count) await job(next++);
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, worker));
}

async function measure(label) {
  await sleep(20);
  globalThis.gc();
  const { heapUsed } = process.memoryUsage();
  console.log(`${label}: heap ${(heapUsed / 1e6).toFixed(1)} MB, ${sockets} sockets`);
  return heapUsed;
}

const heaps = [];
for (let round = 1; round <= ROUNDS; round++) {
  await run(REQUESTS / ROUNDS, one);
  heaps.push(await measure(`${(REQUESTS / ROUNDS) * round} requests`));
  assert.ok(sockets <= 2 * CONCURRENCY, 'sockets pile up');
}
await run(ORIGINS, (number) => client.get(`http://site${number}.test:${port}/`).do());
// The server's own timeout must not be what closes them.
server.on('timeout', () => {});
while (sockets > 0) await sleep(50);
heaps.push(await measure(`${ORIGINS} origins, then idle`));
server.close();
assert.ok(Math.max(...heaps.slice(2)) - heaps[1] < MAX_GROWTH_BYTES, 'the heap grows');
console.log('flat');
