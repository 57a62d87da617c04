import { execFile, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { inspect, promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { needs } from '../../../../test/support/needs.js';
import { freePort, startRedis, startRelay } from '../../../../test/support/redis.js';
import { createTempDirectory } from '../../../../test/support/serve.js';
import { open, task } from './stores.js';

const DIST = join(import.meta.dirname, '../../dist');
const name = 'news';

async function closing(starting) {
  const started = await starting;
  onTestFinished(() => started.close());
  return started;
}

/** Opens a store in a new process, which prints its totals or its error and must then end by itself. */
async function openElsewhere(location, env = {}) {
  const script = `
    const { openStore } = await import(${JSON.stringify(join(DIST, 'store/open.js'))});
    await openStore(${JSON.stringify({ location, name })})
      .then((store) => store.readTotals()).then(JSON.stringify, String).then(console.log);`;
  const options = { env: { ...process.env, ...env } };
  return (await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], options)).stdout;
}

test('says what to install when the client is missing', async () => {
  const hideClient = `import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => next(name.replace('ioredis', 'absent'), context) });`;
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(hideClient)}` };
  const output = await openElsewhere('redis://127.0.0.1:1', env);
  expect(output).toBe('SpiderError: A Redis store needs the ioredis package: npm install ioredis\n');
});

describe.runIf(needs('redis-server', 'Redis connection tests'))('a Redis store', () => {
  test('needs a name, and a server that answers', async () => {
    const redis = await closing(startRedis());
    await expect(open({ location: redis.url })).rejects.toThrow(/needs a name/);
    await expect(open({ location: `${redis.url}/99`, name })).rejects.toThrow(/DB index is out of range/);
    await redis.kill();
    await expect(open({ location: redis.url, name })).rejects.toThrow(
      /Cannot use Redis at 127.0.0.1:\d+: .*ECONNREFUSED/,
    );
  });

  test('signs in with a password, and never shows one', async () => {
    const redis = await closing(startRedis(['--requirepass', 'hunter2@/%']));
    const at = (credentials) => open({ location: `redis://${credentials}127.0.0.1:${redis.port}/2`, name });
    for (const user of [':', 'default:', '']) {
      expect(await (await at(`${user}hunter2%40%2F%25@`)).readTotals()).toMatchObject({ pending: 0 });
    }
    for (const [credentials, message] of [
      [':hunter3@', /WRONGPASS/],
      [':hunter2@/%@', /percent-encoded/],
      ['', /NOAUTH/],
    ]) {
      const error = await at(credentials).catch((thrown) => thrown);
      expect(error.message).toMatch(message);
      expect(inspect(error, { depth: 9 })).not.toContain('hunter');
    }
  });

  test.runIf(needs('openssl', 'rediss:// test'))('verifies the certificate of a rediss:// server', async () => {
    const [key, cert] = ['key.pem', 'cert.pem'].map((file) => join(createTempDirectory(), file));
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
    const files = ['--tls-key-file', key, '--tls-cert-file', cert, '--tls-auth-clients', 'no'];
    const redis = await closing(startRedis((port) => ['--port', '0', '--tls-port', `${port}`, ...files]));
    const location = `rediss://127.0.0.1:${redis.port}`;
    await expect(open({ location, name })).rejects.toThrow(/self.signed certificate/);
    expect(await openElsewhere(location, { NODE_EXTRA_CA_CERTS: cert })).toContain('"pending":0');
  });

  test('refuses eviction, a replica and a cluster', async () => {
    const primary = await closing(startRedis(['--maxmemory-policy', 'allkeys-lru']));
    const replica = await closing(startRedis(['--replicaof', '127.0.0.1', `${primary.port}`]));
    const cluster = await closing(startRedis(['--cluster-enabled', 'yes', '--cluster-port', `${await freePort()}`]));
    await expect(open({ location: primary.url, name })).rejects.toThrow(/allkeys-lru, and must be noeviction/);
    await expect(open({ location: replica.url, name })).rejects.toThrow(/is a replica/);
    await expect(open({ location: cluster.url, name })).rejects.toThrow(/part of a cluster/);
  });

  test.each([
    ['flushall', 'set spinneret:news:mine 1', /foreign/],
    ['flushall', 'lpush spinneret:news:state 1', /foreign/],
    ['ping', 'set spinneret:news:state garbage', /foreign or damaged/],
    ['ping', 'set spinneret:news:state {"format":"spinneret-store","version":3}', /format version 3, newer/],
    ['ping', 'set spinneret:news:seen 1', /damaged: spinneret:news:seen is a string/],
    ['ping', 'del spinneret:news:items', /damaged: items are missing/],
    ['ping', 'del spinneret:news:queues', /damaged: queued tasks are missing/],
  ])('is refused and left unchanged after %s, %s', async (first, second, message) => {
    const redis = await closing(startRedis(['--enable-debug-command', 'yes']));
    const store = await open({ location: redis.url, name });
    await store.applyChanges({ tasks: [task('a1'), task('a2'), task('a3')], items: ['1'] });
    for (const command of [first, second]) redis.cli(...command.split(' '));
    const digest = redis.cli('debug', 'digest');
    await expect(open({ location: redis.url, name })).rejects.toMatchObject({
      code: 'STORE',
      message: expect.stringMatching(message),
    });
    expect(redis.cli('debug', 'digest')).toBe(digest);
  });

  test('mustExist creates nothing, and finds the only crawl', async () => {
    const redis = await closing(startRedis());
    const location = redis.url;
    await expect(open({ location, name, mustExist: true })).rejects.toThrow(/holds no crawl/);
    expect(redis.cli('dbsize')).toBe('0');
    await (await open({ location, name: 'a:B' })).applyChanges({ items: ['1'] });
    expect(await (await open({ location, mustExist: true })).readItems(0, 9)).toEqual(['1']);
    await expect(open({ location, name, mustExist: true })).rejects.toThrow('it has "a:B"');
  });

  test('applies calls once and in order when replies are lost', async () => {
    const relay = await closing(startRelay((await closing(startRedis())).port));
    const onWarning = vi.fn();
    const store = await open({ location: relay.url, name, onWarning });
    await store.applyChanges({ tasks: [task('a1'), task('a2')] });
    relay.loseReplies(3);
    const first = Promise.all([
      store.applyChanges({ items: ['1'] }),
      store.leaseTasks({ prefix: 'w.', limit: 1, isBusy: false }),
    ]);
    await vi.waitUntil(() => onWarning.mock.calls.length > 0, 10_000);
    await store.applyChanges({ items: ['2'] });
    expect(await first).toMatchObject([{ logLength: 1 }, { leases: [{ task: { url: 'a1' } }] }]);
    expect(await store.readItems(0, 9)).toEqual(['1', '2']);
    expect(await store.readTotals()).toMatchObject({ requests: 1 });
    expect(onWarning.mock.calls.join('\n')).toMatch(
      /^Lost Redis at .*waiting up to 15 minutes\n.* is back after \d+ s$/,
    );
  });

  test('gives up after 15 minutes', async () => {
    const redis = await closing(startRedis());
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => vi.useRealTimers());
    const onWarning = () => setImmediate(() => vi.setSystemTime(Date.now() + 16 * 60_000));
    const store = await open({ location: redis.url, name, onWarning });
    await redis.kill();
    await expect(store.readTotals()).rejects.toThrow(/no reply for 15 minutes/);
  });

  test.each([
    ['resumes after a restart with AOF', ['--appendonly', 'yes'], '1,2'],
    ['stops after a restart from an older snapshot', [], expect.stringMatching(/lost writes that it had confirmed/)],
  ])('%s', async (_, settings, outcome) => {
    const redis = await closing(startRedis(settings));
    const store = await open({ location: redis.url, name });
    await store.applyChanges({ items: ['1'] });
    redis.cli('save');
    await store.applyChanges({ items: ['2'] });
    await redis.kill();
    const reading = store.readItems(0, 9).then(String, String);
    await redis.start();
    expect(await reading).toEqual(outcome);
  });

  test('stops, with nothing half done, when Redis is full', async () => {
    const redis = await closing(startRedis());
    const store = await open({ location: redis.url, name });
    redis.cli('config', 'set', 'maxmemory', '1');
    await expect(store.applyChanges({ tasks: [task('a1')], items: ['1'] })).rejects.toThrow(/OOM/);
    redis.cli('config', 'set', 'maxmemory', '0');
    const reopened = await open({ location: redis.url, name });
    expect(await reopened.applyChanges({ tasks: [task('a1')] })).toEqual({
      tasks: ['added'],
      itemCount: 0,
      logLength: 0,
    });
  });
});
