import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { serve } from './crawling.js';

const run = (script) => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script]);

test('a crawl loads no library of a feature that it does not use', async () => {
  const site = await serve({ '/': '<a href=/>home</a>' });
  const { stdout } = await run(`
    import { Session } from 'node:inspector';
    import { createSpider } from '@spinneret/spider';
    await createSpider().onHTML('a', (ctx, a) => ctx.addItem(a.text())).seedTask('${site.url}').wait();
    const session = new Session();
    session.connect();
    session.on('Debugger.scriptParsed', ({ params }) => console.log(params.url));
    session.post('Debugger.enable');`);
  expect(stdout).toContain('spider/dist/entry.cjs');
  expect(stdout).not.toMatch(/playwright|mdast|yaml|commander|chrono|ioredis|lmdb|csv-|jsonrepair|acorn|devalue/);
});

test('without playwright-core, withBrowser stops the crawl and says what to install', async () => {
  const { stdout } = await run(`
    import { registerHooks } from 'node:module';
    import { createSpider, withBrowser } from '@spinneret/spider';
    registerHooks({ resolve: (name, context, next) => next(name.replace('playwright-core', 'absent'), context) });
    await createSpider().use(withBrowser()).wait().catch((error) => console.log(error.message));`);
  expect(stdout).toBe('withBrowser needs playwright-core: npm install playwright-core\n');
});
