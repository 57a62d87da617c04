import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openCrawl } from '@spinneret/spider';
import { expect, onTestFailed, onTestFinished, test } from 'vitest';
import { serve } from '../../../test/support/serve.js';
import { getOwnIdentity } from '../dist/platform/process-identity.js';
import { openStore } from '../dist/store/open.js';
import { createWorkspace, parseJsonLines, parseUrls, serveTreeSite, waitUntil } from './command.js';

const statusOf = async (run, ...words) => JSON.parse((await run('status', '--json', ...words)).stdout);

test('Ctrl-C stops cleanly, and the same command then gives every item once', async () => {
  const site = await serveTreeSite(40, 4);
  const { start, run, read } = createWorkspace();
  const words = ['crawl', site.seed, '--store', 'state', '-o', 'a.jsonl'];
  const { child, seen, done } = start(...words);
  await site.holding();
  child.kill('SIGINT');
  await waitUntil(() => expect(seen.stderr).toMatch(/Stopping/));
  site.release();
  expect(await done).toMatchObject({ code: 130, stderr: expect.stringMatching(/run the same command again\n$/) });
  expect(await statusOf(run, 'state')).toMatchObject({ state: 'stopped', items: parseUrls(read('a.jsonl')).length });
  expect((await run(...words)).code).toBe(0);
  expect([parseUrls(read('a.jsonl')), site.paths().length]).toEqual([site.urls, 40]);
});

test('--workers share one crawl, apply --mode fresh once, and give one summary', async () => {
  const site = await serveTreeSite(40, 4);
  const { start, run } = createWorkspace();
  await run('crawl', site.seed, '--store', 'state', '--limit', '1');
  const { done } = start('crawl', site.seed, '--store', 'state', '--mode', 'fresh', '--workers', '3');
  await waitUntil(async () => expect((await statusOf(run, 'state')).workers).toHaveLength(3));
  site.release();
  const { stdout, stderr, code } = await done;
  expect([parseUrls(stdout), site.paths().length, code]).toEqual([site.urls, 41, 0]);
  expect(stderr.match(/Finished.*/g)).toEqual([expect.stringMatching(/40 pages, 40 items.*by 3 workers/)]);
});

test('--workers without a store use a temporary one, which is kept only for resuming', async () => {
  const site = await serveTreeSite(40, 4);
  const { dir, start, run, read } = createWorkspace();
  const words = ['crawl', site.seed, '--workers', '2', '-o', 'a.jsonl'];
  const { child, seen, done } = start(...words);
  await site.holding();
  child.kill('SIGTERM');
  await waitUntil(() => expect(seen.stderr).toMatch(/Stopping/));
  site.release();
  const [, store] = /with --store (.+)/.exec((await done).stderr);
  await run(...words, '--store', store);
  expect(parseUrls(read('a.jsonl'))).toEqual(site.urls);
  const before = readdirSync(dir);
  expect(parseUrls((await run('crawl', site.seed, '--workers', '2')).stdout)).toEqual(site.urls);
  expect(readdirSync(dir)).toEqual(before);
});

test('a daemon without --store can be createRecordingSpider, fed, exported and stopped', async () => {
  const site = await serveTreeSite(4);
  const { run, read } = createWorkspace();
  const { stdout } = await run('crawl', '--daemon', '--wait-for-seeds');
  const [, pid, store] = /pid (\d+).*status --store (\S+)/s.exec(stdout);
  onTestFailed(() => void process.kill(Number(pid), 'SIGKILL'));
  expect((await run('status')).stdout).toMatch(new RegExp(`state +running.*pid ${pid} `, 's'));
  await run('crawl', site.seed, '--store', store, '--submit');
  await waitUntil(async () => expect(await statusOf(run)).toMatchObject({ state: 'running', pages: 4 }));
  expect(parseUrls((await run('export')).stdout)).toEqual(site.urls);
  expect(await run('stop')).toMatchObject({ stdout: 'Stopped, with 4 pages done and 0 pending\n', code: 0 });
  expect(await statusOf(run)).toMatchObject({ state: 'finished', workers: [] });
  expect(read('spinneret.log')).toMatch(/4 pages, 4 items/);
});

test("a daemon's mistake is reported to the one who started it", async () => {
  const { seed } = await serveTreeSite(1);
  const { stderr, code } = await createWorkspace({ 'a.csv': 'x\n1\n' }).run('crawl', seed, '--daemon', '-o', 'a.csv');
  expect([stderr, code]).toEqual([expect.stringMatching(/^spinneret: .*already has content.*\n$/), 1]);
});

test('failures lists what --retry-failed then fetches, and export refuses a file with content', async () => {
  const pages = { '/': '<a href="/late"></a>' };
  const { url } = await serve(pages);
  const { dir, run, read } = createWorkspace();
  await run('crawl', url, '--store', 'state');
  expect((await run('failures', '--store', 'state')).stdout).toBe(`${url}/late\t404\tHTTP status 404\t${url}/\n`);
  expect(parseJsonLines((await run('failures', 'state', '--json')).stdout)).toMatchObject([{ code: 'HTTP_STATUS' }]);
  pages['/late'] = '<title>=1+1</title>';
  expect((await run('crawl', url, '--store', 'state', '--retry-failed')).code).toBe(0);
  await run('export', 'state', '-o', 'a.csv');
  expect(read('a.csv')).toMatch(/url,status,title\r?\n.*\/,200,\r?\n.*late,200,"?'=1\+1/);
  expect((await run('export', 'state', '-o', 'a.csv')).code).toBe(1);

  const crawl = await openCrawl({ store: join(dir, 'state') });
  const urls = [];
  for await (const item of crawl.items()) urls.push(item.url);
  await crawl.close();
  expect(urls).toEqual([`${url}/`, `${url}/late`]);
});

test('stop --force kills a worker, but no process that only has the pid of one', async () => {
  const site = await serveTreeSite(4, 1);
  const { dir, start, run } = createWorkspace();
  const { child, done } = start('crawl', site.seed, '--store', 'state');
  await site.holding();
  const bystander = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  onTestFinished(() => void bystander.kill());
  const store = await openStore({ location: join(dir, 'state') });
  const records = [{ startTime: 'an earlier process' }, { startTime: undefined }, { host: `not-${hostname()}` }].map(
    (other, id) => {
      const worker = {
        id: `w${id}:`,
        process: { ...getOwnIdentity(), pid: bystander.pid, ...other },
        expiresAt: 2 ** 50,
      };
      return { namespace: 'workers', name: worker.id, value: JSON.stringify(worker) };
    },
  );
  await store.applyChanges({ records });
  await store.close();
  expect(await run('stop', 'state', '--force', '--timeout', '500ms')).toMatchObject({ code: 1 });
  await done;
  expect([child.signalCode, bystander.signalCode]).toEqual(['SIGKILL', null]);
});

test('status does not create a store that is not there', async () => {
  const { dir, run } = createWorkspace();
  expect(await run('status', 'typo')).toMatchObject({ code: 1, stderr: expect.stringMatching(/holds no crawl\n$/) });
  expect(readdirSync(dir)).toEqual([]);
});

test('a worker that comes later gets its share of a host', async () => {
  const site = await serve(({ url }) => sleep(20, `<a href="${url}a"></a><a href="${url}b"></a>`));
  const source = `import { createSpider } from '@spinneret/spider';
    export default createSpider().onResp((ctx) => { ctx.addItem(process.pid); ctx.followLinks(); });`;
  const { child, seen, done } = createWorkspace({ 'a.js': source }).start('run', 'a.js', site.url, '--workers', '2');
  await waitUntil(() => expect(new Set(seen.stdout.match(/\d+\n/g)).size).toBe(2));
  child.kill();
  await done;
});
