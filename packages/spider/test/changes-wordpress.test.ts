import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openCrawl } from '@spinneret/spider';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasWordPress, startWordPress } from '../../../test/support/wordpress.js';
import { createWorkspace, parseJsonLines, waitUntil } from './command.js';
import { serve } from './crawling.js';
import { startStores } from './store/stores.js';

const stores = (await startStores('Redis tests of WordPress')).filter(({ kind }) => kind !== 'memory');

/** An HTTP proxy for `origin` that forwards `state.limit` more requests, and leaves the others unanswered. */
async function serveProxy(origin) {
  const state = { limit: Infinity };
  const { url } = await serve(async (hit, res) => {
    if (state.limit-- <= 0) return;
    const { pathname, search } = new URL(hit.url);
    const response = await fetch(origin + pathname + search, { redirect: 'manual' });
    const headers = [...response.headers].filter(([name]) => name === 'content-type' || name === 'location');
    res.writeHead(response.status, Object.fromEntries(headers)).end(await response.bytes());
  });
  return { url, state };
}

/** Each pass of the returned monitor is killed with requests in flight, and then resumed. */
async function createMonitor(origin, { location, name = 'blog' }) {
  const proxy = await serveProxy(origin);
  const { start, run, read, dir } = createWorkspace({
    'rules.yaml': `seeds: ${origin}/
store: ${location}
name: ${name}
mode: changes
itemKey: url
output: changes.jsonl
rules:
  - { name: list, url: [/, /page/*/] }
  - { name: post, url: /20*/*/*/*/, fields: { url: ':url', title: h1.entry-title, date: time.entry-date@datetime } }
`,
  });
  const args = ['run', 'rules.yaml', '--proxy', proxy.url];
  let changeCount = 0;
  async function runPass() {
    const { child, done } = start(...args);
    proxy.state.limit = 7;
    await waitUntil(async () => {
      expect(proxy.state.limit).toBeLessThan(0);
      await using crawl = await openCrawl({ store: location, name });
      const { pages, pending } = await crawl.status();
      expect(Math.min(pages - 3, pending)).toBeGreaterThan(0);
    });
    child.kill('SIGKILL');
    await done;
    proxy.state.limit = Infinity;
    const { code, stderr } = await run(...args);
    expect(stderr).not.toContain('Starting a new pass');
    const changes = parseJsonLines(read('changes.jsonl')).slice(changeCount);
    changeCount += changes.length;
    return { code, stderr, changes: changes.map(({ change, item }) => `${change} ${item.title}`).sort() };
  }
  async function applyRepair() {
    const { code, stdout } = await run('repair', 'rules.yaml');
    writeFileSync(join(dir, 'rules.yaml'), stdout);
    return code;
  }
  return { runPass, applyRepair };
}

describe.runIf(hasWordPress('WordPress tests of changes'))('WordPress', { timeout: 240_000 }, () => {
  test('killed passes give exactly the changes, remove nothing in an outage, and report and repair a renamed class', async () => {
    const { url, posts, runPhp, writeFiles, close } = await startWordPress({ postCount: 12 });
    onTestFinished(close);
    const monitors = await Promise.all(stores.map(({ newAddress }) => createMonitor(url, newAddress())));
    async function expectPass(expected) {
      for (const result of await Promise.all(monitors.map(({ runPass }) => runPass())))
        expect(result, result.stderr).toMatchObject({ code: 0, ...expected });
    }
    const findPost = (index) => `get_page_by_path('${posts[index].slug}', OBJECT, 'post')->ID`;
    const setTitle = (title) => runPhp(`wp_update_post(['ID' => ${findPost(2)}, 'post_title' => '${title}']);`);
    // Each fault is a new file, because PHP's opcode cache serves an edited one unchanged for two seconds.
    const installPlugin = (name, code) => writeFiles({ [`site/wp-content/mu-plugins/${name}.php`]: `<?php ${code}` });

    await expectPass({ changes: posts.map(({ title }) => `added ${title}`).sort() });
    await runPhp("wp_insert_post(['post_title' => 'Fresh', 'post_content' => 'Text', 'post_status' => 'publish']);");
    await setTitle('Edited');
    await expectPass({ changes: ['added Fresh', 'changed Edited'] });
    await setTitle(posts[2].title);
    await runPhp(`wp_delete_post(${findPost(5)}, true);`);
    await expectPass({ changes: [`changed ${posts[2].title}`, `removed ${posts[5].title}`] });

    installPlugin(
      'outage',
      "if (!file_exists(__DIR__ . '/rename.php') && str_starts_with($_SERVER['REQUEST_URI'], '/page/')) { http_response_code(403); exit; }",
    );
    await expectPass({ code: 3, changes: [] });
    installPlugin('rename', "ob_start(fn($html) => str_replace('entry-title', 'post-heading', $html));");
    const stderr = expect.stringContaining('title: filled in 100% of items before and 0% now');
    await expectPass({ code: 4, changes: [], stderr });
    for (const { applyRepair } of monitors) expect(await applyRepair()).toBe(0);
    await expectPass({ changes: [] });
  });
});
