import { spawnSync } from 'node:child_process';
import { Server } from 'node:net';
import { req } from '@spinneret/req';
import { runSpiders, withMetrics } from '@spinneret/spider';
import { expect, onTestFinished, test, vi } from 'vitest';
import { needs } from '../../../test/support/needs.js';
import { createRecordingSpider, links, range, serve } from './crawling.js';

async function crawled(metrics) {
  const site = await serve({ '/': links('/', '/missing') });
  const { spider } = createRecordingSpider({ name: 'a "b"\\\nc' });
  spider.use(metrics).onResp((ctx) => {
    for (const index of range(150)) spider.count(`"event"\n${index}`);
    ctx.followLinks();
  });
  await spider.seedTask(site.url).wait();
  return metrics.text();
}

test('gives the stats with escaped labels, at most 100 values of each', async () => {
  const text = await crawled(withMetrics());
  const own = String.raw`spider="a \"b\"\\\nc"`;
  expect(text).toContain(`spinneret_pages_total{${own}} 1\n`);
  expect(text).toContain(`spinneret_responses_total{${own},status="404"} 1\n`);
  expect(text).toContain(`spinneret_events_total{${own},name="other"} 50\n`);
  expect(text.match(/^spinneret_events_total/gm)).toHaveLength(101);
});

test.runIf(needs('promtool', 'promtool test'))('promtool accepts the output', async () => {
  const input = await crawled(withMetrics());
  expect(spawnSync('promtool', ['check', 'metrics'], { input, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test('opens no port unless asked', async () => {
  const listen = vi.spyOn(Server.prototype, 'listen');
  onTestFinished(() => listen.mockRestore());
  await createRecordingSpider().spider.use(withMetrics()).wait();
  expect(listen).not.toHaveBeenCalled();
});

test('serves several spiders on loopback until the last one ends', async () => {
  const site = await serve({ '/': 'home' });
  const metrics = withMetrics({ port: 0 });
  const scrapes = [];
  const spiders = ['a', 'b'].map((name) =>
    createRecordingSpider({ name })
      .spider.use(metrics)
      .onResp(async () => scrapes.push(await req.get(metrics.url).do()))
      .seedTask(site.url),
  );
  await runSpiders(spiders);
  expect(scrapes).toHaveLength(2);
  expect(scrapes[1].url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/metrics$/);
  expect(scrapes[1].text()).toMatch(/pages_total\{spider="a"\}.*\n.*pages_total\{spider="b"\}/);
  await expect(req.get(scrapes[1].url).do()).rejects.toMatchObject({ code: 'NETWORK' });
});

test('a port that is taken stops the crawl and is named', async () => {
  const { port, url } = await serve({});
  await expect(createRecordingSpider().spider.use(withMetrics({ port })).seedTask(url).wait()).rejects.toThrow(
    `cannot use port ${port}`,
  );
  expect(() => withMetrics({ port: '9464' })).toThrow(/0 to 65535/);
});
